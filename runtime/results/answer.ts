// The last step of a call that a model made: its value or its error becomes what the model is told.
import { resolveLimits } from "../call/limits.js";
import { reportError } from "../call/report.js";
import type { CallIdentity, CallSettings } from "../call/types.js";
import type { CompiledResult } from "../compiled/format.js";
import { ToolError } from "../errors/tool-error.js";
import type { ContentBlock, ToolContent } from "./content.js";
import { imageBlock, isBranded, isImage } from "./image.js";
import { isVoid, type Sender, serialise } from "./serialise.js";
import { toJsonText, wellFormed, withinLength } from "./text.js";

/** What a model is told about one call. Each adapter puts it in its own kind of message. */
export interface Answer {
  readonly failed: boolean;
  /** Never blank, and never longer than the limit and a note. */
  readonly text: string;
  /** Whether `text` is the result's whole JSON, rather than plain text or a start that was cut off. */
  readonly isJson: boolean;
  /** Whether `text` is blank text that was put in quotes. */
  readonly isQuoted?: boolean;
  readonly isCutOff?: boolean;
  /** The parts of a result that `content()` or `image()` made. `text` then stands for them where only text is taken. */
  readonly parts?: readonly ContentBlock[] | undefined;
  /** For each part, the text that stands for it, and its bytes. Those are shown instead if they are a picture. */
  readonly forms?: readonly { text: string; base64: string | undefined }[];
  readonly error?: ToolError;
}

/** Under this key, what `content()` makes has a method that gives its answer. Only a bundle that uses it needs that code. */
export const CONTENT: unique symbol = /* @__PURE__ */ Symbol.for("toolsig.content");

export const isContent = (value: unknown): value is ToolContent & { [CONTENT](settings: CallSettings): Answer } =>
  isBranded(value, CONTENT);

/** How far past the limit a result is measured, so that the note can say how much is missing. */
const MEASURED = 1_000_000;

/** An answer of plain text. Providers refuse blank content, so blank text goes in quotes. */
export function textAnswer(given: string, { limits }: CallSettings): Answer {
  const isBlank = !/\S/.test(given);
  const whole = isBlank ? toJsonText(given) : given;
  const text = withinLength(whole, resolveLimits(limits).resultLength);
  return { failed: false, text: wellFormed(text), isJson: false, isQuoted: isBlank, isCutOff: text !== whole };
}

export function toAnswer(value: unknown, type: CompiledResult | undefined, sender: Sender): Answer {
  const { settings } = sender;
  if (!isVoid(type)) {
    if (typeof value === "string") return textAnswer(value, settings);
    if (isContent(value)) return value[CONTENT](settings);
    if (isImage(value)) {
      const text = `${value.toJSON()}`;
      return { ...textAnswer(text, settings), parts: [imageBlock(value)], forms: [{ text, base64: value.data }] };
    }
  }
  const { resultLength } = resolveLimits(settings.limits);
  return serialise(value, type, resultLength + MEASURED, sender, (sent, isWhole) => {
    const json = toJsonText(sent);
    const text = withinLength(json, resultLength, isWhole);
    return { failed: false, text, isJson: text === json, isCutOff: text !== json };
  });
}

/** Sends what a tool's `toModel` option makes of its value. If that or `getValue` fails, nothing of the value is sent. */
export async function convertedAnswer(getValue: () => unknown, sender: Sender): Promise<Answer> {
  const { core, call, settings } = sender;
  try {
    return toAnswer(await core.toModel?.convert(getValue()), core.toModel?.result, sender);
  } catch (error) {
    reportError(error, call, settings);
    // The action has happened, so a failure would only make the model repeat it.
    return textAnswer("The tool ran to its end, but its result cannot be shown.", settings);
  }
}

/** Shows the model a `ToolError`. Any other exception goes to `onError`, and the model learns only that the tool failed. */
export function failedAnswer(thrown: unknown, call: CallIdentity, settings: CallSettings): Answer {
  const error = thrown instanceof ToolError ? thrown : new ToolError("The tool failed.");
  if (error !== thrown) reportError(thrown, call, settings);
  return { ...textAnswer(error.message, settings), failed: true, error };
}

/** For messages that have no flag for a failure. */
export const flaggedText = ({ failed, text }: Answer): string => (failed ? `Error: ${text}` : text);
