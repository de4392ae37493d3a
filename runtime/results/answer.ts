import type { Outcome } from "../call/batch.js";
import type { Limits } from "../call/limits.js";
import type { AnyTool } from "../tools/types.js";
import { isImage, type ToolImage } from "./image.js";
import { resultToText } from "./text.js";

/** How a call ended, ready for an envelope. */
export interface Answer {
  readonly failed: boolean;
  /** Never blank. */
  readonly text: string;
  readonly value?: unknown;
  readonly image?: ToolImage | undefined;
}

export function toAnswer(outcome: Outcome, tool: AnyTool | undefined, limits: Limits | undefined): Answer {
  if (!outcome.ok) return { failed: true, text: resultToText(outcome.error.message, limits) };
  const { value } = outcome;
  return { failed: false, text: resultToText(value, limits, tool), value, image: isImage(value) ? value : undefined };
}

/** For envelopes that have no flag for a failure. */
export const flaggedText = ({ failed, text }: Answer): string => (failed ? `Error: ${text}` : text);
