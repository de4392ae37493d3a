// The treatment of single nodes, before and after their children are lowered.
import type { JsonSchema, JsonType } from "../../json-schema.js";
import { choicesOf, remarked, typeKeyword, typesOf } from "./schemas.js";
import type { SchemaDialect } from "./types.js";

/** Every dialect has these. */
const BASIC_KEYWORDS = /* @__PURE__ */ new Set([
  "type",
  "description",
  "enum",
  "anyOf",
  "items",
  "properties",
  "required",
]);

/** A copy with one job: a union, an object, an array or a scalar. Hand-written schemas can mix them. */
export function normalised(original: JsonSchema): JsonSchema {
  const { const: _choice, ...schema }: JsonSchema = original;
  const choices = choicesOf(original);
  if (choices) Object.assign(schema, { type: typeKeyword(typesOf(original)), enum: choices });
  if (schema.properties) schema.type ??= "object";

  const { anyOf, ...rest } = schema;
  if (anyOf && (schema.properties || schema.items)) return remarked(rest, `anyOf: ${JSON.stringify(anyOf)}`);
  const { type, ...untyped } = schema;
  if (anyOf && type) return { ...untyped, anyOf: anyOf.map((branch) => (branch.$ref ? branch : { type, ...branch })) };

  const types = typesOf(schema);
  if (!types.includes("object") || !types.includes("array")) return schema;
  const { prefixItems, items, ...object } = untyped;
  const {
    properties: _named,
    required: _needed,
    additionalProperties: _other,
    propertyNames: _keys,
    ...array
  } = untyped;
  const others: JsonType[] = types.filter((name) => name !== "array");
  return {
    anyOf: [
      { ...object, type: typeKeyword(others) },
      { ...array, type: "array" },
    ],
  };
}

/** Moves the keywords that the dialect lacks into the description. The decoder enforces them all the same. */
export function demote(schema: JsonSchema, { keeps }: SchemaDialect): JsonSchema {
  if (!keeps) return schema;
  const entries = Object.entries(schema);
  const moved = entries.filter(([keyword, value]) => !BASIC_KEYWORDS.has(keyword) && !keeps(keyword, value));
  if (moved.length === 0) return schema;
  return remarked(
    Object.fromEntries(entries.filter((entry) => !moved.includes(entry))),
    moved.map(([keyword, value]) => `${keyword}: ${JSON.stringify(value)}`).join(", "),
  );
}
