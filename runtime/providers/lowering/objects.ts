import type { JsonSchema } from "../../json-schema.js";
import type { Path } from "../../tool-error.js";
import { exactObject, lowerMember, restoreChild } from "./members.js";
import { freeName, isRecord, remarked, retyped } from "./schemas.js";
import { refuse, step, type Trail } from "./trail.js";
import type { Lowered, Lowering } from "./types.js";

type Field = Lowered & { name: string };
type Entries = [string, unknown][];

/** Lowers an object. The keys that it does not name become a key/value list where they cannot stay as they are. */
export function lowerObject(original: JsonSchema, lowering: Lowering): Lowered {
  const { closed, allRequired } = lowering.dialect;
  const { additionalProperties = !original.properties, propertyNames, ...others } = original;
  const { properties, required = [] } = original;
  const extra = additionalProperties && lowering.lower(additionalProperties === true ? {} : additionalProperties);
  if (closed && extra && !properties) return lowerRecord(original, extra, lowering);

  const fields = lowerFields(original, lowering);
  const renamed = [...fields].some(([shown, { name }]) => shown !== name);
  const shownProperties = Object.fromEntries([...fields].map(([shown, { schema }]) => [shown, schema]));
  let shownRequired = [...fields].flatMap(([shown, { name }]) => (required.includes(name) ? shown : []));

  // An unnamed key could equal a mapped name, so renaming closes an object too.
  const listName = extra && (closed || renamed) && freeName("otherEntries", (name) => fields.has(name));
  if (listName) shownProperties[listName] = entryList({ type: "array" }, propertyNames, extra, lowering);
  if (allRequired) shownRequired = Object.keys(shownProperties);

  const schema: JsonSchema =
    closed || listName ? { ...others, properties: {}, additionalProperties: false } : { ...original };
  if (schema.properties) schema.properties = shownProperties;
  if (allRequired || schema.required) schema.required = shownRequired;
  if (extra && typeof schema.additionalProperties === "object") schema.additionalProperties = extra.schema;

  const restore = (value: unknown, trail: Trail): unknown => {
    if (!isRecord(value)) return value;
    // An issue can also be about a property that was not sent.
    if (trail.next) for (const [shown, { name }] of fields) step(trail, name, [shown]);
    const entries: Entries = [];
    for (const key of Object.keys(value)) {
      const sent = value[key];
      const field = fields.get(key);
      if (field) {
        const restored = restoreChild(field, sent, trail, field.name, key);
        if (restored !== undefined) entries.push([field.name, restored]);
      } else if (key === listName && extra && isEntryList(sent)) {
        restoreEntries(sent, extra, trail, entries, properties, key);
      } else {
        if (renamed) refuseSecondSpelling(key, value, fields, trail);
        entries.push([key, restoreChild((!listName && extra) || { schema }, sent, trail, key, key)]);
      }
    }
    return Object.fromEntries(entries);
  };
  if (renamed || listName) return { schema, restore: lowering.rewrite(restore) };
  const parts = extra ? [extra, ...fields.values()] : [...fields.values()];
  return parts.some((part) => part.restore) ? { schema, restore } : { schema };
}

/** The properties by the names that the model sees. A name that is legal already always keeps its property. */
function lowerFields({ properties = {}, required = [] }: JsonSchema, lowering: Lowering): Map<string, Field> {
  const fields = new Map<string, Field>();
  for (const [name, schema] of Object.entries(properties)) {
    const legal = lowering.dialect.propertyName?.(name) ?? name;
    const shown = legal === name ? name : freeName(legal, (key) => fields.has(key) || Object.hasOwn(properties, key));
    fields.set(shown, { ...lowerMember(schema, !required.includes(name), lowering), name });
  }
  return fields;
}

function refuseSecondSpelling(key: string, value: Record<string, unknown>, fields: Map<string, Field>, trail: Trail) {
  for (const [shown, { name }] of fields) {
    if (name === key && Object.hasOwn(value, shown)) refuse(trail, [key], `only "${shown}"`, value[key]);
  }
}

function lowerRecord(original: JsonSchema, values: Lowered, lowering: Lowering): Lowered {
  const { additionalProperties: _values, required, propertyNames, ...others } = original;
  const list = retyped(required ? remarked(others, `required: ${required}`) : others, "object", "array");
  return {
    schema: entryList(list, propertyNames, values, lowering),
    restore: lowering.rewrite((value, trail) =>
      isEntryList(value) ? Object.fromEntries(restoreEntries(value, values, trail, [])) : value,
    ),
  };
}

function entryList(list: JsonSchema, keys: JsonSchema | undefined, values: Lowered, lowering: Lowering): JsonSchema {
  const key = lowering.lower({ type: "string", ...keys }).schema;
  return { ...remarked(list, "each key once"), items: exactObject({ key, value: values.schema }) };
}

const isEntryList = (value: unknown): value is { key: string; value: unknown }[] =>
  Array.isArray(value) &&
  value.every(
    (entry) =>
      isRecord(entry) &&
      typeof entry.key === "string" &&
      Object.hasOwn(entry, "value") &&
      Object.keys(entry).length === 2,
  );

function restoreEntries(
  list: { key: string; value: unknown }[],
  values: Lowered,
  trail: Trail,
  entries: Entries,
  named: object = {},
  ...at: Path
): Entries {
  const used = new Set(Object.keys(named));
  for (const [index, { key, value }] of list.entries()) {
    if (used.has(key)) refuse(trail, [...at, index, "key"], "a key that is not used already", key);
    used.add(key);
    entries.push([key, restoreChild(values, value, trail, key, ...at, index, "value")]);
  }
  return entries;
}
