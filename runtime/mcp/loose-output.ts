// The `outputSchema` that is listed by default says only names, types and descriptions. So whatever an upstream gives,
// leaving some of it out makes it fit.
import { entryOf } from "../json/maps.js";
import { leavesOf, mayBe } from "../json/overlap.js";
import type { Json, JsonObject, JsonSchema, JsonType } from "../json/schema.js";
import { definitionName, mapNodes, resolve, typeOfValue, typesOf } from "../json/schema-queries.js";
import { getOwn, isObject, isRecord } from "../json/values.js";

const KEPT = new Set(["title", "description", "deprecated", "properties", "prefixItems", "items", "anyOf", "$defs"]);

/** What stands for a whole result that is of another type. A string takes the result's text. */
const STAND_INS: [JsonType, Json?][] = [["object", {}], ["null", null], ["array", []], ["string"]];

const standInsFor = (schema: JsonSchema): typeof STAND_INS =>
  STAND_INS.filter(([type]) => leavesOf(schema, schema).some((leaf) => mayBe(leaf, type)));

export function loosened(exact: JsonSchema): JsonSchema {
  const loose = mapNodes(exact, (node) => {
    const { $ref, additionalProperties } = node;
    const types = typesOf(node);
    return {
      ...(types.length > 0 && { type: types.length > 1 ? types : types[0] }),
      ...Object.fromEntries(Object.entries(node).filter(([keyword]) => KEPT.has(keyword))),
      ...(isRecord(additionalProperties) && { additionalProperties }),
      ...($ref && getOwn(exact.$defs, definitionName($ref)) && { $ref }),
    };
  });
  if (standInsFor(loose).length > 0) return loose;
  // A client demands some structured content, and no number or boolean means nothing.
  const { $ref, anyOf, ...rest } = loose;
  return { ...rest, type: [...new Set(leavesOf(loose, loose).flatMap(typesOf)), "null"] };
}

/** A result less the values that are of other types than a loosened schema says. `text` is the whole as text. */
export function fitted(result: Json, root: JsonSchema, text: string): Json {
  // The branches of a recursive union meet the same values, which would take exponential time.
  const known = new Map<string, Map<Json, Json | undefined>>();

  function fitItems(list: Json[], { prefixItems = [], items = {} }: JsonSchema): Json[] {
    const all = list.map((item, index) => fit(item, prefixItems[index] ?? items));
    // A gap in a tuple would move the items after it.
    const gap = all.findIndex((item, index) => item === undefined && index < prefixItems.length);
    return (gap < 0 ? all : all.slice(0, gap)).filter((item) => item !== undefined);
  }

  function fitEntries(object: JsonObject, { properties, additionalProperties: others }: JsonSchema): JsonObject {
    const entries = Object.entries(object).map(([key, value]) => {
      const schema = getOwn(properties, key) ?? (isRecord(others) ? others : {});
      return [key, fit(value as Json, schema)];
    });
    return Object.fromEntries(entries.filter(([, value]) => value !== undefined));
  }

  function fit(value: Json, schema: JsonSchema): Json | undefined {
    const { $ref, anyOf, ...own } = schema;
    const types = typesOf(schema);
    const isOfType = types.includes(typeOfValue(value)) || (Number.isInteger(value) && types.includes("integer"));
    if (types.length > 0 && !isOfType) return undefined;
    if ($ref) {
      const results = entryOf(known, $ref, () => new Map());
      const kept = entryOf(results, value, () => fit(value, resolve($ref, root)));
      return kept === undefined ? undefined : fit(kept, { ...own, ...(anyOf && { anyOf }) });
    }
    if (anyOf) {
      const sizeOf = (part: Json | undefined): number => JSON.stringify(part)?.length ?? 0;
      const [largest] = anyOf.map((branch) => fit(value, branch)).sort((a, b) => sizeOf(b) - sizeOf(a));
      return largest === undefined ? undefined : fit(largest, own);
    }
    if (!isObject(value) || !(own.properties || own.additionalProperties || own.items || own.prefixItems)) return value;
    return Array.isArray(value) ? fitItems(value, own) : fitEntries(value, own);
  }

  const kept = fit(result, root);
  const [, standIn = text] = standInsFor(root)[0] ?? [];
  return kept === undefined ? standIn : kept;
}
