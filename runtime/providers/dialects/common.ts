import type { JsonSchema } from "../../json/schema.js";
import { typesOf } from "../../json/schema-queries.js";
import { flattenUnion, mapNodes, splitTypes, withEnumOf, withoutEmptyRequired } from "../lowering/respell.js";
import { MOST_REPEATS } from "./grammar-pattern.js";

/** The formats that every strict mode knows. */
export const isCommonFormat = (format: unknown): boolean =>
  /^(date-time|date|time|duration|email|hostname|ipv4|ipv6|uuid)$/.test(`${format}`);

/** Whether a keyword is safe on the servers that turn schemas into a grammar, such as llama.cpp and vLLM. */
export function suitsGrammars(keyword: string, value: unknown, node: JsonSchema): boolean {
  if (/^(min|max)(Length|Items)$/.test(keyword)) return (value as number) <= MOST_REPEATS;
  // llama.cpp reads an integer's bound as a 64-bit integer.
  if (/imum$/.test(keyword)) return !typesOf(node).includes("integer") || Number.isSafeInteger(value);
  if (keyword === "format") return value === "uri" || isCommonFormat(value);
  // llama.cpp follows a `$ref` even within a value.
  if (keyword === "default" || keyword === "examples") return !JSON.stringify(value)?.includes('"$ref":');
  // vLLM's grammars lack these.
  return !/^(uniqueItems|propertyNames|contentEncoding)$/.test(keyword);
}

/** llama.cpp takes `{}` to mean an object, but a node that has only a description to mean any value. */
export const respellLoose = (root: JsonSchema): JsonSchema =>
  mapNodes(root, (node) => (Object.keys(node).length > 0 ? withoutEmptyRequired(node) : { description: "any value" }));

/** OpenAI's strict mode refuses a name or a choice that JSON would write with an escape. */
export const withoutEscapes = (text: string): string => text.replace(/["\\]|[^ -\uffff]/g, "_");

/** Anthropic refuses an enum beside a list of types: https://github.com/BerriAI/litellm/issues/37881 */
export function respellStrict(root: JsonSchema): JsonSchema {
  const split = mapNodes(root, (node) => (node.enum ? splitTypes(node) : flattenUnion(withoutEmptyRequired(node))));
  return mapNodes(split, (node) => withEnumOf(node, (choice) => withoutEscapes(`${choice}`) === `${choice}`));
}
