// Small changes to schemas, shared by the parts of the lowering.
import type { JsonSchema, JsonType } from "../../json/schema.js";
import { typesOf } from "../../json/schema-queries.js";

/** Writes a list of types in its shortest form. */
export const typeKeyword = (types: JsonType[]): JsonType | JsonType[] => (types.length === 1 && types[0]) || types;

/** The same node with one of its types replaced, so that `null` and other alternatives stay. */
export const retyped = (schema: JsonSchema, from: JsonType, to: JsonType): JsonSchema => ({
  ...schema,
  type: typeKeyword(typesOf(schema).map((type) => (type === from ? to : type))),
});

/** Adds a remark to a node's description. */
export const remarked = (schema: JsonSchema, remark: string): JsonSchema => ({
  ...schema,
  description: schema.description ? `${schema.description} (${remark})` : remark,
});

/** Says some keywords, if there are any, in a node's description. */
export function remarkedWith(schema: JsonSchema, keywords: [keyword: string, value: unknown][]): JsonSchema {
  const remark = keywords.map(([keyword, value]) => `${keyword}: ${JSON.stringify(value)}`).join(", ");
  return remark ? remarked(schema, remark) : schema;
}

/** `name`, or the first numbered form of it that is free. The result stays within 64 characters if `name` does. */
export function freeName(name: string, isTaken: (name: string) => boolean): string {
  let free = name;
  for (let number = 2; isTaken(free); number++) free = `${name.slice(0, 58)}_${number}`;
  return free;
}
