// A handler written for an MCP SDK returns the protocol's own result, `{ content, structuredContent?, isError?, _meta? }`.
import { RESULT_KEY } from "../../../runtime/results/blocks.js";
import { problems } from "../../diagnostics/catalogue.js";
import {
  ANY_SHAPE,
  alternativesOf,
  annotate,
  invalid,
  type ObjectShape,
  type ResultShape,
  type Shape,
  unionOf,
} from "../../shape.js";

const BLOCK_TYPES = new Set<unknown>(["text", "image", "audio", "resource", "resource_link"]);
const BLOCK_KEYS = ["text", "mimeType", "resource", "uri"];
/** Any other key would be lost from a block, so a type that has one is ordinary data. */
const PROTOCOL_KEY = /^(type|text|data|mimeType|resource|uri|name|title|description|size|icons|annotations|_meta)$/;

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
  BLOCK_KEYS.some((key) => shapesAt(shape, key).length > 0) &&
  shape.properties.every(({ name }) => PROTOCOL_KEY.test(name));

function holdsBlocks(shape: Shape): boolean {
  const items = shape.kind === "array" ? [shape.item] : shape.kind === "tuple" ? shape.elements : [];
  return items.length > 0 && items.flatMap(alternativesOf).every(isBlock);
}

/** The SDK's `inputRequired(…)`. */
const isQuestion = (shape: Shape): boolean =>
  shape.kind === "object" && choicesAt(shape, "resultType").includes("input_required");

function isMcpResult(shape: Shape): boolean {
  if (shape.kind !== "object") return false;
  if (isQuestion(shape)) return true;
  if (!shape.properties.every(({ name }) => RESULT_KEY.test(name))) return false;
  const content = shapesAt(shape, "content");
  const hasMore = ["isError", "structuredContent"].some((key) => shapesAt(shape, key).length > 0);
  return (hasMore && content.some(({ kind }) => kind === "array" || kind === "tuple")) || content.some(holdsBlocks);
}

export const mayBeMcpResult = (shape: Shape | undefined): boolean => !!shape && alternativesOf(shape).some(isMcpResult);

/** An MCP result's parts that have types of their own. */
export interface McpParts {
  hasData: boolean;
  meta: ResultShape | undefined;
}

/** One property of each result, as a result of its own. A branch that lacks it is inferred to have `undefined` there. */
function partAt(result: ResultShape, objects: ObjectShape[], key: string): ResultShape | undefined {
  const found = objects.flatMap(({ properties }) => properties.filter(({ name }) => name === key));
  const shapes = [...new Set(found.map(({ shape }) => shape))].filter((shape) => alternativesOf(shape).length > 0);
  if (shapes.length === 0) return undefined;
  const { problem, place } = (!result.isStated && found.find(({ unstated }) => unstated)?.unstated) || {};
  return { ...result, shape: unionOf(shapes), flaw: problem && place && { problem, place } };
}

/** Where a function returns an MCP result, what counts as its own result is the `structuredContent`. */
export function readMcpResult(result: ResultShape): (ResultShape & { mcp?: McpParts }) | undefined {
  if (!result.shape || !mayBeMcpResult(result.shape)) return undefined;
  const alternatives = alternativesOf(result.shape);
  const objects = alternatives.filter((each): each is ObjectShape => isMcpResult(each) && !isQuestion(each));
  if (objects.length < alternatives.length) return { ...result, shape: invalid(problems.mcpResult()) };
  const data = partAt(result, objects, "structuredContent");
  const description = result.shape.kind === "annotated" ? result.shape.description : undefined;
  return {
    ...result,
    shape: data?.shape ? annotate(data.shape, { description, tags: [] }) : ANY_SHAPE,
    flaw: result.flaw ?? data?.flaw,
    mcp: { hasData: !!data, meta: partAt(result, objects, "_meta") },
  };
}
