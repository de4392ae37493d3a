import type * as ts from "typescript";
import type { ArgumentSource } from "../../../runtime/compiled/format.js";
import type { Engine, Type } from "../../engines/engine.js";
import { type Shape, unwrap } from "../../shape.js";
import { accessedKey, findAll, isFunction, isTransparent, nameText } from "../../syntax.js";
import { declaredMembersOf, memberNamed } from "../types/members.js";
import { membersOf } from "../types/reader.js";
import type { TracedParameter } from "./counterparts.js";
import { isSupplied } from "./hidden.js";
import type { Options } from "./options.js";

export interface Subject {
  parameters: TracedParameter[];
  sources: ArgumentSource[];
  /** The object that the model writes. */
  shape: Shape;
  options: Options;
}

/** `_from` is how `from` is written where it is unused. */
export const bare = (name: string | undefined): string | undefined => name?.replace(/^_+/, "") || undefined;

export function destructuredKeys({ SyntaxKind }: Engine, name: ts.Node | undefined): string[] {
  const { elements = [] } = name?.kind === SyntaxKind.ObjectBindingPattern ? (name as ts.ObjectBindingPattern) : {};
  return elements.flatMap((each) => (each.dotDotDotToken ? [] : (nameText(each.propertyName ?? each.name) ?? [])));
}

/** The properties that a rule expects of one of its parameters, going by its pattern, its body and its annotation. */
function keysReadFrom(engine: Engine, parameter: ts.ParameterDeclaration): string[] {
  const { SyntaxKind, SymbolFlags } = engine;
  const name = nameText(parameter.name);
  const isUse = (node: ts.Node): boolean =>
    node.kind === SyntaxKind.Identifier &&
    nameText(node) === name &&
    (node.parent as ts.NamedDeclaration).name !== node;
  const keepsName = (node: ts.Node): boolean =>
    !isFunction(engine, node) || !node.parameters.some((each) => nameText(each.name) === name);
  const read = findAll(parameter.parent, isUse, keepsName).flatMap((use) => {
    let { parent } = use;
    while (isTransparent(engine, parent)) parent = parent.parent;
    const isDestructured = parent.kind === SyntaxKind.VariableDeclaration;
    return isDestructured
      ? destructuredKeys(engine, (parent as ts.VariableDeclaration).name)
      : (accessedKey(engine, parent) ?? []);
  });
  const node = engine.typeNodeOf(parameter);
  const declared =
    node?.kind === SyntaxKind.TypeLiteral || node?.kind === SyntaxKind.TypeReference ? engine.typeAt(node) : undefined;
  const required = declared && declared.flags & engine.TypeFlags.Object ? declaredMembersOf(engine, declared) : [];
  return [
    ...destructuredKeys(engine, parameter.name),
    ...read,
    ...required.filter(({ flags }) => !(flags & SymbolFlags.Optional)).map((symbol) => symbol.name),
  ];
}

/** A value of a primitive type, on which its members can be looked up. */
function sampleOf({ TypeFlags }: Engine, { flags }: Type): unknown {
  if (flags & TypeFlags.StringLike) return "";
  if (flags & TypeFlags.NumberLike) return 0;
  if (flags & TypeFlags.BigIntLike) return 0n;
  return flags & (TypeFlags.BooleanLike | TypeFlags.Null) ? false : undefined;
}

/** Why one parameter of a rule cannot mean the tool's argument at that position. */
export function findMisfit(
  engine: Engine,
  subject: Subject,
  parameter: ts.ParameterDeclaration,
  at: number,
): string | undefined {
  const name = bare(nameText(parameter.name));
  const own = subject.parameters[at] ?? subject.parameters.find(({ isRest }) => isRest);
  const isNamedContext = at === 1 && (name === "context" || name === "ctx");
  if (!own) {
    const mayBeAbsent = (parameter.initializer || parameter.questionToken) && !isNamedContext;
    return mayBeAbsent ? undefined : `takes \`${parameter.name.getText()}\`, which the tool does not have`;
  }
  if (name && name === bare(own.name)) return undefined;
  const given = own.name ? `\`${own.name}\`` : `argument ${at + 1}`;
  if (isNamedContext && !isSupplied(subject.sources[at])) return `takes \`${name}\` where it is given ${given}`;

  const values = membersOf(engine, own.type);
  const isPrimitive = values.every((type) => sampleOf(engine, type) !== undefined);
  const root = unwrap(subject.shape);
  const isArgument = (key: string): boolean =>
    root.kind === "object" && root.properties.some((each) => each.name === key);
  const lacks = (key: string): boolean =>
    !own.isRest && isPrimitive
      ? !values.some((type) => key in Object(sampleOf(engine, type)))
      : isArgument(key) && (own.isRest || !values.some((type) => memberNamed(engine, type, key)));
  const missing = keysReadFrom(engine, parameter).find((key) => lacks(key) || (isPrimitive && key === own.name));
  if (missing) return `reads \`${missing}\` from an object of arguments, where it is given ${given}`;
  const isWhole = /^\*/.test(`${subject.sources[at]}`);
  return at === 0 && name === "args" && !isWhole ? `takes \`args\` where it is given ${given}` : undefined;
}
