// The SDK keeps a tool's output as JSON, for the user interface and the history. What the model gets is made from that,
// perhaps much later and in another process.
import type { CallSettings } from "../call/types.js";
import type { CompiledResult } from "../compiled/format.js";
import { decodeInput } from "../decode/arguments.js";
import { findMismatches } from "../decode/conforms.js";
import { prepare } from "../decode/prepare.js";
import type { Json, JsonSchema } from "../json/schema.js";
import { isObject } from "../json/values.js";
import { type Answer, convertedAnswer, textAnswer } from "../results/answer.js";
import { image, isImage, type ToolImage } from "../results/image.js";
import { isVoid, type Sender, toJson } from "../results/serialise.js";
import { toJsonText } from "../results/text.js";
import type { Core } from "../tools/brands.js";
import type { ModelOutput } from "./ai-sdk-types.js";

/** Marks a picture in an output. */
const IMAGE_KEY = "toolsig:image";

const UNLIMITED = { size: Infinity, depth: Infinity };

/** The model's limit on length does not apply yet. A picture notes `isVersion6`, since that needs another part for it. */
export function toOutput(value: unknown, type: CompiledResult | undefined, sender: Sender, isVersion6: boolean): Json {
  if (!isImage(value) || isVoid(type)) return toJson(value, type, sender);
  return { [IMAGE_KEY]: value.data, mediaType: value.mediaType, ...(isVersion6 && { isVersion6 }) };
}

export const outputSchemaOf = ({ result, tool }: Core): JsonSchema =>
  isVoid(result) ? { type: "null" } : ((result ?? tool).returns ?? {});

/** Other data may use the key too, so it counts only if it holds a picture. */
function storedImage(output: unknown): ToolImage | undefined {
  const data = isObject(output) && output[IMAGE_KEY];
  try {
    return typeof data === "string" ? image(data) : undefined;
  } catch {
    return undefined;
  }
}

/** Gives a stored output its dates, maps and the like again. Throws if it does not fit the type. */
function revive(output: unknown, { returns = {}, returnNotes }: CompiledResult = {}): unknown {
  const settings = { limits: UNLIMITED, unknownKeys: "drop" } as const;
  return storedImage(output) ?? decodeInput(prepare(returns, returnNotes, []), output, false, "declared", settings);
}

/** A stream that was stopped leaves its last preliminary value in the history, and the SDK does not say so. */
function isPreliminary(output: unknown, { yields, result }: Core): boolean {
  const fits = (type: CompiledResult | undefined): boolean =>
    findMismatches(type?.returns ?? {}, output, UNLIMITED).length === 0;
  return !!yields && yields !== result && fits(yields) && !fits(result);
}

/** What the model is told of an output when the function's own value is gone. */
export function answerFor(output: unknown, core: Core, settings: CallSettings): Answer | Promise<Answer> {
  if (isPreliminary(output, core))
    return textAnswer("The call was stopped. Whether it took effect is unknown.", settings);
  const { toModel } = core;
  if (toModel) {
    // Reviving is made part of `toModel`, so that a failure of either is reported and sends nothing of the output.
    const convert = (stored: unknown): unknown => toModel.convert(revive(stored, core.result));
    const reviving: Core = Object.create(core, { toModel: { value: { ...toModel, convert } } });
    return convertedAnswer(output, { core: reviving, call: { name: core.name }, settings });
  }
  const picture = storedImage(output);
  if (picture) return { ...textAnswer("", settings), image: picture };
  return textAnswer(typeof output === "string" ? output : toJsonText(output ?? null), settings);
}

export function toModelOutput({ text, image }: Answer, isVersion6: boolean): ModelOutput {
  if (!image) return { type: "text", value: text };
  const { mediaType, data } = image;
  const part = isVersion6
    ? { type: "image-data", mediaType, data }
    : { type: "file", mediaType, data: { type: "data", data } };
  return { type: "content", value: [part] };
}

/** The SDK gives `toModelOutput` an object that holds the output. Mastra gives it the output itself. */
export const isSdkResult = (given: unknown): boolean =>
  isObject(given) &&
  "output" in given &&
  ("toolCallId" in given || Object.keys(given).every((key) => /^(in|out)put$/.test(key)));
