// A rule is a constraint that is neither a type, a bound nor a member, such as a `pattern` or a `not`.
import { mismatchesWith } from "../../../runtime/decode/conforms.js";
import { FORMATS } from "../../../runtime/decode/formats.js";
import { prepare } from "../../../runtime/decode/prepare.js";
import { compiles } from "../../../runtime/from-schema/keywords.js";
import type { Places } from "../../../runtime/from-schema/references.js";
import { fingerprint, type PlainObject, sameJson } from "../../../runtime/json/values.js";
import { findExponentialPart } from "../../../transformer/comments/backtracking.js";
import { memoise } from "../../../transformer/memoise.js";

export interface Rule {
  keyword: string;
  value: unknown;
  /** The same for two rules only if they take the same values. */
  id: string;
}

const FOR_ANY_TYPE = ["not", "if", "$dynamicRef", "$recursiveRef"];
const KEYWORDS: Record<string, string[]> = {
  number: ["multipleOf"],
  string: ["pattern", "format", "contentEncoding"],
  array: ["uniqueItems", "contains", "unevaluatedItems"],
  object: ["patternProperties", "dependencies", "dependentRequired", "dependentSchemas", "unevaluatedProperties"],
};
export const RULE_KEYWORDS = [...FOR_ANY_TYPE, ...Object.values(KEYWORDS).flat()];

/** What some keywords mean depends on others beside them. */
function contextOf(keyword: string, node: PlainObject): unknown {
  if (keyword === "if") return [node.then, node.else];
  if (keyword === "contains") return [node.minContains, node.maxContains];
  if (keyword === "patternProperties") return Object.keys(node.properties ?? {}).sort();
  return keyword.startsWith("unevaluated") ? node : undefined;
}

/** The text of a value, and of every schema that it refers to. */
function withTargets(value: unknown, places: Places): string {
  const texts = new Set([fingerprint(value)]);
  for (const text of texts)
    for (const [, ref = ""] of text.matchAll(/"\$ref"("(?:[^"\\]|\\.)*")/g))
      texts.add(fingerprint(places.get(JSON.parse(ref))));
  return [...texts].join();
}

export const toRule = (keyword: string, value: unknown): Rule => ({ keyword, value, id: keyword + fingerprint(value) });

/** The rules that one node sets for values of a type. */
export function rulesIn(node: PlainObject, type: string, places: Places): Rule[] {
  const rules = node.$ref === undefined || places.has(node.$ref as string) ? [] : [toRule("$ref", node.$ref)];
  for (const keyword of [...FOR_ANY_TYPE, ...(KEYWORDS[type] ?? [])]) {
    const value = node[keyword];
    const saysNothing = keyword === "multipleOf" ? value === 1 : /^(?:uniqueItems|not)$/.test(keyword) && !value;
    if (value === undefined || saysNothing) continue;
    rules.push({ keyword, value, id: keyword + withTargets([value, contextOf(keyword, node)], places) });
  }
  return rules;
}

function isEnforced(keyword: string, value: unknown): boolean {
  // A file's pattern must not cost exponential time.
  if (keyword === "pattern") return typeof value === "string" && compiles(value, "u") && !findExponentialPart(value);
  if (keyword === "format") return Object.hasOwn(FORMATS, `${value}`);
  return keyword === "contentEncoding" ? value === "base64" : keyword === "multipleOf" || keyword === "uniqueItems";
}

type Test = (value: unknown) => boolean;

const testFor = memoise((text: string): Test | undefined => {
  const [keyword, value] = JSON.parse(text);
  if (keyword === "const") return (sent) => sameJson(sent, value);
  const node = isEnforced(keyword, value) ? prepare({ [keyword]: value }) : undefined;
  return node && ((sent) => mismatchesWith(node, sent).length === 0);
});

/** The decoder's test of a rule, if it has one. */
export const testOf = ({ keyword, value }: Rule): Test | undefined => testFor(JSON.stringify([keyword, value]));

/** Whether every value that passes one rule is sure to pass another. */
export const implies = (rule: Rule, other: Rule): boolean =>
  rule.id === other.id ||
  ([rule, other].every(({ keyword, value }) => keyword === "multipleOf" && Number.isInteger(value)) &&
    (rule.value as number) % (other.value as number) === 0);
