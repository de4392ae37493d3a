// The treatment of single nodes, before and after their children are lowered.
import type { JsonSchema } from "../../json/schema.js";
import { choicesOf, typesOf } from "../../json/schema-queries.js";
import { remarkedWith, typeKeyword } from "./edits.js";
import { splitTypes } from "./respell.js";
import type { SchemaDialect } from "./types.js";

/** Every dialect has these. */
const BASIC_KEYWORD = /^(type|description|enum|anyOf|items|properties|required)$/;

/** Gives a node the type that it implies, and splits one that may be an object or a list. Hand-written schemas need this. */
export function normalised(original: JsonSchema): JsonSchema {
  if (typeof original.type === "string" && !original.anyOf && original.const === undefined) return original;

  const { const: _choice, ...schema }: JsonSchema = original;
  const choices = choicesOf(original);
  if (choices) Object.assign(schema, { type: typeKeyword(typesOf(original)), enum: choices });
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
  if (!keeps) return schema;
  const kept: Record<string, unknown> = {};
  const moved: [string, unknown][] = [];
  for (const [keyword, value] of Object.entries(schema)) {
    const stays = BASIC_KEYWORD.test(keyword) || keeps(keyword, value, schema);
    const shown = stays && keyword === "pattern" && pattern ? pattern(value as string) : value;
    if (stays && shown !== undefined) kept[keyword] = shown;
    else if (value !== undefined) moved.push([keyword, value]);
  }
  return remarkedWith(kept, moved);
}
