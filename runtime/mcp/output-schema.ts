// A client throws on a result that breaks `outputSchema`. The model would then repeat an action that has happened.
import { findMismatches } from "../decode/conforms.js";
import type { ToolIssue } from "../errors/tool-error.js";
import type { Json, JsonSchema } from "../json/schema.js";
import { allNodes, typesOf } from "../json/schema-queries.js";
import { copyJson } from "../json/values.js";
import { reachedFrom } from "../providers/lowering/recursion.js";
import type { AnyTool } from "../tools/types.js";

const UNLIMITED = { size: Infinity, depth: Infinity };

/** A schema that allows anything would only oblige us to send each result twice. */
export function outputSchemaOf({ returns = {} }: AnyTool): JsonSchema | undefined {
  return returns.type || returns.anyOf || returns.$ref || returns.enum ? allowingCycles(returns) : undefined;
}

export const fitsText = (schema: JsonSchema): boolean => findBreaches(schema, "").length === 0;

/** Where types refer back to each other, a linked record may be sent as the text "[Circular]". */
function allowingCycles(returns: JsonSchema): JsonSchema {
  const isRecursive = (definition: JsonSchema): boolean => reachedFrom([definition], returns).has(definition);
  if (!Object.values(returns.$defs ?? {}).some(isRecursive)) return returns;
  const schema = copyJson(returns);
  for (const node of allNodes(schema).slice(1)) {
    const types = typesOf(node);
    if (types.includes("object") || types.includes("array")) node.type = [...new Set([...types, "string" as const])];
  }
  return schema;
}

/** Clients check `uri` by RFC 3986, which the `href` of an ordinary URL such as `?ids[]=1` breaks. */
export function dropUriFormats(schema: JsonSchema): void {
  for (const node of allNodes(schema)) if (node.format === "uri") delete node.format;
}

/** The decoder takes a long number for a rounded one, but a result's numbers are what they are. */
const clamp = (_key: string, value: unknown): unknown =>
  typeof value === "number" ? Math.sign(value) * Math.min(Math.abs(value), Number.MAX_SAFE_INTEGER) : value;

/** What any client would refuse in a result. To them objects are open, and they differ on formats. */
export function findBreaches(outputSchema: JsonSchema, result: Json): ToolIssue[] {
  const schema = copyJson(outputSchema);
  for (const node of allNodes(schema)) {
    if (node.properties) node.additionalProperties ??= true;
    delete node.format;
    delete node.contentEncoding;
  }
  const check = (value: unknown): ToolIssue[] => findMismatches(schema, value, UNLIMITED);
  return check(result).length > 0 ? check(JSON.parse(JSON.stringify(result, clamp))) : [];
}
