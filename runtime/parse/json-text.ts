import type { Repair } from "../decode/repair-kinds.js";
import type { ResolvedLimits } from "../errors/limits.js";
import { truncated } from "../errors/messages.js";
import { isObject, sameJson } from "../json/values.js";
import { LiteralReader } from "./literal-reader.js";
import { isWhole, parseStrict } from "./strict-json.js";

/** Signs that the text after a value holds more arguments. Dropping it would run half a call. */
const MORE_JSON = /[{["=\d]|:\s*\S|^[\s}\]]*[,'-]|\b(true|false|null)\b/i;
const MAX_TAIL = 10_000;

/** Reads a model's text. `JSON.parse` is many times quicker, so our own reader is used only where that may lose something. */
export const readText: typeof readJsonText = (text, limits, repairs, keys) => {
  const parsed = parseStrict(text, limits);
  return parsed !== undefined && isWhole(parsed, text, limits) ? parsed : readJsonText(text, limits, repairs, keys);
};

/** Reads one JSON value, and repairs the slips that leave no doubt. `keys` are the keys that the value may have. */
export function readJsonText(
  source: string,
  limits: ResolvedLimits,
  repairs: Repair[],
  keys?: Map<string, unknown>,
): unknown {
  const note = (kind: Repair["kind"]): unknown => repairs.push({ kind, path: [] });
  const reader = new LiteralReader(source.trimStart(), limits);
  if (!reader.text) {
    note("blank");
    return {};
  }
  const fence = reader.match(/```+( ?[a-z][a-z\d]*)?|``?$/iy);
  if (fence) note("code_fence");

  let value = reader.value(0);
  if (reader.peek() === "{") note("repeat");
  while (reader.peek() === "{") {
    const start = reader.at;
    const next = reader.value(0);
    // Some servers stream `{}` before the real arguments: https://github.com/openai/openai-agents-js/issues/712
    if (sameJson(value, {})) value = next;
    else if (!sameJson(value, next)) reader.fail("one object for each call, not a second", start);
  }
  if (reader.lenient) note("syntax");

  if (fence && !reader.text.includes("```", reader.at)) throw truncated();
  if (fence) reader.match(/`*\s*/y);
  const tail = reader.text.slice(reader.at);
  const isUnsent = (word: string): boolean => !!keys?.has(word) && !Object.hasOwn(value as object, word);
  if (!tail) return value;
  // Only a closing bracket shows that a value is whole: `12 500` is not 12.
  if (!isObject(value) || tail.length > MAX_TAIL || MORE_JSON.test(tail) || tail.split(/\W/).some(isUnsent)) {
    reader.fail("nothing more");
  }
  note("tail");
  return value;
}
