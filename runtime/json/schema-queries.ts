// Small questions about schemas.
import type { JsonSchema, JsonType } from "./schema.js";
import { getOwn } from "./values.js";

export const typeOfValue = (value: unknown): JsonType =>
  value === null ? "null" : Array.isArray(value) ? "array" : (typeof value as JsonType);

export const choicesOf = (schema: JsonSchema): JsonSchema["enum"] =>
  schema.const === undefined ? schema.enum : [schema.const];

/** The types that a node states, or that its choices imply. Empty for a node that takes anything. */
export function typesOf(schema: JsonSchema): JsonType[] {
  const { type } = schema;
  return typeof type === "string" ? [type] : (type ?? [...new Set(choicesOf(schema)?.map(typeOfValue))]);
}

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

/** Every node of a schema, its definitions included. */
export const allNodes = (root: JsonSchema): JsonSchema[] => nodesOf([root, ...Object.values(root.$defs ?? {})]);
