import type { JsonSchema, ParametersSchema } from "../../json/schema.js";
import { nodesOf, resolve } from "../../json/schema-queries.js";
import { mapNodes } from "./respell.js";

/** Definitions that refer to each other can multiply a schema's size at every level. */
const MOST_NODES = 10_000;

/**
 * For a provider that does not follow references: the schema with each shared type back in its places.
 * One that is recursive, or that would grow too large, is left as it is.
 */
export function writtenOut(root: ParametersSchema): ParametersSchema {
  const { $defs, ...body } = root;
  if (!$defs) return root;
  const nodes = nodesOf([body]);
  for (const { $ref } of nodes) {
    if ($ref) for (const node of nodesOf([resolve($ref, root)])) nodes.push(node);
    if (nodes.length > MOST_NODES) return root;
  }
  const expand = (schema: JsonSchema): JsonSchema =>
    mapNodes(schema, ({ $ref, ...siblings }) => ($ref ? { ...expand(resolve($ref, root)), ...siblings } : siblings));
  return expand(body) as ParametersSchema;
}
