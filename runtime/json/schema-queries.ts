// Small questions about schemas, and the walks over them.
import type { JsonSchema, JsonType, ParametersSchema } from "./schema.js";
import { getOwn, isRecord, setOwn } from "./values.js";

export const typeOfValue = (value: unknown): JsonType =>
  value === null ? "null" : Array.isArray(value) ? "array" : (typeof value as JsonType);

export const choicesOf = (schema: JsonSchema): JsonSchema["enum"] =>
  schema.const === undefined ? schema.enum : [schema.const];

/** The types that a node states, or that its choices imply. Empty for a node that takes anything. */
export function typesOf(schema: JsonSchema): JsonType[] {
  const { type } = schema;
  return typeof type === "string" ? [type] : (type ?? [...new Set(choicesOf(schema)?.map(typeOfValue))]);
}

/** Takes any value. It is one object for every use, since what is made from a schema may be kept under it. */
export const ANY_VALUE = {};

/** What an object's unnamed keys may hold, if it may have any. It reads a schema or a result's type. */
export function othersOf<T>(object: { properties?: object; additionalProperties?: T | boolean }): T | undefined {
  const { properties, additionalProperties: others = !properties } = object;
  return others === true ? (ANY_VALUE as T) : others === false ? undefined : others;
}

export const definitionName = (ref: string): string => ref.slice("#/$defs/".length);

/** A key as one step of a JSON Pointer, with its slash. */
export const pointerStep = (key: string): string => `/${key.replaceAll("~", "~0").replaceAll("/", "~1")}`;

export const resolve = (ref: string, root: JsonSchema): JsonSchema => getOwn(root.$defs, definitionName(ref)) ?? {};

/** The schema of an object that holds a value under one key, for where a root must be an object. */
export function heldUnder(key: string, { $defs, ...value }: JsonSchema): ParametersSchema {
  return { type: "object", properties: { [key]: value }, required: [key], ...($defs && { $defs }) };
}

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

/** The definitions that can be reached from some nodes. */
export function reachedFrom(nodes: JsonSchema[], root: JsonSchema, children = childrenOf): Set<JsonSchema> {
  const reached = new Set<JsonSchema>();
  const visit = (schema: JsonSchema): void => {
    for (const { $ref } of nodesOf([schema], children)) if ($ref) reached.add(resolve($ref, root));
  };
  nodes.forEach(visit);
  // A set's iteration takes in what is added on the way.
  reached.forEach(visit);
  return reached;
}

/** Every node of a schema, its definitions included. */
export const allNodes = (root: JsonSchema): JsonSchema[] => nodesOf([root, ...Object.values(root.$defs ?? {})]);

type Edit = (node: JsonSchema) => JsonSchema;

export function mapValues(nodes: Record<string, JsonSchema>, edit: Edit): Record<string, JsonSchema> {
  const edited: Record<string, JsonSchema> = {};
  for (const name of Object.keys(nodes)) setOwn(edited, name, edit(nodes[name] as JsonSchema));
  return edited;
}

/** A copy of a schema in which each node has been through `edit`, children first. `edit` may change what it is given. */
export function mapNodes(root: JsonSchema, edit: Edit): JsonSchema {
  function map(schema: JsonSchema): JsonSchema {
    const node = { ...schema };
    if (node.properties) node.properties = mapValues(node.properties, map);
    if (node.$defs) node.$defs = mapValues(node.$defs, map);
    if (node.anyOf) node.anyOf = node.anyOf.map(map);
    if (node.prefixItems) node.prefixItems = node.prefixItems.map(map);
    if (node.items) node.items = map(node.items);
    if (node.propertyNames) node.propertyNames = map(node.propertyNames);
    if (isRecord(node.additionalProperties)) node.additionalProperties = map(node.additionalProperties);
    return edit(node);
  }
  return map(root);
}
