import type { JsonSchema } from "../json/schema.js";

/** The commonest constraints are kept as numbers, since comparing is several times quicker than calling a test. */
export type Range = Required<
  Pick<JsonSchema, "minimum" | "maximum" | "minLength" | "maxLength" | "minItems" | "maxItems">
>;

/** Lengths are in code points, which take one or two units each, and are counted only where that could matter. */
export function hasLengthInRange({ minLength, maxLength }: Range, text: string): boolean {
  if (text.length >= 2 * minLength && text.length <= maxLength) return true;
  const { length } = text.length > 2 * maxLength ? text : text.replace(/[\u{10000}-\u{10ffff}]/gu, "_");
  return length >= minLength && length <= maxLength;
}

export const isInRange = (range: Range, value: number): boolean => value >= range.minimum && value <= range.maximum;

export const hasItemsInRange = (range: Range, { length }: unknown[]): boolean =>
  length >= range.minItems && length <= range.maxItems;
