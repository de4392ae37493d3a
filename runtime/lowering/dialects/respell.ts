// Other ways to write a lowered schema, for the same values.
import type { Json, JsonSchema } from "../../json/schema.js";
import { mapNodes } from "../../json/schema-queries.js";
import { remarkedWith, splitTypes } from "../edits.js";

/** Groq refuses `required: []` where there are no properties: https://github.com/livekit/agents/pull/5082 */
function withoutEmptyRequired(node: JsonSchema): JsonSchema {
  if (node.required?.length === 0) delete node.required;
  return node;
}

/** Moves an enum into the description, unless `isAllowed` holds for each choice. */
export function withEnumOf(node: JsonSchema, isAllowed: (choice: Json) => boolean): JsonSchema {
  if (node.enum?.every(isAllowed) ?? true) return node;
  const { enum: choices, ...others } = node;
  return remarkedWith(others, [["enum", choices]]);
}

/** Lifts the branches of a branch that is nothing but a union, since Anthropic counts each union. */
function flattenUnion(node: JsonSchema): JsonSchema {
  const anyOf = node.anyOf?.flatMap((branch) => (Object.keys(branch).length === 1 && branch.anyOf) || branch);
  return anyOf ? { ...node, anyOf } : node;
}

export const withoutTypeLists = (root: JsonSchema): JsonSchema =>
  mapNodes(root, (node) => flattenUnion(splitTypes(node)));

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
