import type { ResolvedLimits } from "../call/limits.js";
import type { Repair } from "../decode/repair-kinds.js";
import { truncated } from "../errors/messages.js";
import { isObject, sameJson } from "../json/values.js";
import { LiteralReader } from "./literal-reader.js";

/** Signs that what follows a value is the rest of it, or another: dropping that would run half a call. */
const MORE_JSON = /[{["=\d]|:\s*\S|^[\s}\]]*[,'-]|\b(true|false|null)\b/i;

/** Reads one JSON value, past the slips that leave no doubt about what was meant. `keys` are those that it may have. */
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

  const value = reader.value(0);
  while (reader.peek() === "{") {
    const start = reader.at;
    if (!sameJson(value, reader.value(0))) {
      reader.at = start;
      reader.fail("one object for each call, not a second");
    }
    note("repeat");
  }
  if (reader.lenient) note("syntax");

  if (fence && !reader.text.includes("```", reader.at)) throw truncated();
  if (fence) reader.match(/`*\s*/y);
  const tail = reader.text.slice(reader.at);
  // Only a closing bracket shows that a value is whole: `12 500` is not 12.
  const isUnsent = (word: string): boolean => !!keys?.has(word) && !Object.hasOwn(value as object, word);
  if (tail && (!isObject(value) || MORE_JSON.test(tail) || tail.split(/\W/).some(isUnsent)))
    reader.fail("nothing more");
  if (tail) note("tail");
  return value;
}
