// Other ways to write a lowered schema. The values stay the same, so these need no way back.
import type { Json, JsonSchema, JsonType } from "../../json/schema.js";
import { resolve, typeOfValue } from "../../json/schema-queries.js";
import { isRecord } from "../../json/values.js";
import { remarkedWith } from "./edits.js";

type Edit = (node: JsonSchema) => JsonSchema;

export const mapValues = (nodes: Record<string, JsonSchema>, edit: Edit): Record<string, JsonSchema> =>
  Object.fromEntries(Object.entries(nodes).map(([name, node]) => [name, edit(node)]));

/** A copy of a schema in which each node has been through `edit`, children first. */
export function mapNodes(schema: JsonSchema, edit: Edit): JsonSchema {
  const map: Edit = (child) => mapNodes(child, edit);
  const node = { ...schema };
  for (const key of ["properties", "$defs"] as const) if (node[key]) node[key] = mapValues(node[key], map);
  for (const key of ["anyOf", "prefixItems"] as const) if (node[key]) node[key] = node[key].map(map);
  for (const key of ["items", "propertyNames"] as const) if (node[key]) node[key] = map(node[key]);
  if (isRecord(node.additionalProperties)) node.additionalProperties = map(node.additionalProperties);
  return edit(node);
}

/** Writes each definition where it is used. None may be recursive. */
export function withoutRefs({ $defs = {}, ...root }: JsonSchema): JsonSchema {
  const expand: Edit = ({ $ref, ...siblings }) =>
    $ref ? { ...mapNodes(resolve($ref, { $defs }), expand), ...siblings } : siblings;
  return mapNodes(root, expand);
}

/** Groq refuses `required: []` where there are no properties: https://github.com/livekit/agents/pull/5082 */
export function withoutEmptyRequired(node: JsonSchema): JsonSchema {
  const { required, ...others } = node;
  return required?.length === 0 ? others : node;
}

/** Moves an enum into the description, unless `isAllowed` holds for each choice. */
export function withEnumOf(node: JsonSchema, isAllowed: (choice: Json) => boolean): JsonSchema {
  const { enum: choices = [], ...others } = node;
  return choices.every(isAllowed) ? node : remarkedWith(others, [["enum", choices]]);
}

/** The type of value that a keyword says something about, where there is just one. */
function subjectOf(keyword: string): JsonType | undefined {
  if (/items$/i.test(keyword)) return "array";
  if (/propert|required/i.test(keyword)) return "object";
  if (/imum$|multipleOf/.test(keyword)) return "number";
  return /Length$|pattern|format/.test(keyword) ? "string" : undefined;
}

/** Turns a list of types into an `anyOf` with a branch for each, which gets its own keywords and choices. */
export function splitTypes(node: JsonSchema): JsonSchema {
  const { type: types, enum: choices, ...others } = node;
  if (!Array.isArray(types)) return node;
  const keywordsOf = (subject: JsonType | undefined): JsonSchema =>
    Object.fromEntries(Object.entries(others).filter(([keyword]) => subjectOf(keyword) === subject));
  const anyOf = types.flatMap((type): JsonSchema[] => {
    const subject = type === "integer" ? "number" : type;
    const own = choices?.filter((choice) => typeOfValue(choice) === subject);
    return own?.length === 0 ? [] : [{ type, ...(own && type !== "null" && { enum: own }), ...keywordsOf(subject) }];
  });
  return { ...(anyOf.length === 1 ? anyOf[0] : { anyOf }), ...keywordsOf(undefined) };
}

/** Lifts the branches of a branch that is nothing but a union, since Anthropic counts each union. */
export function flattenUnion(node: JsonSchema): JsonSchema {
  const anyOf = node.anyOf?.flatMap((branch) => (Object.keys(branch).length === 1 && branch.anyOf) || branch);
  return anyOf ? { ...node, anyOf } : node;
}
