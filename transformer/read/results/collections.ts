// The built-ins that only a result may hold, and the types that are made from a collection.
import { type Problem, problems } from "../../diagnostics/catalogue.js";
import type { Engine, Type } from "../../engines/engine.js";
import { invalid, type Shape, unionOf } from "../../shape.js";
import { classOf, declaredMembersOf, isPrivate, type Member, memberNamed, resultOfMethod } from "../types/members.js";
import { inherits } from "../types/objects.js";
import { membersOf, type Reader, readSlot } from "../types/reader.js";
import { builtInName, readMap, readRefinedContainer } from "../types/structures.js";
import { typeArgumentOf, type Written } from "../types/written.js";
import { isSymbolMethod } from "./live.js";

/** A type that has a problem. Its shape stays, in case a `toModel` option makes the problem moot. */
export const withProblem = (shape: Shape, problem: Problem | undefined): Shape =>
  problem ? unionOf([shape, invalid(problem)]) : shape;

/** A type that can be sent only in part. */
export const partial = (engine: Engine, type: Type, shape: Shape, lost: string): Shape =>
  withProblem(shape, problems.partialResult(`\`${engine.typeText(type)}\``, lost));

/** Reads one built-in with more added, as in `T[] & Brand`. Several arrays are read by their joint index signature. */
export function readIntersected(reader: Reader, type: Type, written: Written | undefined): Shape | undefined {
  const { engine } = reader;
  if (!(type.flags & engine.TypeFlags.Intersection)) return undefined;
  const partsWith = (method: string): Type[] =>
    engine.partsOf(type).filter((part) => memberNamed(engine, part, method));
  const first = partsWith("lastIndexOf").length > 1 ? undefined : readRefinedContainer(reader, type, written);
  // Nothing joins the items of several sets or maps.
  const items = new Set(partsWith("has").flatMap((part) => engine.typeArgumentsOf(part).slice(-1)));
  return first && items.size > 1 ? partial(engine, type, first, "some of each item") : first;
}

export function readCollection(
  reader: Reader,
  type: Type,
  members: readonly Member[],
  written: Written | undefined,
): Shape | undefined {
  const { engine } = reader;
  if (!members.some(({ isBuiltIn }) => isBuiltIn)) return undefined;
  const name = builtInName(engine, type);
  if (name === "RegExp") return { kind: "string" };
  if (name === "ArrayBuffer") return { kind: "instance", of: "Uint8Array" };
  if (name === "Iterable" || name === "ArrayLike") {
    const item = readSlot(reader, engine.typeArgumentsOf(type)[0] as Type, typeArgumentOf(written, 0));
    const length = { name: "length", shape: { kind: "number" }, optional: false } as const;
    const list: Shape = { kind: "array", item };
    return name === "Iterable"
      ? list
      : unionOf([list, { kind: "object", properties: [length], rest: { value: item } }]);
  }
  if (inherits(members, "getUTCDay")) return { kind: "instance", of: "Date" };
  const index =
    inherits(members, "lastIndexOf") &&
    engine.indexSignaturesOf(type).find(({ key }) => key.flags & engine.TypeFlags.Number);
  if (index) return { kind: "array", item: readSlot(reader, index.value, undefined) };
  if (!inherits(members, "size") && !inherits(members, "forEach")) return undefined;

  // A mapped type such as `DeepReadonly<Map<K, V>>` has lost the signatures of the methods.
  const source = (engine.isMapped(type) && engine.sourceOfMapped(type)) || type;
  const has = memberNamed(engine, source, "has");
  const key = has && engine.signaturesOf(engine.typeOfSymbol(has))[0]?.parameters[0];
  if (!key) return undefined;
  const keys = readSlot(reader, engine.typeOfSymbol(key), undefined);
  const get = memberNamed(engine, source, "get");
  const value = get && resultOfMethod(engine, get);
  return value ? readMap(reader, keys, reader.read(value, undefined)) : { kind: "array", item: keys };
}

const argumentsOf = (engine: Engine, generic: Type | undefined): Type[] =>
  generic ? membersOf(engine, generic).flatMap((member) => engine.typeArgumentsOf(member)) : [];

const iteratorIn = (members: readonly Member[]): Member | undefined =>
  members.find(({ symbol }) => isSymbolMethod(symbol, "iterator"));

/** Whether iterating gives values of one of these types, alone or in a map's `[key, value]`. */
export function iteratesOver(engine: Engine, members: readonly Member[], types: readonly Type[]): boolean {
  const iterator = iteratorIn(members);
  const [item] = argumentsOf(engine, iterator && resultOfMethod(engine, iterator.symbol));
  const pair = (item && engine.elementsOf(item)?.map(({ type }) => type)) ?? [];
  return types.some((type) => type === item || pair.includes(type));
}

/** Whether a type can be iterated, but its properties may not hold the items. */
export function hidesItems(engine: Engine, type: Type, members: readonly Member[]): boolean {
  const iterator = iteratorIn(members);
  if (!iterator || engine.indexSignaturesOf(type).length > 0) return false;
  const shown = members.filter(({ declarations }) => !isPrivate(engine, declarations)).map(({ symbol }) => symbol);
  const held = shown.flatMap((symbol) => argumentsOf(engine, engine.typeOfSymbol(symbol)));
  if (iteratesOver(engine, members, held)) return false;

  // A class whose fields are all public, such as a range or a vector, has nowhere else to keep them.
  const owner = iterator.declarations[0] && classOf(engine, iterator.declarations[0]);
  const fields = (owner ? declaredMembersOf(engine, engine.instanceTypeOf(owner)) : []).filter(
    ({ flags }) => flags & engine.SymbolFlags.Property,
  );
  return fields.length === 0 || fields.some((field) => isPrivate(engine, engine.declarationsOf(field)));
}
