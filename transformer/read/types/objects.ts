import type * as ts from "typescript";
import { docOfDeclaration } from "../../comments/locate.js";
import { annotationsOf } from "../../comments/tags.js";
import { type Problem, problems } from "../../diagnostics/catalogue.js";
import type { Type } from "../../engines/engine.js";
import { annotate, invalid, type Shape } from "../../shape.js";
import { readIndexSignatures } from "./index-signatures.js";
import {
  CONTEXT_MARK,
  isCallable,
  isClassBehaviour,
  isData,
  listMembers,
  type Member,
  memberNamed,
  resultOf,
} from "./members.js";
import { readProperty } from "./properties.js";
import { membersOf, type Reader, readSlot } from "./reader.js";
import type { Resolved } from "./written.js";

/** A mapped type turns methods into properties, so they are known by name. */
const TELLTALE_METHODS = new Set(["forEach", "toString", "then", "exec"]);

/** Whether the type has a member of this name from the standard library, which subclasses and mapped types keep. */
function inherits(members: readonly Member[], name: string): boolean {
  return members.some(({ isBuiltIn, symbol }) => isBuiltIn && symbol.name === name);
}

/** A result with `toJSON` is what that returns, an `Error` shows only its name, and `{}` may be anything. */
function readSerialised(
  reader: Reader,
  type: Type,
  members: readonly Member[],
  written: Resolved | undefined,
): Shape | undefined {
  const { engine } = reader;
  if (inherits(members, "stack")) {
    return { kind: "object", properties: [{ name: "name", shape: { kind: "string" }, optional: false }] };
  }
  const isEmpty = members.length === 0 && engine.indexSignaturesOf(type).length === 0;
  if (isEmpty && written?.node.kind === engine.SyntaxKind.TypeLiteral) return { kind: "any" };
  const toJson = memberNamed(engine, type, "toJSON");
  const result = toJson && resultOf(engine, toJson);
  if (!result || result === type) return undefined;
  // Following one `toJSON` to another may never come to a value, as with `{ ...this, kind }`.
  const hasOwnToJson = (each: Type): boolean => {
    const method = memberNamed(engine, each, "toJSON");
    return !!method && !engine.isFromStandardLibrary(method);
  };
  const leadsOn = membersOf(engine, result).some(hasOwnToJson);
  return leadsOn ? { kind: "any" } : readSlot(reader, result, undefined);
}

/** The types that only look like objects: `DeepReadonly<Date>`, and `interface JsonArray extends Array<Json> {}`. */
function readDisguised(reader: Reader, type: Type, members: readonly Member[]): Shape | undefined {
  const { engine } = reader;
  if (!members.every(({ isBuiltIn }) => isBuiltIn)) return undefined;
  if (inherits(members, "getUTCDay")) return { kind: "instance", of: "Date" };
  const [index] = inherits(members, "concat") && inherits(members, "join") ? engine.indexSignaturesOf(type) : [];
  return index && { kind: "array", item: readSlot(reader, index.value, undefined) };
}

/** Why no JSON object could stand for this type, if that is so. */
function findObstacle(reader: Reader, type: Type, members: readonly Member[]): Problem | undefined {
  const { engine, direction } = reader;
  const { SymbolFlags, TypeFlags } = engine;
  const text = (): string => `\`${engine.typeText(type)}\``;
  const parts = type.flags & TypeFlags.Intersection ? engine.partsOf(type) : [];
  if (parts.some(({ flags }) => flags & TypeFlags.InstantiableNonPrimitive))
    return problems.openTypeParameter(engine.typeText(type));
  if (parts.some(({ flags }) => flags & TypeFlags.StringLike)) {
    return problems.inexpressible(`the string type ${text()}`, "Use `string` with a `@pattern` tag");
  }

  const isPlatformObject = members.some(
    ({ isBuiltIn, symbol }) => isBuiltIn && (symbol.flags & SymbolFlags.Method || TELLTALE_METHODS.has(symbol.name)),
  );
  const isClassValue = members.some(({ symbol }) => symbol.flags & SymbolFlags.Prototype);
  const hasSignatures = isCallable(engine, type) || (members.length === 0 && engine.signaturesOf(type).length > 0);
  if (isPlatformObject || isClassValue || hasSignatures) return problems.noJsonForm(text());
  if (direction === "output") return undefined;

  if (members.some(({ symbol }) => symbol.name === CONTEXT_MARK)) return problems.misplacedContext("a `Context<T>`");
  const [behaviour] = members.find((member) => isClassBehaviour(engine, member))?.declarations ?? [];
  if (behaviour)
    return problems.classWithBehaviour(engine.typeText(type), (behaviour as ts.NamedDeclaration).name?.getText() ?? "");
  return members.some(({ symbol }) => symbol.flags & SymbolFlags.Method) ? problems.noJsonForm(text()) : undefined;
}

/** Reads an interface, class, object literal, mapped type or intersection. */
export function readObject(reader: Reader, type: Type, given: Resolved | undefined): Shape {
  const { engine, direction } = reader;
  const { InterfaceDeclaration, ClassDeclaration } = engine.SyntaxKind;
  const symbol = engine.symbolOfType(type);
  const declarations = symbol ? engine.declarationsOf(symbol) : [];
  const written = given ?? (declarations[0] && { node: declarations[0], isHint: true, docs: [] });
  const members = listMembers(engine, type, written);

  const special =
    readDisguised(reader, type, members) ?? (direction === "output" && readSerialised(reader, type, members, written));
  if (special) return special;
  const obstacle = findObstacle(reader, type, members);
  if (obstacle) return invalid(obstacle);

  const getters = reader.gettersOf(type);
  const properties = members
    .filter((member) => isData(engine, member, type) || getters.includes(member.symbol))
    .flatMap((member) => {
      const property = readProperty(reader, member, type, written);
      // A getter is left out if it throws or closes a cycle.
      return property && getters.includes(member.symbol) ? { ...property, optional: true } : (property ?? []);
    });
  const shape: Shape = { kind: "object", properties, rest: readIndexSignatures(reader, type, written) };
  const named = declarations.filter(({ kind }) => kind === InterfaceDeclaration || kind === ClassDeclaration);
  return annotate(shape, annotationsOf(named.flatMap((declaration) => docOfDeclaration(engine, declaration))));
}
