// Lowers objects. Where a dialect takes only the keys that a schema names, the others travel as a list of `{ key, value }`.
import { isJsonObject } from "../decode/kinds.js";
import type { Path } from "../errors/tool-error.js";
import type { JsonSchema } from "../json/schema.js";
import { othersOf } from "../json/schema-queries.js";
import { isRecord, type PlainObject, setOwn } from "../json/values.js";
import { freeName, remarked, retyped } from "./edits.js";
import { exactObject, lowerMember } from "./members.js";
import { refuseAt, restoreChild, step } from "./trail.js";
import type { Lowered, Lowering, Restore, Trail } from "./types.js";

/** A property, with its original name. */
type LoweredProperty = Lowered & { name: string };

type KeyValue = { key: string; value: unknown };

export function lowerObject(original: JsonSchema, lowering: Lowering): Lowered {
  const { closed, allRequired } = lowering.dialect;
  const otherValues = othersOf(original);
  const others = otherValues && lowering.lower(otherValues);
  if (closed && others && !original.properties) return lowerRecord(original, others, lowering);

  const fields = lowerFields(original, lowering);
  const properties: Record<string, JsonSchema> = {};
  let renamed = false;
  for (const [shown, { schema, name }] of fields) {
    setOwn(properties, shown, schema);
    renamed ||= shown !== name;
  }
  // Once `$top` is shown as `_top`, a free key `_top` could not be told from it, so free keys go in the list then too.
  const listName = others && (closed || renamed) ? freeName("otherEntries", (name) => fields.has(name)) : undefined;
  if (others && listName) properties[listName] = entryList({ type: "array" }, original, others, lowering);

  const schema = { ...original };
  if (closed || original.properties) schema.properties = properties;
  if (allRequired) schema.required = Object.keys(properties);
  else if (original.required && (closed || renamed)) {
    schema.required = [...fields].flatMap(([shown, { name }]) => (original.required?.includes(name) ? shown : []));
  }
  if (closed || listName) {
    schema.additionalProperties = false;
    delete schema.propertyNames;
  } else {
    if (others && isRecord(schema.additionalProperties)) schema.additionalProperties = others.schema;
    // Keys stay as they are, but the definitions that they refer to must come along.
    if (schema.propertyNames) lowering.lower(schema.propertyNames);
  }

  const restore: Restore = (value, trail) => {
    if (!isJsonObject(value)) return value;
    // An issue can also be about a property that was not sent.
    if (trail.next) for (const [shown, { name }] of fields) step(trail, name, [shown]);
    const restored: PlainObject = {};
    for (const key of Object.keys(value)) {
      const sent = value[key];
      const entries = key === listName && entriesIn(sent, trail);
      if (others && entries) {
        addEntries(restored, entries, others, trail, [key], original.properties);
        continue;
      }
      const field = fields.get(key);
      const name = field?.name ?? key;
      if (Object.hasOwn(restored, name)) refuseAt(trail, [key], "one value for this key, under one name", sent);
      // Any other key is in its original form, or unknown.
      const part = field ?? (listName ? undefined : others);
      const member = part ? restoreChild(part, sent, trail, name, [key]) : sent;
      if (member !== undefined) setOwn(restored, name, member);
    }
    return restored;
  };
  const differs = renamed || listName || [others, ...fields.values()].some((part) => part?.restore);
  return { schema, restore: differs ? restore : undefined };
}

/** Keyed by the names that the model sees. A legal name stays, so a renamed property that would clash gets a number. */
function lowerFields(object: JsonSchema, lowering: Lowering): Map<string, LoweredProperty> {
  const { properties = {}, required, additionalProperties } = object;
  const fields = new Map<string, LoweredProperty>();
  const needed = new Set(required);
  for (const name of Object.keys(properties)) {
    const legal = lowering.dialect.propertyName?.(name, !!additionalProperties) ?? name;
    const shown = legal === name ? name : freeName(legal, (key) => fields.has(key) || Object.hasOwn(properties, key));
    const { schema, restore } = lowerMember(properties[name] as JsonSchema, !needed.has(name), lowering);
    fields.set(shown, { schema, restore, name });
  }
  return fields;
}

/** Lowers an object that names none of its keys. */
function lowerRecord(original: JsonSchema, values: Lowered, lowering: Lowering): Lowered {
  const { additionalProperties: _values, propertyNames: _keys, required: _needed, ...others } = original;
  return {
    schema: entryList(retyped(others, "object", "array"), original, values, lowering),
    restore(value, trail) {
      const entries = entriesIn(value, trail);
      return entries ? addEntries({}, entries, values, trail) : value;
    },
  };
}

/** Completes `list` as the list of the keys that `object` does not name. */
function entryList(list: JsonSchema, object: JsonSchema, values: Lowered, lowering: Lowering): JsonSchema {
  const { properties = {}, required = [], propertyNames: keys } = object;
  const key = lowering.lower(keys?.$ref ? keys : { type: "string", ...keys }).schema;
  const needed = required.filter((name) => !Object.hasOwn(properties, name));
  const remark = needed.length > 0 ? `each key once, with ${JSON.stringify(needed)}` : "each key once";
  return { ...remarked(list, remark), items: exactObject({ key, value: values.schema }) };
}

const isEntry = (entry: unknown): boolean =>
  isRecord(entry) && typeof entry.key === "string" && "value" in entry && Object.keys(entry).length === 2;

const entriesIn = (value: unknown, { isPartial }: Trail): KeyValue[] | undefined =>
  Array.isArray(value) && (isPartial || value.every(isEntry)) ? value.filter(isEntry) : undefined;

/** Adds the entries of a list that was sent at `at`. No key may come twice, or be one of those `named`. */
function addEntries(
  target: PlainObject,
  list: KeyValue[],
  values: Lowered,
  trail: Trail,
  at: Path = [],
  named: object = {},
): PlainObject {
  list.forEach(({ key, value }, index) => {
    if (Object.hasOwn(target, key) || Object.hasOwn(named, key)) {
      refuseAt(trail, [...at, index, "key"], "a key that is not used already", key);
    }
    const restored = restoreChild(values, value, trail, key, [...at, index, "value"]);
    if (restored !== undefined) setOwn(target, key, restored);
  });
  return target;
}
