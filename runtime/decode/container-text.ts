// Arrays and objects that a model sent as JSON text within a string.
import { readJsonText } from "../parse/json-text.js";
import { estimateValues, limitValues } from "../parse/value-limit.js";
import type { Pass } from "./pass.js";
import type { Repair } from "./repair-kinds.js";

export const looksLikeContainer = (value: unknown): value is string =>
  typeof value === "string" && /^\s*[[{]/.test(value);

/** The array or object that the whole of a string holds, if the value is such a string. */
export function parseContainer(text: unknown, pass: Pass): unknown {
  if (!looksLikeContainer(text) || !/[\]}]\s*$/.test(text)) return undefined;
  pass.parsed ??= new Map();
  if (!pass.parsed.has(text)) {
    // The length counts too, since text within text is read and kept once for each level.
    pass.parsedValues += estimateValues(text, Infinity) + text.length / 16;
    limitValues(pass.parsedValues, pass.limits);
    const repairs: Repair[] = [];
    let container: unknown;
    try {
      container = readJsonText(text, pass.limits, repairs);
    } catch {
      // Then it is only a string.
    }
    pass.parsed.set(text, repairs.every(({ kind }) => kind === "syntax") ? container : undefined);
  }
  return pass.parsed.get(text);
}
