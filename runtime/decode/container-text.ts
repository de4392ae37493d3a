// Arrays and objects that a model sent as JSON text within a string.
import { entryOf } from "../json/maps.js";
import { readJsonText } from "../parse/json-text.js";
import { estimateValues, limitValues } from "../parse/value-limit.js";
import type { Repair } from "./repair-kinds.js";
import type { Pass } from "./types.js";

export const looksLikeContainer = (value: unknown): value is string =>
  typeof value === "string" && /^\s*[[{]/.test(value);

/** The array or object that the whole of a string holds, if the value is such a string. */
export function parseContainer(text: unknown, pass: Pass): unknown {
  if (!looksLikeContainer(text) || !/[\]}]\s*$/.test(text)) return undefined;
  pass.parsed ??= new Map();
  return entryOf(pass.parsed, text, () => {
    // The length counts too, since text within text is read and kept once for each level.
    pass.parsedValues = (pass.parsedValues ?? 0) + estimateValues(text, Infinity) + text.length / 16;
    limitValues(pass.parsedValues, pass.limits);
    const repairs: Repair[] = [];
    try {
      const container = readJsonText(text, pass.limits, repairs);
      return repairs.every(({ kind }) => kind === "syntax") ? container : undefined;
    } catch {
      // Then it is only a string.
      return undefined;
    }
  });
}
