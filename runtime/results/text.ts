import { type Limits, resolveLimits } from "../call/limits.js";
import { cutText } from "../json/values.js";
import type { AnyTool } from "../tools/types.js";
import { resultToJson } from "./json.js";

function toText(value: unknown, tool: AnyTool | undefined, length: number): string {
  // Providers refuse blank content, and text with half a surrogate pair.
  if (typeof value === "string" && /\S/.test(value)) return value.replace(/[\ud800-\udfff]/gu, "\ufffd");
  try {
    // Each object takes a character at least, so any beyond this many would be cut off anyway.
    return JSON.stringify(resultToJson(value, tool, length + 1));
  } catch {
    return "[The result is too large to show]";
  }
}

/** A tool's result as text for a model: a string as it is, and anything else as JSON. It is never blank. */
export function resultToText(value: unknown, limits?: Limits, tool?: AnyTool): string {
  const { resultLength } = resolveLimits(limits);
  const text = toText(value, tool, resultLength);
  if (text.length <= resultLength) return text;
  const kept = cutText(text, resultLength);
  return `${kept}\n[Cut off: ${text.length - kept.length} more characters]`;
}
