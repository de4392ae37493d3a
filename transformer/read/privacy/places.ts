import { NOWHERE, type ResultPlace, type TypeOutline } from "../../../runtime/compiled/format.js";
import type { Type } from "../../engines/engine.js";
import { createNumbering, entryOf } from "../../memoise.js";
import type { Holdings } from "./holdings.js";

/** Past this many, one last place stands for all the rest, and allows every type that the result reaches. */
const MOST_PLACES = 200;

/** Some types, and those among `reached` that lead to them. */
function withHolders(types: Type[], reached: Type[], { heldBy }: Holdings): Set<Type> {
  const holders = new Map<Type, Type[]>();
  for (const holder of reached) for (const held of heldBy(holder)) entryOf(holders, held, () => []).push(holder);
  const found = new Set(types);
  for (const type of found) for (const holder of holders.get(type) ?? []) found.add(holder);
  return found;
}

/** Maps the ways from a result to its `guarded` types. A place is the set of types that a value there may have. */
export function mapPlaces(
  holdings: Holdings,
  result: Type,
  guarded: Type[],
  outline: (types: Type[]) => TypeOutline[],
): ResultPlace[] {
  const reached = holdings.reach(result);
  const leading = withHolders(guarded, reached, holdings);
  const idOf = createNumbering();
  const indexes = new Map<string, number>();
  const queue: Type[][] = [];
  const hasFields = (type: Type): boolean => !!holdings.holdingOf(type).fields;
  const known = new Set(reached);

  function placeOf(held: Type[]): number {
    if (!held.some((type) => leading.has(type))) return NOWHERE;
    const all = new Set(held);
    for (const type of all) if (known.has(type)) for (const each of holdings.holdingOf(type).contents) all.add(each);
    const types = [...all].filter(hasFields);
    const key = types.map(idOf).sort().join();
    return entryOf(indexes, key, () => (queue.length < MOST_PLACES ? queue.push(types) - 1 : MOST_PLACES));
  }

  function describe(types: Type[]): ResultPlace {
    const fields = types.flatMap((type) => holdings.holdingOf(type).fields ?? []);
    const heldAt = (name: string): Type[] => fields.flatMap(({ properties, others }) => properties.get(name) ?? others);
    const names = [...new Set(fields.flatMap(({ properties }) => [...properties.keys()]))].sort();
    const others = placeOf(fields.flatMap((each) => each.others));
    const properties = names.map((name) => [name, placeOf(heldAt(name))]);
    const followed = properties.filter(([, place]) => place !== others);
    return {
      ...(types.some((type) => guarded.includes(type)) && { types: outline(types) }),
      ...(followed.length > 0 && { properties: Object.fromEntries(followed) }),
      ...(others !== NOWHERE && { others }),
    };
  }

  placeOf(holdings.objectsIn(result));
  const places: ResultPlace[] = [];
  for (const types of queue) places.push(describe(types));
  if (indexes.size > MOST_PLACES) places.push({ types: outline(reached.filter(hasFields)), others: MOST_PLACES });
  return places;
}
