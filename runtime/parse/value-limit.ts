// Text within the size limit can still fill the heap: each `{},` takes 3 characters, and about 64 bytes once it is parsed.
// So the number of values in a text is limited too.
import type { ResolvedLimits } from "../errors/limits.js";
import { refusal } from "../errors/tool-error.js";

/** An array or object counts as this many values, besides the one that it is. */
export const CONTAINER_WEIGHT = 3;

/** Keys count as values. A heap of 256 MB holds this many, and a higher size limit allows more. */
export const maxValues = ({ size }: ResolvedLimits): number => Math.max(size / 16, 2_500_000);

export function limitValues(count: number, limits: ResolvedLimits): void {
  if (count > maxValues(limits)) throw refusal("The arguments hold too many values. Send less.", { code: "too_large" });
}

/** Counts without parsing, so punctuation within strings makes it too high. It stops once past `enough`. */
export function estimateValues(text: string, enough: number): number {
  let count = 0;
  for (const mark of ",:[{") {
    for (let at = text.indexOf(mark); at >= 0 && count <= enough; at = text.indexOf(mark, at + 1)) {
      count += mark === "," || mark === ":" ? 1 : 1 + CONTAINER_WEIGHT;
    }
  }
  return count;
}
