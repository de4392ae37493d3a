import { entryOf } from "../runtime/json/maps.js";

/** Computes the value for each key once. */
export function memoise<Value, Key = string>(compute: (key: Key) => Value): (key: Key) => Value {
  const values = new Map<Key, Value>();
  return (key) => entryOf(values, key, compute);
}

/** Computes a value when it is first wanted. */
export function once<Value>(compute: () => Value): () => Value {
  let known: { value: Value } | undefined;
  return () => {
    known ??= { value: compute() };
    return known.value;
  };
}

/** Gives each thing a number of its own, so that several can make up one key. */
export function createNumbering(): (thing: unknown) => number {
  let count = 0;
  return memoise<number, unknown>(() => count++);
}

/** The items that are not yet in the set, which they then join. */
export const newIn = <Item>(seen: Set<Item>, items: readonly Item[]): Item[] =>
  items.filter((item) => !seen.has(item) && seen.add(item));
