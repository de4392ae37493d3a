// The last step of a call that a model made: its value or its error becomes what the model is told.
import { resolveLimits } from "../errors/limits.js";
import { ToolError } from "../errors/tool-error.js";
import type { Json } from "../json/schema.js";
import type { ContentBlock, ToolContent } from "./blocks.js";
import type { Cut } from "./cut.js";
import { imageBlock, isBranded, isImage } from "./image.js";
import { isVoid, reportTooLong, type Sender, type SentType, serialise } from "./serialise.js";
import { writeWithin } from "./shorten.js";
import { toJsonText, wellFormed, withinLength } from "./text.js";

/** What a model is told about one call. Each adapter puts it in its own kind of message. */
export interface Answer {
  readonly failed: boolean;
  /** Never blank, and never longer than the limit and a note. */
  readonly text: string;
  /** Whether `text` is the result's whole JSON, rather than plain text or shortened JSON with a note. */
  readonly isJson: boolean;
  /** Whether `text` is blank text that was put in quotes. */
  readonly isQuoted?: boolean;
  readonly isCutOff?: boolean;
  /** Whether `text` is a preview from `toolsig/paged`. */
  readonly isPreview?: boolean;
  /** Where JSON was cut off, the shorter value that `text` starts with. */
  readonly shortened?: Json | undefined;
  /** The parts of a result that `content()` or `image()` made. `text` then stands for them where only text is taken. */
  readonly parts?: readonly ContentBlock[] | undefined;
  /** For each part, the text that stands for it, and its bytes. Those are shown instead if they are a picture. */
  readonly forms?: readonly { text: string; base64: string | undefined }[];
  readonly error?: ToolError;
}

/** Under this key, what `content()` makes has a method that gives its answer. */
export const CONTENT: unique symbol = /* @__PURE__ */ Symbol.for("toolsig.content");

export const isContent = (value: unknown): value is ToolContent & { [CONTENT](sender: Sender): Answer } =>
  isBranded(value, CONTENT);

/** Data or an error from an MCP server has this method, hidden, which gives the whole result that it was part of. */
export const WHOLE: unique symbol = /* @__PURE__ */ Symbol.for("toolsig.whole");

/** The result of several parts that a value is, or stands for. `type` is that of the tool that gave the value. */
export function wholeOf(
  value: unknown,
  type?: SentType,
): (ToolContent & { [CONTENT](sender: Sender): Answer }) | undefined {
  const whole = isBranded(value, WHOLE) ? Object(value)[WHOLE](type) : value;
  return isContent(whole) ? whole : undefined;
}

/** How far past the limit a result is gathered, so that a low limit still leaves each field a fair share. */
const MARGIN = 1_000_000;

/** An answer of plain text. Providers refuse blank content, so blank text goes in quotes. */
export function textAnswer(given: string, { limits }: Pick<Sender, "limits">): Answer {
  const isBlank = !/\S/.test(given);
  const whole = isBlank ? toJsonText(given) : given;
  const text = withinLength(whole, resolveLimits(limits).resultLength);
  return { failed: false, text: wellFormed(text), isJson: false, isQuoted: isBlank, isCutOff: text !== whole };
}

/** An answer of a value that has been cut to its type. */
export function jsonAnswer(cut: Cut, { limits }: Pick<Sender, "limits">): Answer {
  const { text, shortened } = writeWithin(cut, resolveLimits(limits).resultLength);
  return { failed: false, text, isJson: shortened === undefined, isCutOff: shortened !== undefined, shortened };
}

function answerOf(value: unknown, type: SentType, sender: Sender): Answer {
  if (!isVoid(type)) {
    if (typeof value === "string") return textAnswer(value, sender);
    const whole = wholeOf(value, type);
    if (whole) return whole[CONTENT](sender);
    if (isImage(value)) {
      const text = `${value.toJSON()}`;
      return { ...textAnswer(text, sender), parts: [imageBlock(value)], forms: [{ text, base64: value.data }] };
    }
  }
  const { resultLength } = resolveLimits(sender.limits);
  return serialise(value, type, resultLength + MARGIN, sender, (cut) => jsonAnswer(cut, sender));
}

export function toAnswer(value: unknown, type: SentType, sender: Sender): Answer {
  const answer = answerOf(value, type, sender);
  if (answer.isCutOff) reportTooLong(sender);
  return answer;
}

/** A tool's `toModel` option, with what its value is cut to. */
export interface Conversion {
  convert(value: unknown): unknown;
  result: SentType;
}

/** Sends what `toModel` makes of a value. If that or `getValue` fails, nothing of the value is sent. */
export async function convertedAnswer(getValue: () => unknown, toModel: Conversion, sender: Sender): Promise<Answer> {
  try {
    return toAnswer(await toModel.convert(getValue()), toModel.result, sender);
  } catch (error) {
    sender.report(error);
    // The action has happened, so a failure would only make the model repeat it.
    return textAnswer("The tool ran to its end, but its result cannot be shown.", sender);
  }
}

/** Shows the model a `ToolError`. Any other exception goes to `onError`, and the model learns only that the tool failed. */
export function failedAnswer(thrown: unknown, sender: Sender): Answer {
  const error = thrown instanceof ToolError ? thrown : new ToolError("The tool failed.");
  if (error !== thrown) sender.report(thrown);
  return { ...textAnswer(error.message, sender), failed: true, error };
}

/** For messages that have no flag for a failure. */
export const flaggedText = ({ failed, text }: Answer): string => (failed ? `Error: ${text}` : text);
