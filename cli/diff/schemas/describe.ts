// Short words for a schema, as the two sides of a change show them.
import type { Bound, Branch, Member } from "./branch.js";
import type { Meaning } from "./meaning.js";
import type { Rule } from "./rules.js";

/** Stands for the side of a change that has nothing. */
export const NONE = "(none)";

const SHOWN_KEYS = 4;

/** An object is told by its first keys, and by the value of any that has only one, as a union's tag does. */
function describeObject(branch: Branch): string {
  const keys = [...branch.properties()].slice(0, SHOWN_KEYS + 1).map(([key, { content }], index) => {
    const [choice] = content.choices;
    const isTag = content.choices.size === 1 && content.branches.length === 0;
    return index === SHOWN_KEYS ? "…" : isTag ? `${key}: ${JSON.stringify(choice)}` : key;
  });
  return keys.length > 0 ? `{ ${keys.join(", ")} }` : "object";
}

function describeBranch(branch: Branch, showsItems: boolean): string {
  if (branch.type === "object") return describeObject(branch);
  if (branch.type !== "array" || !showsItems || branch.prefixLength > 0)
    return branch.isInteger ? "integer" : branch.type;
  const items = describeMeaning(branch.item(0), false);
  return items.includes(" | ") ? `(${items})[]` : `${items}[]`;
}

export function describeValues(choices: Iterable<unknown>, branches: Branch[], showsItems = true): string {
  const texts = new Set([
    ...branches.map((branch) => describeBranch(branch, showsItems)),
    ...[...choices].map((choice) => JSON.stringify(choice)),
  ]);
  if (texts.has("true") && texts.delete("false") && texts.delete("true")) texts.add("boolean");
  return [...texts].sort((a, b) => Number(a === "null") - Number(b === "null")).join(" | ") || NONE;
}

export const describeMeaning = (meaning: Meaning, showsItems = true): string =>
  meaning.isAny ? "any" : describeValues(meaning.content.choices, meaning.content.branches, showsItems);

export function describeMember({ meaning, isNamed, isRequired }: Member): string {
  if (meaning.isEmpty) return NONE;
  return `${!isNamed ? "unnamed" : isRequired ? "required" : "optional"} ${describeMeaning(meaning)}`;
}

export const describeBound = ({ keyword, value }: Bound): string =>
  Number.isFinite(value) && (value !== 0 || /imum$|^max/.test(keyword)) ? `${keyword} ${value}` : NONE;

export const describeRules = (rules: Rule[]): string =>
  rules.map(({ keyword, value }) => `${keyword} ${JSON.stringify(value)}`).join(", ") || NONE;

/** Line breaks and runs of spaces in prose mean nothing. */
export const describeNote = (keyword: string, value: unknown): string =>
  `${keyword} ${JSON.stringify(keyword === "description" ? `${value}`.replace(/\s+/g, " ").trim() : value)}`;
