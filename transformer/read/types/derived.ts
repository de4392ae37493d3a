// Follows a type that is taken from another, as `User["id"]` and `Omit<User, "id">` are, to where it was written.
import type * as ts from "typescript";
import { problems } from "../../diagnostics/catalogue.js";
import { isThirdParty } from "../../diagnostics/report.js";
import { nameText, signatureAt } from "../../syntax.js";
import { listParameters } from "../functions/parameters.js";
import { asInherited, declarationsOfMember, docsOfProperty } from "../inheritance.js";
import { declaredMembersOf } from "./members.js";
import { annotationOfValue, docsOfParameter } from "./operators.js";
import { concreteNodeOf, membersOf, type ResolveContext } from "./reader.js";
import { deadEnd, itemOf, type Resolved, typeArgumentOf, type Written } from "./written.js";

/** The standard library's types that keep all or part of their first argument. */
const PRESERVING = new Set(
  "Partial Required Readonly NonNullable Pick Omit Exclude Extract Awaited Promise PromiseLike NoInfer".split(" "),
);

/** `Omit` takes its keys from `keyof T`, which an index signature turns into plain `string`, so no named property is left. */
function omitCollapses(context: ResolveContext, source: Written, keys: Written): boolean {
  const { engine } = context;
  const type = engine.typeAt(concreteNodeOf(context, source));
  const named = declaredMembersOf(engine, type);
  if (named.length === 0 || !engine.indexSignaturesOf(type).some(({ key }) => key.flags & engine.TypeFlags.String))
    return false;
  const omitted = membersOf(engine, engine.typeAt(concreteNodeOf(context, keys))).map(engine.literalValueOf);
  return named.some(({ name }) => !omitted.includes(name));
}

/** Follows a type of the standard library, given its `name`. */
export function throughUtility(context: ResolveContext, written: Written, name: string): Resolved | undefined {
  const { engine, resolve } = context;
  const argument = (name === "ReturnType" || PRESERVING.has(name)) && typeArgumentOf(written, 0);
  if (!argument) return undefined;
  if (name === "ReturnType") {
    const declaration = signatureAt(engine, concreteNodeOf(context, argument))?.declaration;
    const node = declaration && engine.typeNodeOf(declaration);
    return node ? resolve({ node }) : deadEnd(written);
  }
  const inner = resolve(argument);
  const keys = name === "Omit" && !isThirdParty(written.node) && typeArgumentOf(written, 1);
  if (keys && omitCollapses(context, argument, keys))
    return { ...inner, problem: problems.collapsedOmit(written.node.getText()) };
  return name === "Partial" ? { ...inner, isPartial: true } : inner;
}

export function throughParameter({ engine, resolve }: ResolveContext, parameter: ts.ParameterDeclaration): Resolved {
  const node =
    engine.typeNodeOf(parameter) ?? (parameter.initializer && annotationOfValue(engine, parameter.initializer));
  const inner = resolve(node ? { node } : { node: parameter, isHint: true });
  const { docs, members } = docsOfParameter(engine, parameter);
  return { ...inner, docs: [...docs.map(asInherited), ...inner.docs], propertyDocs: members };
}

/** Follows `Owner[Key]`. */
export function throughIndex(context: ResolveContext, written: Written): Resolved {
  const { node, scope } = written;
  const owner = context.resolve({ node: (node as ts.IndexedAccessTypeNode).objectType, scope });
  const part = indexedPartOf(context, owner, written) ?? deadEnd(written);
  const problem = owner.isContext ? problems.partOfContext(node.getText()) : owner.problem;
  return { ...part, problem: problem ?? part.problem, foreignRule: part.foreignRule ?? owner.foreignRule };
}

function indexedPartOf(context: ResolveContext, owner: Resolved, { node, scope }: Written): Resolved | undefined {
  const { engine, resolve } = context;
  const { NumberKeyword, TupleType } = engine.SyntaxKind;
  const { objectType, indexType } = node as ts.IndexedAccessTypeNode;
  const item = indexType.kind === NumberKeyword && itemOf(engine, owner);
  if (item) return item.isHint ? undefined : resolve(item);
  const key = nameText((resolve({ node: indexType, scope }).node as ts.LiteralTypeNode).literal);
  if (key === undefined) return undefined;

  const callee = nameText((owner.node as ts.TypeReferenceNode).typeName) === "Parameters" && typeArgumentOf(owner, 0);
  const signature = callee && signatureAt(engine, concreteNodeOf(context, callee));
  const parameter = signature && listParameters(engine, signature)[Number(key)]?.declaration;
  if (parameter) return resolve({ node: parameter });
  const element = owner.node.kind === TupleType && (owner.node as ts.TupleTypeNode).elements[Number(key)];
  if (element) return resolve({ node: element, scope: owner.scope });

  const type = engine.typeAt(concreteNodeOf(context, { node: objectType, scope }));
  const [declaration, another] = declarationsOfMember(engine, type, key);
  const own = declaration && !another && engine.typeNodeOf(declaration);
  if (!own) return undefined;
  const inner = resolve({ node: own, scope: owner.scope });
  return { ...inner, docs: [...docsOfProperty(engine, declaration).map(asInherited), ...inner.docs] };
}
