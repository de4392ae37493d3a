// Keys that a schema does not name travel as a list of `{ key, value }`.

import type { Path } from "../../errors/tool-error.js";
import type { JsonSchema } from "../../json/schema.js";
import { isRecord, type PlainObject, setOwn } from "../../json/values.js";
import { remarked, retyped } from "./edits.js";
import { exactObject, restoreChild } from "./members.js";
import { refuse, type Trail } from "./trail.js";
import type { Lowered, Lowering } from "./types.js";

type Entry = { key: string; value: unknown };

/** Lowers an object that names none of its keys. */
export function lowerRecord(original: JsonSchema, values: Lowered, lowering: Lowering): Lowered {
  const { additionalProperties: _values, propertyNames: _keys, required: _needed, ...others } = original;
  return {
    schema: entryList(retyped(others, "object", "array"), original, values, lowering),
    restore: lowering.rewrite((value, trail) => (isEntryList(value) ? addEntries({}, value, values, trail) : value)),
  };
}

/** Completes `list` as the list of the keys that `object` does not name. */
export function entryList(list: JsonSchema, object: JsonSchema, values: Lowered, lowering: Lowering): JsonSchema {
  const { properties = {}, required = [], propertyNames: keys } = object;
  const key = lowering.lower(keys?.$ref ? keys : { type: "string", ...keys }).schema;
  const needed = required.filter((name) => !Object.hasOwn(properties, name));
  const remark = needed.length > 0 ? `each key once, with ${JSON.stringify(needed)}` : "each key once";
  return { ...remarked(list, remark), items: exactObject({ key, value: values.schema }) };
}

const isEntry = (entry: unknown): boolean =>
  isRecord(entry) && typeof entry.key === "string" && "value" in entry && Object.keys(entry).length === 2;

export const isEntryList = (value: unknown): value is Entry[] => Array.isArray(value) && value.every(isEntry);

/** Adds the entries of a list that was sent at `at`. No key may come twice, or be one of those `named`. */
export function addEntries(
  target: PlainObject,
  list: Entry[],
  values: Lowered,
  trail: Trail,
  at: Path = [],
  named: object = {},
): PlainObject {
  list.forEach(({ key, value }, index) => {
    if (Object.hasOwn(target, key) || Object.hasOwn(named, key)) {
      refuse(trail, [...at, index, "key"], "a key that is not used already", key);
    }
    setOwn(target, key, restoreChild(values, value, trail, key, [...at, index, "value"]));
  });
  return target;
}
