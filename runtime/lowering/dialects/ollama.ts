// Ollama keeps only the basic keywords of a property, and drops the rest without a word:
// https://github.com/ollama/ollama/blob/main/api/types.go
import type { JsonSchema } from "../../json/schema.js";
import { mapValues } from "../../json/schema-queries.js";
import { remarkedWith, withRefAlone } from "../edits.js";
import type { SchemaDialect } from "../types.js";

export const OLLAMA: SchemaDialect = { refs: "inline", keeps: () => false };

/** What a call is refused for breaking. The others, such as `default`, are not worth saying twice. */
const CONSTRAINT = /^(\$ref|pattern|format|multipleOf|additionalProperties)$|imum$|^(min|max)/;

/**
 * Says in descriptions too what Ollama would drop, for a request that may go to it or to a server that reads keywords.
 * It passes `items` and `$defs` on whole, so nothing below those is repeated. The schema is changed in place.
 */
export function repeatForOllama(node: JsonSchema): JsonSchema {
  if (node.properties) node.properties = mapValues(node.properties, repeatForOllama);
  if (node.anyOf) node.anyOf = node.anyOf.map(repeatForOllama);
  const dropped: [string, unknown][] = [];
  for (const keyword of Object.keys(node) as (keyof JsonSchema)[])
    if (CONSTRAINT.test(keyword) && node[keyword] !== false) dropped.push([keyword, node[keyword]]);
  // Moonshot refuses a description beside `$ref`: https://github.com/MoonshotAI/kimi-cli/issues/2061
  return remarkedWith(node.$ref ? withRefAlone(node) : node, dropped);
}
