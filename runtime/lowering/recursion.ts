// What a dialect can do with references, which may be recursive.

import type { JsonSchema, ParametersSchema } from "../json/schema.js";
import { childrenOf, mapNodes, nodesOf, reachedFrom, resolve } from "../json/schema-queries.js";
import type { SchemaDialect } from "./types.js";

/** The children that a value cannot do without, and every branch of a union. */
const requiredChildrenOf = (schema: JsonSchema): JsonSchema[] => [
  ...(schema.required ?? []).flatMap((name) => schema.properties?.[name] ?? []),
  ...(schema.anyOf ?? []),
  ...(schema.prefixItems ?? []),
  ...(schema.minItems && schema.items ? [schema.items] : []),
];

/** The `$ref` nodes that the dialect cannot follow, such as those that close a loop. */
export function bannedRefs(root: JsonSchema, { recursion, refs }: SchemaDialect): Set<JsonSchema> {
  const definitions = Object.values(root.$defs ?? {});
  // Writing out one definition within another could multiply the size at every level.
  if (refs === "none") return new Set(nodesOf(definitions).filter(({ $ref }) => $ref));
  const children = recursion === "none" ? childrenOf : requiredChildrenOf;
  const loopsIn = (definition: JsonSchema): JsonSchema[] =>
    nodesOf([definition], children).filter((node) => node.$ref && reachedFrom([node], root, children).has(definition));
  return new Set(recursion && definitions.flatMap(loopsIn));
}

/** Definitions that refer to each other can multiply a schema's size at every level. */
const MOST_NODES = 10_000;

/** Writes each shared type back in its places, unless the schema is recursive or would grow too large. */
export function writtenOut(root: ParametersSchema): ParametersSchema {
  if (!root.$defs) return root;
  const nodes = nodesOf([root]);
  for (const { $ref } of nodes) {
    if ($ref) for (const node of nodesOf([resolve($ref, root)])) nodes.push(node);
    if (nodes.length > MOST_NODES) return root;
  }
  return withoutRefs(root) as ParametersSchema;
}

/** Writes each definition where it is used. None may be recursive. */
export function withoutRefs({ $defs = {}, ...root }: JsonSchema): JsonSchema {
  const expand = ({ $ref, ...siblings }: JsonSchema): JsonSchema =>
    $ref ? { ...mapNodes(resolve($ref, { $defs }), expand), ...siblings } : siblings;
  return mapNodes(root, expand);
}
