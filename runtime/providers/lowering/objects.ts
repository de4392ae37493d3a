import type { JsonSchema } from "../../json/schema.js";
import { othersOf } from "../../json/schema-queries.js";
import { isRecord, type PlainObject, setOwn } from "../../json/values.js";
import { freeName } from "./edits.js";
import { lowerMember, restoreChild } from "./members.js";
import { addEntries, entryList, isEntryList, lowerRecord } from "./records.js";
import { refuse, step } from "./trail.js";
import type { Lowered, Lowering, Restore } from "./types.js";

type Field = Lowered & { name: string };

/** How an object looks to the model. */
interface Layout {
  /** By the names that the model sees. */
  fields: Map<string, Field>;
  /** The values of the keys that are not named, where there may be any. */
  others: Lowered | undefined;
  /** The property that lists those keys, where they cannot stay as they are. */
  listName: string | undefined;
}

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

  const restore = objectRestorer({ fields, others, listName }, original.properties ?? {});
  if (renamed || listName) return { schema, restore: lowering.rewrite(restore) };
  return [others, ...fields.values()].some((part) => part?.restore) ? { schema, restore } : { schema };
}

/** A property whose name is legal keeps it, so a renamed one that would clash with it gets a number. */
function lowerFields(
  { properties = {}, required, additionalProperties }: JsonSchema,
  lowering: Lowering,
): Map<string, Field> {
  const fields = new Map<string, Field>();
  const needed = new Set(required);
  for (const [name, original] of Object.entries(properties)) {
    const legal = lowering.dialect.propertyName?.(name, !!additionalProperties) ?? name;
    const shown = legal === name ? name : freeName(legal, (key) => fields.has(key) || Object.hasOwn(properties, key));
    const { schema, restore } = lowerMember(original, !needed.has(name), lowering);
    fields.set(shown, { schema, restore, name });
  }
  return fields;
}

function objectRestorer({ fields, others, listName }: Layout, named: object): Restore {
  return (value, trail) => {
    if (!isRecord(value)) return value;
    // An issue can also be about a property that was not sent.
    if (trail.next) for (const [shown, { name }] of fields) step(trail, name, [shown]);
    const restored: PlainObject = {};
    for (const key of Object.keys(value)) {
      const sent = value[key];
      if (others && key === listName && isEntryList(sent)) {
        addEntries(restored, sent, others, trail, [key], named);
        continue;
      }
      const field = fields.get(key);
      const name = field?.name ?? key;
      if (Object.hasOwn(restored, name)) refuse(trail, [key], "one value for this key, under one name", sent);
      // Any other key is in its original form, or unknown.
      const part = field ?? (listName ? undefined : others);
      const member = part ? restoreChild(part, sent, trail, name, [key]) : sent;
      if (member !== undefined) setOwn(restored, name, member);
    }
    return restored;
  };
}
