import { resolveLimits } from "../errors/limits.js";
import { ToolError } from "../errors/tool-error.js";
import type { Json } from "../json/schema.js";
import { copyJson, isObject, isRecord, type PlainObject, sameJson } from "../json/values.js";
import { parseStrict } from "../parse/strict-json.js";
import { type Answer, CONTENT, jsonAnswer, textAnswer, wholeOf } from "./answer.js";
import type { ContentBlock, ToolContent } from "./blocks.js";
import { base64Of, imageBlock, isBase64, isImage, type ToolImage } from "./image.js";
import { partsAnswer, partsText, partsWithinLength } from "./parts.js";
import { type Sender, type SentType, serialise } from "./serialise.js";
import { toJsonText, wellFormed } from "./text.js";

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

/** A block may say that it is only for the user. */
function isForModel({ annotations }: ContentBlock): boolean {
  const { audience } = Object(annotations);
  return !Array.isArray(audience) || audience.length === 0 || audience.includes("assistant");
}

/** Whether a text says just what a value does. */
const spells = (part: ContentBlock, value: unknown): boolean =>
  part.type === "text" && (part.text === value || sameJson(parseStrict(part.text), value));

/** Servers put a value that is no object under one key, and send its text beside that: whole, or an item in each block. */
function spellsWrapped(parts: readonly ContentBlock[], data: Json): boolean {
  const [held, ...others] = isRecord(data) ? Object.entries(data) : [];
  if (!held || others.length > 0 || !/^(result|content|text)$/.test(held[0])) return false;
  const items = Array.isArray(held[1]) && held[1].length > 0 ? held[1] : [held[1]];
  return parts.some((part) => spells(part, held[1])) || items.every((item, at) => parts[at] && spells(parts[at], item));
}

/** What a model is shown: the parts that are meant for it, and then the data, unless they say all of it. Nothing comes twice. */
function forModel({ parts: all, structuredContent: data }: ToolContent): { parts: ContentBlock[]; data?: Json } {
  const parts = all.filter(isForModel);
  if (data === undefined)
    return { parts: parts.length > 0 || all.length === 0 ? parts : [toBlock("[The result is only for the user]")] };
  return spellsWrapped(parts, data) ? { parts } : { parts: parts.filter((part) => !spells(part, data)), data };
}

const ANY_DATA = { resultTypes: [{}] };

function answerFor(whole: ToolContent, sender: Sender): Answer {
  const { parts, data } = forModel(whole);
  if (data === undefined) return partsAnswer(parts, sender);
  // The data is shortened to fit beside the text, so that it stays valid JSON.
  const { resultLength } = resolveLimits(sender.limits);
  const room =
    parts.length > 0 ? Math.max(resultLength - partsText(parts).length - 1, resultLength >> 1) : resultLength;
  const limited = { limits: { resultLength: room } };
  const written =
    typeof data === "string"
      ? textAnswer(data, limited)
      : serialise(data, ANY_DATA, Infinity, sender, (cut) => jsonAnswer(cut, limited));
  if (parts.length === 0) return written;
  // Each has its share of the limit, and its own note of what is missing.
  const beside = partsWithinLength(parts, resultLength - Math.min(written.text.length, room));
  const answer = partsAnswer([...beside, toBlock(written.text)], { limits: { resultLength: Infinity } });
  return { ...answer, isCutOff: beside !== parts || written.isCutOff };
}

/** The same for parts that come from elsewhere, which may be too many to spread or have data beside them. */
export function contentOf(given: readonly unknown[], structuredContent?: Json, _meta?: PlainObject): ToolContent {
  const made: ToolContent & { [CONTENT](sender: Sender): Answer } = {
    [CONTENT]: (sender) => answerFor(made, sender),
    parts: given.map(toBlock),
    ...(structuredContent !== undefined && { structuredContent }),
    ...(_meta && { _meta }),
    toJSON: () => structuredContent ?? partsText(forModel(made).parts),
  };
  return made;
}

/** The parts that a model is shown of what `content()`, `image()` or an MCP server gave. Data alone has none. */
export function contentPartsOf(value: unknown, type?: SentType): readonly ContentBlock[] | undefined {
  const whole = wholeOf(value, type);
  if (!whole) return isImage(value) ? [imageBlock(value)] : undefined;
  const { parts, data } = forModel(whole);
  if (data === undefined) return parts;
  return parts.length > 0 ? [...parts, toBlock(toJsonText(data))] : undefined;
}

/** The error that a model reads for a result which says that it failed. */
export function errorOf(whole: ToolContent): ToolError {
  const parts = contentPartsOf(whole);
  return new ToolError((parts ? partsText(parts) : toJsonText(whole.structuredContent)) || "The tool failed.");
}
