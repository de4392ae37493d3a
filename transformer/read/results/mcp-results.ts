// A handler written for an MCP SDK returns the protocol's own result. As a tool's value it would be sent as JSON text,
// and a failure in it would pass for a success.
import { RESULT_KEY } from "../../../runtime/mcp/types.js";
import { alternativesOf, type ObjectShape, type Shape } from "../../shape.js";

const BLOCK_TYPES = new Set<unknown>(["text", "image", "audio", "resource", "resource_link"]);
const BLOCK_KEYS = ["text", "mimeType", "resource", "uri"];

function shapesAt({ properties }: ObjectShape, key: string): Shape[] {
  const property = properties.find(({ name }) => name === key);
  return property ? alternativesOf(property.shape) : [];
}

const choicesAt = (object: ObjectShape, key: string): unknown[] =>
  shapesAt(object, key).flatMap((shape) => (shape.kind === "choice" ? shape.choices.map(({ value }) => value) : []));

/** Inference widens `type: "text"` to a string, which then has no choices to go by. */
const isBlock = (shape: Shape): boolean =>
  shape.kind === "object" &&
  shapesAt(shape, "type").length > 0 &&
  choicesAt(shape, "type").every((type) => BLOCK_TYPES.has(type)) &&
  BLOCK_KEYS.some((key) => shapesAt(shape, key).length > 0);

function holdsBlocks(shape: Shape): boolean {
  const items = shape.kind === "array" ? [shape.item] : shape.kind === "tuple" ? shape.elements : [];
  return items.length > 0 && items.flatMap(alternativesOf).every(isBlock);
}

function isMcpResult(shape: Shape): boolean {
  if (shape.kind !== "object") return false;
  if (choicesAt(shape, "resultType").includes("input_required")) return true;
  if (!shape.properties.every(({ name }) => RESULT_KEY.test(name))) return false;
  const content = shapesAt(shape, "content");
  const isFlaggedList = shapesAt(shape, "isError").length > 0 && content.some(({ kind }) => kind === "array");
  return isFlaggedList || content.some(holdsBlocks);
}

export const mayBeMcpResult = (shape: Shape | undefined): boolean => !!shape && alternativesOf(shape).some(isMcpResult);
