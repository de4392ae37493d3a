import type { WireClass } from "../compiled.js";
import type { JsonSchema } from "../json-schema.js";
import { fingerprint } from "../values.js";
import { FORMAT_EXAMPLES, FORMATS } from "./formats.js";
import { ARRAY, NUMBER, STRING } from "./kinds.js";

/** A constraint on the values of some kinds, with the words that say it. */
export interface Rule {
  kinds: number;
  text: string;
  test(value: unknown): boolean;
}

/** Counts code points, where that could change a comparison with `bound`. */
function lengthNear(text: string, bound: number): number {
  if (text.length < bound || text.length > 2 * bound) return text.length;
  return text.replace(/[\u{10000}-\u{10ffff}]/gu, "_").length;
}

/** 19.99 is a multiple of 0.01 as it is written, though not in binary. */
const isMultiple = (value: number, step: number): boolean =>
  value % step === 0 || (step % 1 > 0 && Number((Math.round(value / step) * step).toPrecision(15)) === value);

const areDistinct = (items: unknown[]): boolean => new Set(items.map(fingerprint)).size === items.length;

export function rulesOf(schema: JsonSchema, as: WireClass | undefined): Rule[] {
  const rules: Rule[] = [];
  function add<Bound, Value>(
    kinds: number,
    bound: Bound | undefined | false,
    text: string,
    test: (value: Value, bound: Bound) => boolean,
  ): void {
    if (bound === undefined || bound === false) return;
    rules.push({ kinds, text: text.replace("%", () => `${bound}`), test: (value) => test(value as Value, bound) });
  }
  const { format = "", pattern } = schema;
  const example = FORMAT_EXAMPLES[format] ? ` like ${FORMAT_EXAMPLES[format]}` : "";

  add(NUMBER, schema.minimum, ">= %", (value: number, bound) => value >= bound);
  add(NUMBER, schema.exclusiveMinimum, "> %", (value: number, bound) => value > bound);
  add(NUMBER, schema.maximum, "<= %", (value: number, bound) => value <= bound);
  add(NUMBER, schema.exclusiveMaximum, "< %", (value: number, bound) => value < bound);
  add(NUMBER, schema.multipleOf, "a multiple of %", isMultiple);
  add(STRING, schema.minLength, "length >= %", (text: string, bound) => lengthNear(text, bound) >= bound);
  add(STRING, schema.maxLength, "length <= %", (text: string, bound) => lengthNear(text, bound) <= bound);
  add(STRING, FORMATS[format], format + example, (text: string, fits) => fits(text));
  add(STRING, !!pattern && new RegExp(pattern, "u"), "matching %", (text: string, regex: RegExp) => regex.test(text));
  add(STRING, schema.contentEncoding, "%", (text: string) => text.length % 4 === 0 && /^[a-z\d+/]*=?=?$/i.test(text));
  add(ARRAY, schema.minItems, "length >= %", (items: unknown[], bound) => items.length >= bound);
  add(ARRAY, schema.maxItems, "length <= %", (items: unknown[], bound) => items.length <= bound);
  add(ARRAY, schema.uniqueItems, "no repeated items", areDistinct);
  add(ARRAY, as === "Map", "no repeated keys", (pairs: unknown[][]) => areDistinct(pairs.map((pair) => pair[0])));
  return rules;
}
