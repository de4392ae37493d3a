import { cutText } from "../json/values.js";

/** Providers refuse text that holds half of a surrogate pair. */
export const wellFormed = (text: string): string => text.replace(/[\ud800-\udfff]/gu, "\ufffd");

/** `JSON.stringify` escapes such a half, and parsing would bring it back. */
export function toJsonText(value: unknown): string {
  const text = JSON.stringify(value);
  return text.includes("\\ud")
    ? text.replace(/\\(\\|ud[\da-f]{3})/g, (all) => (all.length > 2 ? "\ufffd" : all))
    : text;
}

/** Cuts text to a limit, with a note of how much is missing. `isWhole` is false if the text is itself only a start. */
export function withinLength(text: string, length: number, isWhole = true): string {
  if (text.length <= length && isWhole) return text;
  const kept = cutText(text, length);
  return `${kept}\n[Cut off: ${isWhole ? "" : "over "}${text.length - kept.length} more characters]`;
}
