import { FORMATS } from "../../runtime/decode/formats.js";
import type { JsonSchema, JsonType } from "../../runtime/json/schema.js";
import { typesOf } from "../../runtime/json/schema-queries.js";
import { findExponentialPart } from "../comments/backtracking.js";
import { type ConstraintTag, firstLineOf, parseNumber } from "../comments/tags.js";
import { type Problem, problems } from "../diagnostics/catalogue.js";
import { type Rendered, typeKeyword, withSchema } from "./rendered.js";

type Value = number | string | true;
type Target = "numbers" | "strings" | "arrays";

interface ValueSyntax {
  expected: string;
  parse(text: string): Value | undefined;
}

interface ConstraintRule {
  target: Target;
  syntax: ValueSyntax;
  /** One value that demands both, or `undefined` if there is none. */
  combine(first: never, second: never): Value | undefined;
}

const TARGETS: Record<Target, JsonType[]> = { numbers: ["number", "integer"], strings: ["string"], arrays: ["array"] };

function numberWhere(expected: string, isValid: (value: number) => boolean): ValueSyntax {
  return {
    expected,
    parse(text) {
      const value = parseNumber(text);
      return isValid(value) ? value : undefined;
    },
  };
}

function parsePattern(text: string): string | undefined {
  const [, , quoted] = /^(["'`])(.+)\1$/.exec(text) ?? [];
  const [, delimited, flags] = /^\/(.+)\/([dgimsuvy]*)$/.exec(quoted ?? text) ?? [];
  const pattern = delimited ?? quoted ?? text;
  // Words after a final `$` are a remark, and would leave nothing that matches.
  if (pattern === "" || flags?.replace("u", "") || /[^\\[]\$\s+\w[^\]]*$/.test(pattern)) return undefined;
  try {
    return new RegExp(pattern, "u") && pattern;
  } catch {
    return undefined;
  }
}

const NUMBER = numberWhere("a number", Number.isFinite);
const STEP = numberWhere("a number above zero", (value) => value > 0 && Number.isFinite(value));
const COUNT = numberWhere("a whole number that is not negative", (value) => Number.isSafeInteger(value) && value >= 0);
const FLAG: ValueSyntax = { expected: "no value", parse: (text) => text === "" || text === "true" || undefined };
const PATTERN: ValueSyntax = {
  expected: "a regular expression that is valid in Unicode mode, with no flags or remark",
  parse: parsePattern,
};
const FORMAT: ValueSyntax = {
  expected: `one of ${Object.keys(FORMATS).join(", ")}`,
  parse: (text) => (Object.hasOwn(FORMATS, text) ? text : undefined),
};

const bothPatterns = (a: string, b: string): string => `^(?=[\\s\\S]*?(?:${a}))(?=[\\s\\S]*?(?:${b}))`;
const coarserStep = (a: number, b: number): number | undefined =>
  Number.isInteger(Number((Math.max(a, b) / Math.min(a, b)).toPrecision(12))) ? Math.max(a, b) : undefined;
const neither = (): undefined => undefined;

const RULES: Record<ConstraintTag["name"], ConstraintRule> = {
  minimum: { target: "numbers", syntax: NUMBER, combine: Math.max },
  maximum: { target: "numbers", syntax: NUMBER, combine: Math.min },
  exclusiveMinimum: { target: "numbers", syntax: NUMBER, combine: Math.max },
  exclusiveMaximum: { target: "numbers", syntax: NUMBER, combine: Math.min },
  multipleOf: { target: "numbers", syntax: STEP, combine: coarserStep },
  integer: { target: "numbers", syntax: FLAG, combine: neither },
  minLength: { target: "strings", syntax: COUNT, combine: Math.max },
  maxLength: { target: "strings", syntax: COUNT, combine: Math.min },
  pattern: { target: "strings", syntax: PATTERN, combine: bothPatterns },
  format: { target: "strings", syntax: FORMAT, combine: neither },
  minItems: { target: "arrays", syntax: COUNT, combine: Math.max },
  maxItems: { target: "arrays", syntax: COUNT, combine: Math.min },
  uniqueItems: { target: "arrays", syntax: FLAG, combine: neither },
};

const RANGES = [
  ["minimum", "maximum"],
  ["minimum", "exclusiveMaximum"],
  ["exclusiveMinimum", "maximum"],
  ["exclusiveMinimum", "exclusiveMaximum"],
  ["minLength", "maxLength"],
  ["minItems", "maxItems"],
] as const;

function findEmptyRange(schema: JsonSchema, changed: string): Problem | undefined {
  for (const [lower, upper] of RANGES) {
    if (changed !== lower && changed !== upper) continue;
    const { [lower]: least = Number.NEGATIVE_INFINITY, [upper]: most = Number.POSITIVE_INFINITY } = schema;
    if (least > most || (least === most && `${lower}${upper}`.includes("exclusive"))) {
      return problems.contradictoryTags(`@${lower} ${least}`, `@${upper} ${most}`);
    }
  }
  return undefined;
}

function tighten(schema: JsonSchema, name: ConstraintTag["name"], value: Value): JsonSchema | Problem {
  if (name === "integer")
    return { ...schema, type: typeKeyword(typesOf(schema).map((type) => (type === "number" ? "integer" : type))) };
  const held = schema[name];
  const combined = held === undefined || held === value ? value : RULES[name].combine(held as never, value as never);
  if (combined === undefined) return problems.contradictoryTags(`@${name} ${value}`, `@${name} ${held}`);
  const tightened = { ...schema, [name]: combined };
  return findEmptyRange(tightened, name) ?? tightened;
}

const isProblem = (result: JsonSchema | Problem): result is Problem => "code" in result;

/** Adds a constraint to each branch that it makes sense for, or says what is wrong with the tag. */
export function constrain(rendered: Rendered, tag: ConstraintTag): Rendered | Problem {
  const { target, syntax } = RULES[tag.name];
  const text = firstLineOf(tag);
  const value = syntax.parse(text);
  if (value === undefined) return problems.malformedTag(`@${tag.name} ${text}`.trim(), syntax.expected);
  const slowPart = tag.name === "pattern" && findExponentialPart(value as string);
  if (slowPart) return problems.exponentialPattern(slowPart);

  let isApplied = false;
  function apply(schema: JsonSchema, notes: Rendered["notes"]): JsonSchema | Problem {
    if (schema.anyOf) {
      const branches = schema.anyOf.map((branch, index) => apply(branch, notes?.anyOf?.[index]));
      return branches.find(isProblem) ?? { ...schema, anyOf: branches as JsonSchema[] };
    }
    // Member names stand for numbers, so a rule about text would be about the wrong thing.
    if (notes?.members || !TARGETS[target].some((type) => typesOf(schema).includes(type))) return schema;
    isApplied = true;
    return tighten(schema, tag.name, value as Value);
  }

  const schema = apply(rendered.schema, rendered.notes);
  if (isProblem(schema)) return schema;
  if (!isApplied) return problems.inapplicableTag(tag.name, target);
  const constrained = withSchema(rendered, schema);
  constrained.choices = undefined;
  return constrained;
}
