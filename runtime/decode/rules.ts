import type { WireClass } from "../compiled/format.js";
import type { JsonSchema } from "../json/schema.js";
import { compareJson, isObject, sameJson } from "../json/values.js";
import { FORMAT_EXAMPLES, FORMATS, isUrl } from "./formats.js";
import { ARRAY, NUMBER, STRING } from "./kinds.js";
import type { Range } from "./range.js";

type Test = (value: never, bound: never) => boolean;

/** A constraint on the values of some kinds, with the words that say it. One with no test is checked through `Range`. */
export interface Rule {
  kinds: number;
  text: string;
  test: Test | undefined;
  bound: unknown;
}

export function passesTests(rules: readonly Rule[], value: unknown, kind: number): boolean {
  for (let index = 0; index < rules.length; index++) {
    const { kinds, test, bound } = rules[index] as Rule;
    if (kinds & kind && test !== undefined && !test(value as never, bound as never)) return false;
  }
  return true;
}

/** 19.99 is a multiple of 0.01 as it is written, though not in binary. */
const isMultiple = (value: number, step: number): boolean =>
  value % step === 0 || (step % 1 > 0 && Number((Math.round(value / step) * step).toPrecision(15)) === value);

/** Sorting reads each container only up to its first difference. Hashing would read all of it, at every level of a tree. */
const areDistinct = (items: unknown[]): boolean =>
  new Set(items).size === items.length &&
  !items
    .filter(isObject)
    .sort(compareJson)
    .some((item, index, sorted) => sameJson(item, sorted[index + 1]));

/** Each keyword's kinds of value, the words before its bound, and its test. */
const BOUNDS: Record<string, [kinds: number, words: string, test?: Test]> = {
  minimum: [NUMBER, ">="],
  exclusiveMinimum: [NUMBER, ">", (value: number, bound: number) => value > bound],
  maximum: [NUMBER, "<="],
  exclusiveMaximum: [NUMBER, "<", (value: number, bound: number) => value < bound],
  multipleOf: [NUMBER, "a multiple of", isMultiple],
  minLength: [STRING, "length >="],
  maxLength: [STRING, "length <="],
  pattern: [STRING, "matching", (text: string, pattern: RegExp) => pattern.test(text)],
  contentEncoding: [STRING, "in", (text: string) => text.length % 4 === 0 && /^[a-z\d+/]*=?=?$/i.test(text)],
  minItems: [ARRAY, "length >="],
  maxItems: [ARRAY, "length <="],
};

/** Gives the schema's rules, and narrows `range` by those that have no test. */
export function rulesOf(schema: JsonSchema, as: WireClass | undefined, range: Range): Rule[] {
  const rules: Rule[] = [];
  const add = (kinds: number, text: string, test?: Test, bound?: unknown): unknown =>
    rules.push({ kinds, text, test, bound });
  for (const [keyword, written] of Object.entries(schema)) {
    const entry = BOUNDS[keyword];
    if (!entry || written === undefined) continue;
    const bound = keyword === "pattern" ? new RegExp(written as string, "u") : written;
    add(entry[0], `${entry[1]} ${bound}`, entry[2], bound);
    if (!entry[2]) range[keyword as keyof Range] = bound as number;
  }
  const { format = "" } = schema;
  const fitsFormat = as === "URL" ? isUrl : FORMATS[format];
  if (fitsFormat)
    add(STRING, FORMAT_EXAMPLES[format] ? `${format} like ${FORMAT_EXAMPLES[format]}` : format, fitsFormat);
  if (schema.uniqueItems) add(ARRAY, "no repeated items", areDistinct);
  if (as === "Map") add(ARRAY, "no repeated keys", (pairs: unknown[][]) => areDistinct(pairs.map((pair) => pair[0])));
  return rules;
}
