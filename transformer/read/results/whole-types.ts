// Finds the parts of a type under which a value is sent whole.
import type * as ts from "typescript";
import type { Engine, Type } from "../../engines/engine.js";
import { declaredMembersOf, entryTypesOf } from "../types/members.js";
import { constituentsOf, membersOf } from "../types/reader.js";
import { builtInName } from "../types/structures.js";
import { hasTypeParameters, isEmptyType } from "./inference.js";

/** How far a type is searched. One such as `Nested<T> = T | Nested<T[]>[]` has no end. */
const MOST_TYPES = 50;

/** The types of what a list, tuple, set or map holds; `undefined` for any other type. */
export function heldBy(engine: Engine, type: Type): readonly Type[] | undefined {
  if (!(type.flags & engine.TypeFlags.Object)) return undefined;
  if (/^(Readonly)?(Array|Set|Map)$/.test(builtInName(engine, type) ?? "")) return engine.typeArgumentsOf(type);
  return engine.elementsOf(type)?.map((element) => element.type);
}

/** The same, and the properties that a type argument fills, as the `value` of an `Ok<User>`. */
function wrappedBy(engine: Engine, type: Type): readonly Type[] | undefined {
  if (!(type.flags & engine.TypeFlags.Object) || builtInName(engine, type) || engine.elementsOf(type))
    return heldBy(engine, type);
  const holdsArgument = (node: ts.Node): boolean =>
    hasTypeParameters(node) &&
    isOrLists(engine, engine.typeAt((node as ts.PropertySignature).name ?? node), engine.TypeFlags.TypeParameter);
  return declaredMembersOf(engine, type)
    .filter(
      (member) => !(member.flags & engine.SymbolFlags.Method) && engine.declarationsOf(member).some(holdsArgument),
    )
    .map(engine.typeOfSymbol);
}

const entriesOf = (engine: Engine, type: Type): Type[] =>
  type.flags & engine.TypeFlags.Object ? entryTypesOf(engine, type) : [];

/** The same, and a record's entries. */
const containedBy = (engine: Engine, type: Type): readonly Type[] =>
  heldBy(engine, type) ?? [...(wrappedBy(engine, type) ?? []), ...entriesOf(engine, type)];

/** Whether a type, or any of its parts, passes a test. */
function isOrHolds(
  engine: Engine,
  type: Type,
  test: (type: Type) => boolean,
  partsOf = heldBy,
  seen = new Set<Type>(),
): boolean {
  if (test(type)) return true;
  if (!(type.flags & engine.TypeFlags.StructuredType) || seen.has(type) || seen.size > MOST_TYPES) return false;
  seen.add(type);
  return membersOf(engine, type).some(
    (member) => test(member) || partsOf(engine, member)?.some((part) => isOrHolds(engine, part, test, partsOf, seen)),
  );
}

export const isOrLists = (engine: Engine, type: Type, flags: number): boolean =>
  isOrHolds(engine, type, (each) => !!(each.flags & flags));

const isLiteralType = (engine: Engine, type: Type): boolean =>
  !!(
    type.flags & engine.TypeFlags.Object && (engine.symbolOfType(type)?.flags ?? 0) & engine.SymbolFlags.ObjectLiteral
  );

/** Whether a value of this type may carry keys that the type lacks. A literal of plain values cannot. */
export function mayHaveMore(engine: Engine, type: Type, seen = new Set<Type>()): boolean {
  const { TypeFlags } = engine;
  return membersOf(engine, type).some((member) => {
    if (member.flags & TypeFlags.Any) return true;
    if (!(member.flags & TypeFlags.StructuredType) || seen.has(member)) return false;
    if (seen.add(member).size > MOST_TYPES) return true;
    const parts = isLiteralType(engine, member)
      ? declaredMembersOf(engine, member).map(engine.typeOfSymbol)
      : heldBy(engine, member);
    return parts ? parts.some((part) => mayHaveMore(engine, part, seen)) : !builtInName(engine, member);
  });
}

/** A record that starts as `{}`, as in a `reduce`, keeps that type. One with a computed key may be a record of `any`. */
export const isUntypedRecord = (engine: Engine, type: Type): boolean =>
  isEmptyType(engine, type) ||
  (isLiteralType(engine, type) &&
    entriesOf(engine, type).some((entry) => isOrLists(engine, entry, engine.TypeFlags.Any)));

const isImpossible = (engine: Engine, type: Type): boolean =>
  membersOf(engine, type).length === 0 &&
  constituentsOf(engine, type).some(({ flags }) => flags & engine.TypeFlags.Intersection);

/** In a generic function, `{ ...user, password: undefined }` is typed as an intersection that no value can have. */
export const isContradiction = (engine: Engine, type: Type): boolean =>
  isOrHolds(engine, type, (each) => isImpossible(engine, each));

/** Whether a type is `any` or `unknown`, or has one for a type argument, as the `Ok<any>` from `ok(JSON.parse(text))` does. */
export const isOrWrapsUnknown = (engine: Engine, type: Type): boolean =>
  isOrHolds(engine, type, ({ flags }) => !!(flags & (engine.TypeFlags.Any | engine.TypeFlags.Unknown)), wrappedBy);

/** Whether any part of such a value is sent whole. A property that is declared with its own type is judged by itself. */
export function hasWholePart(engine: Engine, type: Type): boolean {
  const { Any, Unknown, NonPrimitive, Never } = engine.TypeFlags;
  const isWhole = (each: Type): boolean =>
    !!(each.flags & (Any | Unknown | NonPrimitive | Never)) || isEmptyType(engine, each) || isImpossible(engine, each);
  return isOrHolds(engine, type, isWhole, containedBy);
}
