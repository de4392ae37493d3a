import type * as ts from "typescript";
import { docOfDeclaration } from "../../comments/locate.js";
import { annotationsOf } from "../../comments/tags.js";
import { type Problem, problems } from "../../diagnostics/catalogue.js";
import type { Engine, Type } from "../../engines/engine.js";
import { annotate, invalid, type Property, type Shape } from "../../shape.js";
import { withoutInternals } from "../internal.js";
import { readIndexSignatures } from "./index-signatures.js";
import {
  CALLER_MARK,
  CONTEXT_MARK,
  isCallable,
  isClassBehaviour,
  isMarker,
  listMembers,
  type Member,
} from "./members.js";
import { withOrigins } from "./origins.js";
import { readProperty, skimProperty } from "./properties.js";
import { isGeneric, type Reader } from "./reader.js";
import type { Resolved } from "./written.js";

/** A mapped type turns methods into properties, so they are known by name. */
const TELLTALE_METHODS = new Set(["forEach", "toString", "then", "exec"]);

/** Whether the type has a member of this name from the standard library, which subclasses and mapped types keep. */
export function inherits(members: readonly Member[], name: string): boolean {
  return members.some(({ isBuiltIn, symbol }) => isBuiltIn && symbol.name === name);
}

/** The types that only look like objects: `DeepReadonly<Date>`, and `interface JsonArray extends Array<Json> {}`. */
function readDisguised(reader: Reader, type: Type, members: readonly Member[]): Shape | undefined {
  const { engine } = reader;
  if (!members.every(({ isBuiltIn }) => isBuiltIn)) return undefined;
  if (inherits(members, "getUTCDay")) return { kind: "instance", of: "Date" };
  const [index] = inherits(members, "concat") && inherits(members, "join") ? engine.indexSignaturesOf(type) : [];
  if (!index) return undefined;
  const [declaration] = engine.declarationsOf(engine.symbolOfType(type)) as ts.InterfaceDeclaration[];
  const node = declaration?.heritageClauses?.[0]?.types[0]?.typeArguments?.[0];
  const isItem = node && engine.typeAt(node) === index.value;
  return { kind: "array", item: reader.read(index.value, isItem ? { node } : undefined) };
}

/** Why no JSON object could stand for this type, if that is so. */
function findObstacle(reader: Reader, type: Type, members: readonly Member[]): Problem | undefined {
  const { engine } = reader;
  const { SymbolFlags, TypeFlags } = engine;
  const text = (): string => `\`${engine.typeText(type)}\``;
  const parts = type.flags & TypeFlags.Intersection ? engine.partsOf(type) : [];
  if (isGeneric(engine, type)) return problems.openTypeParameter(engine.typeText(type));
  if (parts.some(({ flags }) => flags & TypeFlags.StringLike)) {
    return problems.inexpressible(`the string type ${text()}`, "Use `string` with a `@pattern` tag");
  }

  const isPlatformObject = members.some(
    ({ isBuiltIn, symbol }) => isBuiltIn && (symbol.flags & SymbolFlags.Method || TELLTALE_METHODS.has(symbol.name)),
  );
  const isClassValue = members.some(({ symbol }) => symbol.flags & SymbolFlags.Prototype);
  const hasSignatures = isCallable(engine, type) || (members.length === 0 && engine.signaturesOf(type).length > 0);
  if (isPlatformObject || isClassValue || hasSignatures) return problems.noJsonForm(text());

  if (members.some(({ symbol }) => symbol.name === CONTEXT_MARK)) return problems.misplacedContext("a `Context<T>`");
  if (members.some(({ symbol }) => symbol.name === CALLER_MARK)) return problems.misplacedContext("a `Caller`");
  const [behaviour] = members.find((member) => isClassBehaviour(engine, member))?.declarations ?? [];
  if (behaviour)
    return problems.classWithBehaviour(engine.typeText(type), (behaviour as ts.NamedDeclaration).name?.getText() ?? "");
  return members.some(({ symbol }) => symbol.flags & SymbolFlags.Method) ? problems.noJsonForm(text()) : undefined;
}

interface OpenedObject {
  written: Resolved | undefined;
  members: Member[];
  /** Gives a shape the comments of the type's own interface or class. */
  described(shape: Shape): Shape;
}

/** What reading an argument's object type shares with reading a result's. */
export function openObject(engine: Engine, type: Type, given: Resolved | undefined): OpenedObject {
  const { InterfaceDeclaration, ClassDeclaration } = engine.SyntaxKind;
  const declarations = engine.declarationsOf(engine.symbolOfType(type));
  const written = given ?? (declarations[0] && { node: declarations[0], isHint: true, docs: [] });
  const named = declarations.filter(({ kind }) => kind === InterfaceDeclaration || kind === ClassDeclaration);
  return {
    written,
    members: listMembers(engine, type, written),
    described: (shape) => annotate(shape, annotationsOf(named.flatMap((each) => docOfDeclaration(engine, each)))),
  };
}

/** Reads an argument's interface, class, object literal, mapped type or intersection. */
export function readObject(reader: Reader, type: Type, given: Resolved | undefined): Shape {
  const { engine } = reader;
  const { written, members, described } = openObject(engine, type, given);

  const disguised = readDisguised(reader, type, members);
  if (disguised) return disguised;
  const obstacle = findObstacle(reader, type, members);
  if (obstacle) return invalid(obstacle);

  if (!reader.isSkimming()) engine.prefetch?.properties([type]);
  const read = reader.isSkimming() ? skimProperty : readProperty;
  const properties: Property[] = [];
  // A callback would take more stack for each level of a deep type.
  for (const member of members) {
    const property = !isMarker(engine, member, type) && read(reader, withOrigins(engine, member, type), type, written);
    if (property) properties.push(property);
  }
  return described(withoutInternals({ kind: "object", properties, rest: readIndexSignatures(reader, type, written) }));
}
