// The SDK keeps a tool's output as JSON, for the user interface and the history. What the model gets is made from that,
// perhaps much later and in another process.

import { senderOf } from "../../call/report.js";
import type { CallSettings } from "../../call/types.js";
import type { CompiledResult } from "../../compiled/format.js";
import { findMismatches } from "../../decode/conforms.js";
import { resolveLimits, UNLIMITED } from "../../errors/limits.js";
import type { Json, JsonSchema } from "../../json/schema.js";
import { isObject, isRecord, sameJson } from "../../json/values.js";
import { type Answer, convertedAnswer, textAnswer, toAnswer, wholeOf } from "../../results/answer.js";
import type { ToolContent } from "../../results/blocks.js";
import { contentOf, contentPartsOf } from "../../results/content.js";
import { image, isImage, type ToolImage } from "../../results/image.js";
import { partsWithinLength, shownBlocks } from "../../results/parts.js";
import { isVoid, type Sender, toJson, UNTYPED_RESULT } from "../../results/serialise.js";
import type { ToolCore } from "../../tools/types.js";
import { revive } from "./revive.js";
import type { ModelOutput } from "./types.js";

/** These mark an output that `image()` or `content()` made. */
const IMAGE_KEY = "toolsig:image";
const CONTENT_KEY = "toolsig:content";

/**
 * The output that the SDK stores, which is not yet cut to the model's limit on length.
 * Version 6 needs another kind of part for a picture, so one that it stores is marked `isVersion6`.
 */
export function toOutput(value: unknown, type: CompiledResult, sender: Sender, isVersion6: boolean): Json {
  const given = contentPartsOf(value, type);
  if (!given || isVoid(type)) return toJson(value, type, sender);
  const version = isVersion6 ? { isVersion6 } : undefined;
  if (isImage(value)) return { [IMAGE_KEY]: value.data, mediaType: value.mediaType, ...version };
  const { size, resultLength } = resolveLimits(sender.limits);
  const parts: unknown = partsWithinLength(given, Math.max(size, resultLength));
  // A user interface or a program reads the data that came beside the parts.
  const data = wholeOf(value, type)?.structuredContent;
  return { ...(isRecord(data) && data), [CONTENT_KEY]: parts as Json, ...version };
}

export const storedSchemaOf = ({ result }: ToolCore): JsonSchema =>
  isVoid(result) ? { type: "null" } : (result.returns ?? {});

/**
 * Starts a streaming call. The SDK iterates over what this gives, and takes the last value for the result.
 * It is the promise of that result too, for hosts that only await `execute`, as Cloudflare's code mode does.
 */
export function withPreliminaries(start: (onOutput: (output: Json) => void) => Promise<Json>): Promise<Json> {
  let listener: ReadableStreamDefaultController<Json> | undefined;
  const result = start((output) => listener?.enqueue(output));

  async function* outputs(): AsyncGenerator<Json> {
    const reader = new ReadableStream<Json>({
      start(controller) {
        listener = controller;
        const close = (): void => controller.close();
        result.then(close, close);
      },
    }).getReader();
    let last: Json | undefined;
    try {
      for (let next = await reader.read(); !next.done; next = await reader.read()) {
        last = next.value;
        yield last;
      }
    } finally {
      listener = undefined;
    }
    const final = await result;
    if (!sameJson(final, last)) yield final;
  }
  return Object.assign(result, { [Symbol.asyncIterator]: outputs });
}

/** Other data may use these keys too, so they count only if they hold a picture or parts. */
function storedParts(output: unknown): ToolImage | ToolContent | undefined {
  const { [IMAGE_KEY]: data, [CONTENT_KEY]: parts } = Object(output);
  try {
    return typeof data === "string" ? image(data) : Array.isArray(parts) ? contentOf(parts) : undefined;
  } catch {
    return undefined;
  }
}

/** A stream that was stopped leaves its last preliminary value in the history, and the SDK does not say so. */
function isPreliminary(output: unknown, { yields, result }: ToolCore): boolean {
  const fits = (type: CompiledResult | undefined): boolean =>
    findMismatches(type?.returns ?? {}, output, UNLIMITED).length === 0;
  return !!yields && yields !== result && fits(yields) && !fits(result);
}

/** What the model is told of an output when the function's own value is gone. */
export function answerFor(output: unknown, core: ToolCore, settings: CallSettings): Answer | Promise<Answer> {
  if (isPreliminary(output, core))
    return textAnswer("The call was stopped. Whether it took effect is unknown.", settings);
  const sender = senderOf(core.schema, settings);
  if (core.toModel)
    return convertedAnswer(() => storedParts(output) ?? revive(output, core.result), core.toModel, sender);
  return toAnswer(storedParts(output) ?? output, UNTYPED_RESULT, sender);
}

/**
 * Applications read results back from the history, where the SDK's own tools leave JSON. A result stays text under Mastra,
 * which would sort its keys, or if it holds a `$ref` key, which Gemini takes for a reference to media.
 */
export function toModelOutput(answer: Answer, isVersion6: boolean, isForSdk: boolean): ModelOutput {
  if (isForSdk && answer.isJson && !answer.text.includes('"$ref":'))
    return { type: "json", value: JSON.parse(answer.text) };
  const value = shownBlocks(answer, ({ mediaType, data }) =>
    isVersion6 ? { type: "image-data", mediaType, data } : { type: "file", mediaType, data: { type: "data", data } },
  );
  return typeof value === "string" ? { type: "text", value } : { type: "content", value };
}

/** The SDK gives `toModelOutput` an object that holds the output. Mastra gives it the output itself. */
export const isSdkResult = (given: unknown): boolean =>
  isObject(given) &&
  "output" in given &&
  ("toolCallId" in given || Object.keys(given).every((key) => /^(in|out)put$/.test(key)));
