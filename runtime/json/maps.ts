/** A `Map` or a `WeakMap`. */
type Keyed<Key, Value> = Pick<Map<Key, Value>, "get" | "has"> & { set(key: Key, value: Value): unknown };

/** The map's value for a key, which is made and stored if there is none yet. */
export function entryOf<Key, Value>(map: Keyed<Key, Value>, key: Key, make: (key: Key) => Value): Value {
  const known = map.get(key);
  if (known !== undefined || map.has(key)) return known as Value;
  const value = make(key);
  map.set(key, value);
  return value;
}
