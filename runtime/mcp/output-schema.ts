// A client throws on a result that breaks `outputSchema`. The model would then repeat an action that has happened.

import type { AnyTool } from "../call/any-tool.js";
import { mismatchesWith } from "../decode/conforms.js";
import { prepare } from "../decode/prepare.js";
import type { Node } from "../decode/types.js";
import { UNLIMITED } from "../errors/limits.js";
import type { ToolIssue } from "../errors/tool-error.js";
import { entryOf } from "../json/maps.js";
import type { Json, JsonSchema } from "../json/schema.js";
import { allNodes, reachedFrom, typesOf } from "../json/schema-queries.js";
import { copyJson } from "../json/values.js";
import { coreOf } from "../tools/brands.js";
import { loosened } from "./loose-output.js";

/** A deep copy of a schema, with each of its nodes changed by `edit`. The root has the index 0. */
export function editedCopy(schema: JsonSchema, edit: (node: JsonSchema, index: number) => void): JsonSchema {
  const copy = copyJson(schema);
  allNodes(copy).forEach(edit);
  return copy;
}

// Each call needs these, and making them takes longer than the rest of it.
const exactSchemas = new WeakMap<AnyTool, JsonSchema | undefined>();
const looseSchemas = new WeakMap<JsonSchema, JsonSchema>();
const clientViews = new WeakMap<JsonSchema, Node>();

/** `returns` is the option of that name. */
export function outputSchemaOf(tool: AnyTool, returns: boolean | undefined): JsonSchema | undefined {
  // A preview would not fit the schema.
  const exact = returns !== false && !coreOf(tool).pager && entryOf(exactSchemas, tool, makeExactSchema);
  if (!exact) return undefined;
  return returns ? exact : entryOf(looseSchemas, tool.returns as JsonSchema, loosened);
}

function makeExactSchema({ returns = {} }: AnyTool): JsonSchema | undefined {
  // A schema that allows anything would only oblige us to send each result twice.
  if (!(returns.type || returns.anyOf || returns.$ref || returns.enum)) return undefined;
  const isRecursive = (definition: JsonSchema): boolean => reachedFrom([definition], returns).has(definition);
  if (!Object.values(returns.$defs ?? {}).some(isRecursive)) return returns;
  // Where types refer back to each other, a linked record may be sent as the text "[Circular]".
  return editedCopy(returns, (node, index) => {
    const types = typesOf(node);
    const isContainer = types.includes("object") || types.includes("array");
    if (isContainer && index > 0) node.type = [...new Set([...types, "string" as const])];
  });
}

/** The decoder takes a long number for a rounded one, but a result's numbers are what they are. */
const clamp = (_key: string, value: unknown): unknown =>
  typeof value === "number" ? Math.sign(value) * Math.min(Math.abs(value), Number.MAX_SAFE_INTEGER) : value;

/** To a client objects are open, and clients differ on formats. */
function asClientsRead(node: JsonSchema): void {
  if (node.properties) node.additionalProperties ??= true;
  delete node.format;
  delete node.contentEncoding;
}

/** What any client would refuse in a result. */
export function findBreaches(outputSchema: JsonSchema, result: Json): ToolIssue[] {
  const node = entryOf(clientViews, outputSchema, () => prepare(editedCopy(outputSchema, asClientsRead)));
  const check = (value: unknown): ToolIssue[] => mismatchesWith(node, value, UNLIMITED);
  return check(result).length > 0 ? check(JSON.parse(JSON.stringify(result, clamp))) : [];
}
