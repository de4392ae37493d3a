// The tags that toolsig acts on, and the other spellings that an author may have meant for them.
import { diffChars } from "diff";
import { memoise } from "../memoise.js";

export const CONSTRAINTS = [
  ...(["minimum", "maximum", "exclusiveMinimum", "exclusiveMaximum", "multipleOf", "integer"] as const),
  ...(["minLength", "maxLength", "pattern", "format", "minItems", "maxItems", "uniqueItems"] as const),
];

/** The tags that a model should read as remarks, each with the word that introduces it in a description. */
export const NOTES = new Map([
  ["note", "Note"],
  ["warning", "Warning"],
  ["important", "Important"],
  ["caution", "Caution"],
  ["throws", "Throws"],
]);

/** The tags that say how a tool behaves. Any words after one are a remark. */
export const FLAG_HINTS = ["readOnly", "destructive", "idempotent", "openWorld"] as const;

/** The tags whose text is part of the description. */
export const PROSE_TAGS = new Set(["description", "desc", "summary", "remarks"]);

/** The tags whose text describes something else, or is added as a remark. */
export const TAGS_WITH_PROSE = new Set(["param", "property", "returns", "deprecated", ...NOTES.keys()]);

/** These hold code, or words that are not for a model, so no paragraph after one is taken for the description. */
const CLOSED_TAGS = new Set(["example", "internal", "privateRemarks", "openapi", "swagger"]);

/** How much of the text that follows a tag is the tag's own. All of it stops at the next tag. */
export function extentOf({ name, text }: { name: string; text: string }): "line" | "paragraph" | "all" {
  if (PROSE_TAGS.has(name) || TAGS_WITH_PROSE.has(name) || CLOSED_TAGS.has(name)) return "all";
  const isFlag = (FLAG_HINTS as readonly string[]).includes(name) && /^\s*(?:true|false)?\s*$/.test(text);
  return isFlag || [...CONSTRAINTS, "name", "title", "inheritDoc"].includes(name) ? "line" : "paragraph";
}

/** Losing one of these would let a wrong call run. */
const GUARDS: readonly string[] = [...CONSTRAINTS, "destructive", "internal"];
const CHECKED_FOR_SLIPS = [...GUARDS, "default", "description", "readOnly", "idempotent", "openWorld", "deprecated"];

export const isGuard = ({ name }: { name: string }): boolean => GUARDS.includes(name);

/** `@min-length`, `@MinLength` and `@TJS-minLength` are all `minlength`. */
const simplify = (name: string): string => name.toLowerCase().replace(/^tjs-|[-_]/g, "");

function byOtherName(table: Record<string, string>): [other: string, name: string][] {
  return Object.entries(table).flatMap(([name, others]) =>
    others.split(" ").map((other): [string, string] => [other, name]),
  );
}

const SPELLINGS = new Map([
  ...[...CHECKED_FOR_SLIPS, ...NOTES.keys(), "param", "returns", "example", "inheritDoc"].map(
    (name) => [simplify(name), name] as const,
  ),
  ...byOtherName({
    param: "arg argument params",
    returns: "return",
    property: "prop",
    default: "defaultvalue",
    minimum: "min",
    maximum: "max",
    destructive: "destructivehint",
    readOnly: "readonlyhint",
    idempotent: "idempotenthint",
    openWorld: "openworldhint",
    internal: "hidden ignore private",
    warning: "warn",
    throws: "throw exception",
    type: "astype type",
  }),
]);

/** Other libraries' words for our guards. They are reported and not read, since their values are written differently. */
const LOOKALIKES = new Map(
  byOtherName({
    minimum: "minvalue minval gte positive nonnegative",
    maximum: "maxvalue maxval lte",
    exclusiveMinimum: "exclusivemin minexclusive gt",
    exclusiveMaximum: "exclusivemax maxexclusive lt",
    minLength: "minlen minchars",
    maxLength: "maxlen maxchars",
    minItems: "minelements mincount",
    maxItems: "maxelements maxcount",
    pattern: "regex regexp",
    integer: "int isint",
    uniqueItems: "uniqueitem",
    destructive: "needsapproval requiresapproval requireapproval",
  }),
);

/** Ordinary words that happen to be close to a tag of ours. */
const OTHER_WORDS = /^(?:destruct(?:ur|or)|interval|external|internet|form|default|minimal$|maximal$)/;

/** Our name for a tag, or its own if it is not ours. */
export const standardName = (name: string): string => SPELLINGS.get(simplify(name)) ?? name;

/** The tag of ours that an unknown name was probably meant to be, as `minimun` is `minimum`. */
export const intendedName = memoise((name): string | undefined => {
  const typed = simplify(name);
  if (SPELLINGS.has(typed) || OTHER_WORDS.test(typed)) return undefined;
  const rivals = CHECKED_FOR_SLIPS.filter(
    (known) => known[0] === typed[0] && Math.abs(known.length - typed.length) < 3,
  );
  if (LOOKALIKES.has(typed) || rivals.length === 0) return LOOKALIKES.get(typed);

  // A wrong or swapped letter counts as two edits: one removed and one added.
  const isWithin = (maxEditLength: number) => (known: string) => diffChars(simplify(known), typed, { maxEditLength });
  return rivals.find(isWithin(2)) ?? rivals.filter(({ length }) => length > 9).find(isWithin(4));
});

/** Our name for a tag, however it is spelled. */
export const meaningOf = (spelling: string): string => intendedName(spelling) ?? standardName(spelling);

/** Whether toolsig acts on a tag of this spelling. */
export function isOwnTag(spelling: string): boolean {
  const name = meaningOf(spelling);
  return SPELLINGS.has(simplify(name)) || extentOf({ name, text: "" }) !== "paragraph";
}
