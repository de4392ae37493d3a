// Small questions about schemas and values, shared by the parts of the lowering.
import type { JsonSchema, JsonType } from "../../json-schema.js";
import { getOwn } from "../../values.js";

export const typeOfValue = (value: unknown): JsonType =>
  value === null ? "null" : Array.isArray(value) ? "array" : (typeof value as JsonType);

export const choicesOf = (schema: JsonSchema): JsonSchema["enum"] =>
  schema.const === undefined ? schema.enum : [schema.const];

/** The types that a node states, or that its choices imply. Empty for a node that takes anything. */
export function typesOf(schema: JsonSchema): JsonType[] {
  const { type } = schema;
  return typeof type === "string" ? [type] : (type ?? [...new Set(choicesOf(schema)?.map(typeOfValue))]);
}

/** Writes a list of types in its shortest form. */
export const typeKeyword = (types: JsonType[]): JsonType | JsonType[] => (types.length === 1 && types[0]) || types;

/** The same node with one of its types replaced, so that `null` and other alternatives stay. */
export const retyped = (schema: JsonSchema, from: JsonType, to: JsonType): JsonSchema => ({
  ...schema,
  type: typeKeyword(typesOf(schema).map((type) => (type === from ? to : type))),
});

/** What an object's unnamed keys may hold, if it may have any. */
export const othersOf = ({ properties, additionalProperties = !properties }: JsonSchema): JsonSchema | undefined =>
  additionalProperties === true ? {} : additionalProperties || undefined;

export const definitionName = (ref: string): string => ref.slice("#/$defs/".length);

export const resolve = (ref: string, root: JsonSchema): JsonSchema => getOwn(root.$defs, definitionName(ref)) ?? {};

/** The nodes directly below this one, not counting definitions. */
export function childrenOf(schema: JsonSchema): JsonSchema[] {
  const { properties = {}, anyOf = [], prefixItems = [], items, additionalProperties, propertyNames } = schema;
  const children = [...Object.values(properties), ...anyOf, ...prefixItems, items, additionalProperties, propertyNames];
  return children.filter((child) => typeof child === "object");
}

/** Some nodes and everything below them. References are not followed. */
export function nodesOf(roots: JsonSchema[], children = childrenOf): JsonSchema[] {
  const nodes = [...roots];
  for (const node of nodes) for (const child of children(node)) nodes.push(child);
  return nodes;
}

/** Adds a remark to a node's description. */
export const remarked = (schema: JsonSchema, remark: string): JsonSchema => ({
  ...schema,
  description: schema.description ? `${schema.description} (${remark})` : remark,
});

/** `name`, or the first numbered form of it that is free. The result stays within 64 characters if `name` does. */
export function freeName(name: string, isTaken: (name: string) => boolean): string {
  let free = name;
  for (let number = 2; isTaken(free); number++) free = `${name.slice(0, 58)}_${number}`;
  return free;
}
