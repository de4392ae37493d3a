import { isJsonObject } from "../decode/kinds.js";
import type { JsonSchema } from "../json/schema.js";
import { isRecord } from "../json/values.js";
import { demote, remarked, retyped } from "./edits.js";
import { exactObject, lowerMember } from "./members.js";
import { refuseAt, restoreChild } from "./trail.js";
import type { Lowered, Lowering } from "./types.js";

/** Lowers a list or a tuple. The result always has `items`, which OpenAI demands in every mode. */
export function lowerArray(original: JsonSchema, lowering: Lowering): Lowered {
  // That is how an `input` schema ends a tuple.
  if ((original.items as unknown) === false)
    return lowerArray({ ...original, items: {}, maxItems: original.prefixItems?.length ?? 0 }, lowering);
  if (original.prefixItems && (lowering.dialect.closed || lowering.dialect.noTuples))
    return tupleAsObject(original, lowering);

  const prefix = original.prefixItems?.map(lowering.lower) ?? [];
  const items = lowering.lower(original.items || {});
  let schema: JsonSchema = { ...original, items: items.schema };
  if (original.prefixItems) {
    schema.prefixItems = prefix.map((element) => element.schema);
    // Without `prefixItems`, the schema of the rest would apply to every position.
    const hasRest = Object.keys(items.schema).length > 0;
    if (hasRest && !lowering.dialect.keeps("prefixItems", schema.prefixItems, schema)) {
      schema = remarked({ ...schema, items: {} }, `after prefixItems: ${JSON.stringify(items.schema)}`);
    }
  }
  if (![items, ...prefix].some((part) => part.restore)) return { schema };
  return {
    schema,
    restore(value, trail) {
      // A lone object, which the decoder puts in a list.
      if (!Array.isArray(value)) return isRecord(value) ? restoreChild(items, value, trail, 0, []) : value;
      return value.map((item, index) => restoreChild(prefix[index] ?? items, item, trail, index, [index]));
    },
  };
}

/** `[a, b?, ...c[]]` becomes `{ "0": a, "1": b, rest: c[] }`. */
function tupleAsObject(original: JsonSchema, lowering: Lowering): Lowered {
  const { prefixItems = [], items, minItems = 0, maxItems = Infinity, ...others } = original;
  const { length } = prefixItems;
  const elements = prefixItems.map((element, index) => lowerMember(element, index >= minItems, lowering));
  const keyOf = (index: number): string => lowering.dialect.propertyName?.(`${index}`) ?? `${index}`;
  const properties = Object.fromEntries(elements.map(({ schema }, index) => [keyOf(index), schema]));
  const rest = maxItems > length ? lowering.lower(items || {}) : undefined;
  if (rest) {
    const list: JsonSchema = { type: "array", items: rest.schema };
    if (minItems > length) list.minItems = minItems - length;
    if (maxItems < Infinity) list.maxItems = maxItems - length;
    properties.rest = demote(list, lowering.dialect);
  }

  const object = exactObject(properties);
  if (!lowering.dialect.allRequired) object.required = Object.keys(properties).slice(0, minItems);
  return {
    schema: { ...object, ...remarked(retyped(others, "array", "object"), "a list, by position") },
    restore(value, trail) {
      if (!isJsonObject(value) || Object.keys(value).some((key) => !Object.hasOwn(properties, key))) return value;
      const restored = elements.map((element, index) =>
        keyOf(index) in value ? restoreChild(element, value[keyOf(index)], trail, index, [keyOf(index)]) : undefined,
      );
      const { rest: tail = [] } = value;
      if (!Array.isArray(tail)) return refuseAt(trail, ["rest"], "array", tail);
      for (const [index, item] of tail.entries()) {
        restored.push(rest && restoreChild(rest, item, trail, length + index, ["rest", index]));
      }
      while (restored.length > 0 && restored.at(-1) === undefined) restored.pop();
      const gap = restored.indexOf(undefined);
      return gap < 0
        ? restored
        : refuseAt(trail, [keyOf(gap)], "a value, as a later position has one", value[keyOf(gap)]);
    },
  };
}
