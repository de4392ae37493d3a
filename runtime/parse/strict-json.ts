// The quick way to read text.
import { type ResolvedLimits, resolveLimits } from "../errors/limits.js";
import { isObject } from "../json/values.js";
import { estimateValues, maxValues } from "./value-limit.js";

const SPACE = 32;
const QUOTE = 34;
const BACKSLASH = 92;

/**
 * Gives `undefined` for text that is not strict JSON, and for text that may hold too many values. `JSON.parse` cannot be
 * stopped partway, so that is left to `LiteralReader`, which checks the limits as it goes.
 */
export function parseStrict(text: string, limits = resolveLimits()): unknown {
  const most = maxValues(limits);
  if (text.length > most / 2 && estimateValues(text, most) > most) return undefined;
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

/** Counts the keys in valid JSON text, more cheaply than parsing it. It may count too many, but never too few. */
function countKeys(text: string): number {
  let count = 0;
  for (let colon = text.indexOf(":"); colon > 0; colon = text.indexOf(":", colon + 1)) {
    let end = colon - 1;
    let last = text.charCodeAt(end);
    while (last <= SPACE) last = text.charCodeAt(--end);
    if (last === QUOTE && (text.charCodeAt(end - 1) !== BACKSLASH || text.charCodeAt(end - 2) === BACKSLASH)) count++;
  }
  return count;
}

/** Counts the keys in a parsed value. Gives `NaN` if it is too deep, or has a number that may have been rounded. */
function countKeysIn(value: unknown, room: number): number {
  if (!isObject(value)) return typeof value === "number" && Math.abs(value) > Number.MAX_SAFE_INTEGER ? Number.NaN : 0;
  if (room <= 0) return Number.NaN;
  let count = 0;
  if (Array.isArray(value)) for (const item of value) count += countKeysIn(item, room - 1);
  else for (const member of Object.values(value)) count += 1 + countKeysIn(member, room - 1);
  return count;
}

/** Whether `JSON.parse` lost nothing. It silently keeps the last of two values for one key, and rounds long numbers. */
export const isWhole = (parsed: unknown, text: string, { depth }: ResolvedLimits): boolean =>
  countKeysIn(parsed, depth) === countKeys(text);
