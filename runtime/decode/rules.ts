import type { WireClass } from "../compiled/format.js";
import type { JsonSchema } from "../json/schema.js";
import { compareJson, isObject } from "../json/values.js";
import { FORMAT_EXAMPLES, FORMATS, isUrl } from "./formats.js";
import { ARRAY, NUMBER, STRING } from "./kinds.js";

/** Gives the JSON of an item that has been decoded. */
type Open = (item: unknown) => unknown;

type Test = (value: never, bound: never, open: Open) => boolean;

/** A constraint on the values of some kinds, with the words that say it. */
export interface Rule {
  kinds: number;
  text: string;
  test: Test;
  bound?: unknown;
}

export function obeys(rules: Rule[], value: unknown, kind: number, open?: Open): boolean {
  for (const { kinds, test, bound } of rules) {
    if (kinds & kind && !test(value as never, bound as never, open as Open)) return false;
  }
  return true;
}

/** 19.99 is a multiple of 0.01 as it is written, though not in binary. */
const isMultiple = (value: number, step: number): boolean =>
  value % step === 0 || (step % 1 > 0 && Number((Math.round(value / step) * step).toPrecision(15)) === value);

/** Lengths are in code points, which take one or two units each, so they are counted only where that could matter. */
const lengthNear = (bound: number, text: string): number =>
  (text.length < bound || text.length > 2 * bound ? text : text.replace(/[\u{10000}-\u{10ffff}]/gu, "_")).length;

/** Sorting reads each container only up to its first difference. Hashing would read all of it, at every level of a tree. */
const areDistinct = (items: unknown[], open: Open): boolean =>
  new Set(items.map(open)).size === items.length &&
  items
    .map(open)
    .filter(isObject)
    .sort((a, b) => compareJson(a, b, open))
    .every((item, index, sorted) => compareJson(item, sorted[index + 1], open));

/** Each keyword's kinds of value, the words before its bound, and its test. */
const BOUNDS: Record<string, [kinds: number, words: string, test: Test]> = {
  minimum: [NUMBER, ">=", (value: number, bound: number) => value >= bound],
  exclusiveMinimum: [NUMBER, ">", (value: number, bound: number) => value > bound],
  maximum: [NUMBER, "<=", (value: number, bound: number) => value <= bound],
  exclusiveMaximum: [NUMBER, "<", (value: number, bound: number) => value < bound],
  multipleOf: [NUMBER, "a multiple of", isMultiple],
  minLength: [STRING, "length >=", (text: string, bound: number) => lengthNear(bound, text) >= bound],
  maxLength: [STRING, "length <=", (text: string, bound: number) => lengthNear(bound, text) <= bound],
  pattern: [STRING, "matching", (text: string, pattern: RegExp) => pattern.test(text)],
  contentEncoding: [STRING, "in", (text: string) => text.length % 4 === 0 && /^[a-z\d+/]*=?=?$/i.test(text)],
  minItems: [ARRAY, "length >=", (items: unknown[], bound: number) => items.length >= bound],
  maxItems: [ARRAY, "length <=", (items: unknown[], bound: number) => items.length <= bound],
};

const isBound = ({ bound }: Rule): boolean => typeof bound === "number";

/** Whether some rule says what a string looks like, and not just how long it is. */
export const shapesText = (rules: Rule[]): boolean => rules.some((rule) => rule.kinds & STRING && !isBound(rule));

/** Gives the schema's rules. Lengths come first, so that a pattern never runs on text that is too long. */
export function rulesOf(schema: JsonSchema, as: WireClass | undefined): Rule[] {
  const rules: Rule[] = [];
  const add = (kinds: number, text: string, test: Test, bound?: unknown): unknown =>
    rules.push({ kinds, text, test, bound });
  for (const [keyword, written] of Object.entries(schema)) {
    const entry = BOUNDS[keyword];
    if (!entry || written === undefined) continue;
    const bound = keyword === "pattern" ? new RegExp(written as string, "u") : written;
    add(entry[0], `${entry[1]} ${bound}`, entry[2], bound);
  }
  const { format = "" } = schema;
  const fitsFormat = as === "URL" ? isUrl : FORMATS[format];
  if (fitsFormat)
    add(STRING, FORMAT_EXAMPLES[format] ? `${format} like ${FORMAT_EXAMPLES[format]}` : format, fitsFormat);
  if (schema.uniqueItems) add(ARRAY, "no repeated items", (items, _, open) => areDistinct(items, open));
  if (as === "Map") {
    const keyOf = (pair: unknown): unknown => (pair as unknown[])[0];
    add(ARRAY, "no repeated keys", (pairs: unknown[], _, open) => areDistinct(pairs.map(keyOf), open));
  }
  return rules.sort((a, b) => Number(isBound(b)) - Number(isBound(a)));
}
