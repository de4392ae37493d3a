import type { Json } from "../json/schema.js";
import { copyJson, isObject, type PlainObject } from "../json/values.js";
import { CONTENT, isContent } from "./answer.js";
import type { ContentBlock, ToolContent } from "./blocks.js";
import { base64Of, imageBlock, isBase64, isImage, type ToolImage } from "./image.js";
import { partsAnswer, partsText } from "./parts.js";
import type { Sender } from "./serialise.js";
import { wellFormed } from "./text.js";

/** For each type of block, the strings that it needs, and then the other fields that it may have. */
const FIELDS: Record<string, [needed: string[], optional?: string[]]> = {
  text: [["text"]],
  image: [["data", "mimeType"]],
  audio: [["data", "mimeType"]],
  resource: [[]],
  resource_link: [
    ["uri", "name"],
    ["title", "description", "mimeType", "size", "icons"],
  ],
};

function readString(key: string, value: unknown): string {
  const fail = (expected: string): TypeError =>
    new TypeError(`content() was given a part whose "${key}" is not ${expected}.`);
  if (typeof value !== "string") throw fail("a string");
  if (key !== "data" && key !== "blob") return wellFormed(value);
  // Some servers break their base64 into lines, or leave out its padding.
  const unpadded = base64Of(value);
  const base64 = unpadded.padEnd(Math.ceil(unpadded.length / 4) * 4, "=");
  if (!isBase64(base64)) throw fail("base64");
  return base64;
}

/** Copies only the protocol's fields, so that a record that was spread into a block shows no others. */
function pickFields(source: PlainObject, needed: string[], optional: string[]): PlainObject {
  const present = [...optional, "_meta"].filter((key) => source[key] !== undefined && source[key] !== null);
  return Object.fromEntries([
    ...needed.map((key) => [key, readString(key, source[key])]),
    ...present.map((key) => [key, copyJson(source[key])]),
  ]);
}

function toBlock(part: unknown): ContentBlock {
  if (typeof part === "string") return { type: "text", text: wellFormed(part) };
  if (isImage(part)) return imageBlock(part);
  const fields = isObject(part) && Object.hasOwn(FIELDS, part.type as string) && FIELDS[part.type as string];
  if (!fields) throw new TypeError("content() takes strings, image()s, and MCP's content blocks.");
  const [needed, optional = []] = fields;
  const block = pickFields(part, ["type", ...needed], [...optional, "annotations"]);
  if (part.type === "resource") {
    const resource = Object(part.resource);
    block.resource = pickFields(resource, ["uri", resource.blob === undefined ? "text" : "blob"], ["mimeType"]);
  }
  return block as unknown as ContentBlock;
}

/**
 * Makes a tool's whole result from several parts. Each provider gets the parts that it can show, and a note for the rest.
 * @example const chart = tool(async () => content("Sales by month", image(await drawChart())));
 */
export function content(...parts: (string | ToolImage | ContentBlock)[]): ToolContent {
  return contentOf(parts);
}

/** The same for parts that come from elsewhere, which may be too many to spread or have data beside them. */
export function contentOf(given: readonly unknown[], structuredContent?: Json): ToolContent {
  const parts = given.map(toBlock);
  const made = {
    [CONTENT]: (sender: Pick<Sender, "limits">) => partsAnswer(parts, sender),
    parts,
    ...(structuredContent !== undefined && { structuredContent }),
    toJSON: () => structuredContent ?? partsText(parts),
  };
  return made;
}

/** The parts of a result that `content()` or `image()` made. */
export const contentPartsOf = (value: unknown): readonly ContentBlock[] | undefined =>
  isContent(value) ? value.parts : isImage(value) ? [imageBlock(value)] : undefined;
