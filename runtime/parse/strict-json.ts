// The quick way to read text. `JSON.parse` silently keeps the last of two values for one key, so the decoder trusts its
// result only if that has as many keys as the text.
import { resolveLimits } from "../errors/limits.js";
import { estimateValues, maxValues } from "./value-limit.js";

const SPACE = 32;
const QUOTE = 34;
const BACKSLASH = 92;

/** A code fence, a first key that is bare or single-quoted, or a last comma. No strict JSON begins or ends so. */
const hasObviousSlip = (text: string): boolean =>
  text[0] === "`" || (text[0] === "{" && ((text.charAt(1) > '"' && text[1] !== "}") || text[text.length - 2] === ","));

/**
 * Gives `undefined` for text that is not strict JSON, and for text that may hold too many values. `JSON.parse` cannot be
 * stopped partway, so that is left to `LiteralReader`, which checks the limits as it goes.
 */
export function parseStrict(text: string, limits = resolveLimits(undefined)): unknown {
  const most = maxValues(limits);
  if (text.length > most / 2 && estimateValues(text, most) > most) return undefined;
  try {
    // An exception from JSON.parse costs as much as several whole calls.
    return hasObviousSlip(text) ? undefined : JSON.parse(text);
  } catch {
    return undefined;
  }
}

/** Counts the keys in valid JSON text, more cheaply than parsing it. It may count too many, but never too few. */
export function countKeys(text: string): number {
  let count = 0;
  for (let colon = text.indexOf(":"); colon > 0; colon = text.indexOf(":", colon + 1)) {
    let end = colon - 1;
    let last = text.charCodeAt(end);
    while (last <= SPACE) last = text.charCodeAt(--end);
    if (last === QUOTE && (text.charCodeAt(end - 1) !== BACKSLASH || text.charCodeAt(end - 2) === BACKSLASH)) count++;
  }
  return count;
}
