import type { Json, JsonObject } from "../json/schema.js";
import { cutText, isObject, setOwn } from "../json/values.js";

/** Providers refuse text that holds half of a surrogate pair. Most text has no surrogate, which is quick to test. */
export const wellFormed = (text: string): string =>
  /[\ud800-\udfff]/.test(text) ? text.replace(/[\ud800-\udfff]/gu, "\ufffd") : text;

/** `JSON.stringify` escapes such a half, and parsing would bring it back. */
export function toJsonText(value: unknown): string {
  const text = JSON.stringify(value);
  return text.includes("\\ud")
    ? text.replace(/\\(\\|ud[\da-f]{3})/g, (all) => (all.length > 2 ? "\ufffd" : all))
    : text;
}

/** What parsing `toJsonText(value)` would give. Copying the plain parts takes far less time than going through text. */
export function toJsonValue(value: unknown): Json {
  if (typeof value === "string") return wellFormed(value);
  // Adding zero turns -0 into 0, as JSON does.
  if (typeof value === "number") return Number.isFinite(value) ? value + 0 : null;
  if (typeof value === "boolean") return value;
  if (!isObject(value)) return null;
  if (typeof value.toJSON === "function") return toJsonValue(value.toJSON());
  // JSON reads a list by index, whatever iterator it has.
  if (Array.isArray(value)) {
    const items: Json[] = [];
    for (let index = 0; index < value.length; index++) items.push(toJsonValue(value[index]));
    return items;
  }
  const copy: JsonObject = {};
  for (const key of Object.keys(value)) {
    const member = value[key];
    if (member !== undefined) setOwn(copy, wellFormed(key), toJsonValue(member));
  }
  return copy;
}

/** Cuts text to a limit, with a note of how much is missing. */
export function withinLength(text: string, length: number): string {
  if (text.length <= length) return text;
  const kept = cutText(text, length);
  return `${kept}\n[Cut off: ${text.length - kept.length} more characters]`;
}
