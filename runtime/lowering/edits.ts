// Changes to one node of a schema, shared by the parts of the lowering and by the dialects.

import type { JsonSchema, JsonType } from "../json/schema.js";
import { choicesOf, typeOfValue, typesOf } from "../json/schema-queries.js";
import { sameJson } from "../json/values.js";
import type { SchemaDialect } from "./types.js";

/** Writes a list of types in its shortest form. */
export const shortType = (types: JsonType[]): JsonType | JsonType[] => (types.length === 1 && types[0]) || types;

/** The same node with one of its types replaced, so that `null` and other alternatives stay. */
export const retyped = (schema: JsonSchema, from: JsonType, to: JsonType): JsonSchema => ({
  ...schema,
  type: shortType(typesOf(schema).map((type) => (type === from ? to : type))),
});

/** Moves a node's `$ref` into a union of one branch, where it has no siblings. */
export const withRefAlone = ({ $ref = "", ...siblings }: JsonSchema): JsonSchema => ({
  anyOf: [{ $ref }],
  ...siblings,
});

/** Adds a remark to a node's description. */
export const remarked = (schema: JsonSchema, remark: string): JsonSchema => ({
  ...schema,
  description: schema.description ? `${schema.description} (${remark})` : remark,
});

/** Says some keywords, if there are any, in a node's description. */
export function remarkedWith(schema: JsonSchema, keywords: [keyword: string, value: unknown][]): JsonSchema {
  if (keywords.length === 0) return schema;
  return remarked(schema, keywords.map(([keyword, value]) => `${keyword}: ${JSON.stringify(value)}`).join(", "));
}

/** `name`, or the first numbered form of it that is free. The result stays within 64 characters if `name` does. */
export function freeName(name: string, isTaken: (name: string) => boolean): string {
  let free = name;
  for (let number = 2; isTaken(free); number++) free = `${name.slice(0, 58)}_${number}`;
  return free;
}

/** Every dialect has these. */
const BASIC_KEYWORDS = ["type", "description", "enum", "anyOf", "items", "properties", "required"];

/** The type of value that a keyword says something about, where there is just one. */
function subjectOf(keyword: string): JsonType | undefined {
  if (/items$/i.test(keyword)) return "array";
  if (/propert|required/i.test(keyword)) return "object";
  if (/imum$|multipleOf/.test(keyword)) return "number";
  return /Length$|pattern|format/.test(keyword) ? "string" : undefined;
}

/** Turns a list of types into an `anyOf` with a branch for each, which gets its own keywords and choices. */
export function splitTypes(node: JsonSchema): JsonSchema {
  const { type: types, enum: choices, ...others } = node;
  if (!Array.isArray(types)) return node;
  const keywordsOf = (subject: JsonType | undefined): JsonSchema =>
    Object.fromEntries(Object.entries(others).filter(([keyword]) => subjectOf(keyword) === subject));
  const anyOf = types.flatMap((type): JsonSchema[] => {
    const subject = type === "integer" ? "number" : type;
    const own = choices?.filter((choice) => typeOfValue(choice) === subject);
    return own?.length === 0 ? [] : [{ type, ...(own && type !== "null" && { enum: own }), ...keywordsOf(subject) }];
  });
  return { ...(anyOf.length === 1 ? anyOf[0] : { anyOf }), ...keywordsOf(undefined) };
}

/** Gives a node the type that it implies, and splits one that may be an object or a list. Hand-written schemas need this. */
export function normalised(original: JsonSchema): JsonSchema {
  if (typeof original.type === "string" && !original.anyOf && original.const === undefined) return original;

  const { const: _choice, ...schema }: JsonSchema = original;
  const choices = choicesOf(original);
  if (choices) Object.assign(schema, { type: shortType(typesOf(original)), enum: choices });
  if (schema.properties || schema.additionalProperties) schema.type ??= "object";
  if (schema.items || schema.prefixItems) schema.type ??= "array";
  if (!schema.type) return schema;

  const { type, ...untyped } = schema;
  if (schema.anyOf) return { ...untyped, anyOf: schema.anyOf.map((branch) => ({ type, ...branch })) };
  const types = typesOf(schema);
  return types.includes("object") && types.includes("array") ? splitTypes(schema) : schema;
}

/** Moves the keywords that the dialect lacks into the description. The decoder enforces them all the same. */
export function demote(schema: JsonSchema, { keeps, pattern }: SchemaDialect): JsonSchema {
  const kept: Record<string, unknown> = {};
  const moved: [string, unknown][] = [];
  for (const keyword of Object.keys(schema)) {
    const value = schema[keyword as keyof JsonSchema];
    const stays = BASIC_KEYWORDS.includes(keyword) || keeps(keyword, value, schema);
    const shown = stays && keyword === "pattern" && pattern ? pattern(value as string) : value;
    if (stays && shown !== undefined) kept[keyword] = shown;
    // zod writes `propertyNames: { type: "string" }` for every record, which says nothing.
    else if (value !== undefined && !sameJson([keyword, value], ["propertyNames", { type: "string" }]))
      moved.push([keyword, value]);
  }
  return remarkedWith(kept, moved);
}
