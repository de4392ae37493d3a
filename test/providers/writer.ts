// Plays a model that obeys a lowered schema. It knows the lowered forms as docs/providers.md describes them, and finds
// its way by the descriptions, which `labelled` makes unique.
import type { Json, JsonSchema } from "toolsig";

/** Gives a whole number below `bound`. */
export type Dice = (bound: number) => number;

/** A value as the function should get it, and as the model sends it. */
type Pair = [original: Json, sent: Json];

const KEYS = ["a", "key", "value", "option1", "__proto__", "_x", "0", "otherEntries"];
const STRINGS = ["", "a", "null", "1", '{"a":1}', "[", '"'];
const ANYTHING: Json[] = [null, 1.5, "null", "a", [], [{ key: "a", value: 1 }], { value: null }, { "0": true }];

export function labelled<Schema extends JsonSchema>(schema: Schema): Schema {
  let count = 0;
  const all = (nodes: Record<string, JsonSchema>) =>
    Object.fromEntries(Object.entries(nodes).map(([name, node]) => [name, label(node)]));
  const label = (node: JsonSchema): JsonSchema => ({
    ...node,
    description: `#${count++}.`,
    ...(node.properties && { properties: all(node.properties) }),
    ...(node.$defs && { $defs: all(node.$defs) }),
    ...(node.anyOf && { anyOf: node.anyOf.map(label) }),
    ...(node.prefixItems && { prefixItems: node.prefixItems.map(label) }),
    ...(node.items && { items: label(node.items) }),
    ...(typeof node.additionalProperties === "object" && { additionalProperties: label(node.additionalProperties) }),
  });
  return label(schema) as Schema;
}

/** Thrown when a value grows too deep, as it must for a type that has no finite value. */
export class TooDeep extends Error {}

export function writeValue(root: JsonSchema, shownRoot: JsonSchema, dice: Dice): Pair {
  const pick = <T>(items: T[]) => items[dice(items.length)] as T;
  const same = (value: Json): Pair => [value, value];
  const has = (schema: JsonSchema, type: string) => [schema.type].flat().includes(type as "null");
  const isNode = (node: JsonSchema, shown: JsonSchema) =>
    shown.description?.startsWith(node.description ?? "") ?? !node.description;

  /** Without `shown`, the value is sent in its original form. */
  function write(node: JsonSchema, shown: JsonSchema | undefined, depth: number): Pair {
    if (depth > 12) throw new TooDeep();
    if (shown && node.description && !isNode(node, shown)) {
      const [key, inner] = Object.entries(shown.properties ?? {})[0] ?? [];
      const [original, sent] = write(node, inner, depth);
      return [original, { [`${key}`]: sent }];
    }
    if (shown?.description?.includes("JSON text") && has(shown, "string")) {
      const [original] = write(node, undefined, depth);
      return [original, JSON.stringify(original)];
    }
    if (node.$ref) {
      const name = node.$ref.slice("#/$defs/".length);
      return write(root.$defs?.[name] ?? {}, shown && shownRoot.$defs?.[name], depth + 1);
    }
    if (node.anyOf) {
      const index = dice(node.anyOf.length);
      return write(node.anyOf[index] ?? {}, shown?.anyOf?.[index], depth + 1);
    }
    if (node.enum) return same(pick(node.enum));
    const type = pick([node.type].flat());
    if (type === "object") return writeObject(node, shown, depth + 1);
    if (type === "array") return writeArray(node, shown, depth + 1);
    const choices = { string: STRINGS, number: [0, 1.5], integer: [0, 1], boolean: [true, false], null: [null] };
    return same(pick<Json>(type ? choices[type] : ANYTHING));
  }

  function writeObject(node: JsonSchema, shown: JsonSchema | undefined, depth: number): Pair {
    const { properties, required = [], additionalProperties = !properties } = node;
    const original: [string, Json][] = [];
    const sent: [string, Json][] = [];
    const unclaimed = new Map(Object.entries(shown?.properties ?? {}));
    for (const [name, property] of Object.entries(properties ?? {})) {
      const found = [...unclaimed].find(([, each]) =>
        isNode(property, each.description?.[0] === "#" ? each : (each.properties?.value ?? {})),
      );
      const [key, shownProperty] = found ?? [name, undefined];
      unclaimed.delete(key);
      if (required.includes(name) || (depth < 6 && dice(3))) {
        const [value, sentValue] = write(property, shownProperty, depth);
        original.push([name, value]);
        sent.push([key, sentValue]);
      } else if (shown?.required?.includes(key)) sent.push([key, null]);
    }

    const [listName, list = shown && has(shown, "array") ? shown : undefined] = [...unclaimed][0] ?? [];
    const shownValues = list ? list.items?.properties?.value : shown?.additionalProperties;
    const keys =
      additionalProperties && depth < 6 ? KEYS.filter((key) => !Object.hasOwn(properties ?? {}, key) && !dice(5)) : [];
    const entries = keys.map((key) => {
      const values = typeof additionalProperties === "object" ? additionalProperties : {};
      const [value, sentValue] = write(values, typeof shownValues === "object" ? shownValues : undefined, depth);
      original.push([key, value]);
      return { key, value: sentValue };
    });
    if (listName) sent.push([listName, entries]);
    else if (list) return [Object.fromEntries(original), entries];
    else for (const { key, value } of entries) sent.push([key, value]);
    return [Object.fromEntries(original), Object.fromEntries(sent)];
  }

  function writeArray(node: JsonSchema, shown: JsonSchema | undefined, depth: number): Pair {
    const { prefixItems = [], items = {}, minItems = 0, maxItems = prefixItems.length + 2 } = node;
    const length = depth < 6 ? minItems + dice(maxItems - minItems + 1) : minItems;
    const slots = shown?.properties;
    const keyOf = (index: number) => (slots?._0 ? `_${index}` : `${index}`);
    const pairs = Array.from({ length }, (_, index) => {
      const shownItem = slots
        ? (slots[keyOf(index)] ?? slots.rest?.items)
        : (shown?.prefixItems?.[index] ?? shown?.items);
      return write(prefixItems[index] ?? items, shownItem, depth);
    });
    const [original, sent] = [pairs.map(([value]) => value), pairs.map(([, value]) => value)];
    if (!slots) return [original, sent];
    const object: Record<string, Json> = slots.rest ? { rest: sent.slice(prefixItems.length) } : {};
    for (const index of prefixItems.keys()) {
      if (index < length || shown.required?.includes(keyOf(index))) object[keyOf(index)] = sent[index] ?? null;
    }
    return [original, object];
  }

  return write(root, shownRoot, 0);
}
