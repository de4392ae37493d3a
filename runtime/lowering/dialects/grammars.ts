// What is safe on the servers that turn a schema into a grammar, such as llama.cpp and vLLM.
// llama.cpp copies a pattern into its grammar almost as it stands. One that it misreads fails the whole request, or
// leaves every tool unconstrained: https://github.com/ggml-org/llama.cpp/blob/master/common/json-schema-to-grammar.cpp

import type { JsonSchema } from "../../json/schema.js";
import { typesOf } from "../../json/schema-queries.js";

/** llama.cpp gives up on a grammar that repeats something 2,000 times, and counts each item of a list twice. */
const MOST_REPEATS = 1000;

/** The start of a group, or else one thing and how often it comes. A lookaround begins with a stray "?". */
const TOKEN =
  /(\((?:\?:|\?<\w+>)?)|(\$\|\^|\[(?:\\.|[^\]\\])*\]|\\(?:u\w{4}|x\w\w|.)|.)(?:([*+?]|\{\d+(?:,\d*)?\})\??)?/gsu;

/** Escapes that no plain range can stand for: backreferences, word boundaries, Unicode classes, surrogates and the like. */
const HAS_NO_RANGE = /^\\([^\Wdwxu]|u(\{|[dD][89a-fA-F]))/;

function rangeOf(escaped: string): string {
  if (escaped === "\\d") return "0-9";
  if (escaped === "\\w") return "A-Za-z0-9_";
  if (/^\\[xu]/.test(escaped)) return escaped;
  const character = escaped.slice(-1);
  return "^-[]".includes(character) ? `\\x${character.charCodeAt(0).toString(16)}` : character;
}

/** The grammar matches the JSON text, not the string in it, so it cannot stand for a character that JSON escapes. */
function matchesEscapedCharacter(atom: string): boolean {
  const controls = String.fromCharCode(...Array(32).keys());
  return new RegExp(atom, "u").test(`"\\${controls}`);
}

/** One character, escape or class, as a plain letter or a class of plain ranges. */
function rewriteAtom(atom: string): string | undefined {
  if (/^[\w !#%&',/:;<=>@`~-]$/.test(atom)) return atom;
  const escapes = atom.match(/\\(u.{0,2}|.)/gs) ?? [];
  const isUnwritable = /^[?^$|]|^\[\^?\]$/.test(atom) || escapes.some((each) => HAS_NO_RANGE.test(each));
  if (isUnwritable || matchesEscapedCharacter(atom)) return undefined;
  const members = atom.startsWith("[") ? atom.slice(1, -1) : atom;
  return `[${members.replace(/\\.|\[/gs, rangeOf)}]`;
}

/** Where a group stands: whether an earlier alternative, and the present one so far, can match nothing. */
interface Group {
  hadEmpty: boolean;
  isEmpty: boolean;
}

/** Rewrites a pattern that is anchored at both ends, less its anchors. */
function rewriteBody(body: string): string | undefined {
  const outer: Group[] = [];
  let group: Group = { hadEmpty: false, isEmpty: true };
  let rewritten = "";
  let repeats = 0;
  let hasAlternatives = false;
  for (const [, opening, atom = "", quantifier = ""] of body.matchAll(TOKEN)) {
    // "^a$|^b$" is "^(a|b)$", whereas each side of "^a|b$" has only one anchor.
    const isOr = atom === (outer.length > 0 ? "|" : "$|^");
    hasAlternatives ||= isOr && outer.length === 0;
    if (opening) outer.push(group);
    if (opening || isOr) {
      group = { hadEmpty: !opening && (group.hadEmpty || group.isEmpty), isEmpty: true };
      rewritten += opening ? "(" : "|";
      continue;
    }
    const closes = atom === ")";
    const mayBeEmpty = closes && (group.hadEmpty || group.isEmpty);
    const written = closes ? atom : rewriteAtom(atom);
    repeats += Math.max(0, ...(quantifier.match(/\d+/g) ?? []).map(Number));
    // A loop that can match nothing, as in "(a?)*", is left recursion in a grammar.
    if (!written || repeats > MOST_REPEATS || (mayBeEmpty && /[*+]|,\}/.test(quantifier))) return undefined;
    if (closes) group = outer.pop() ?? group;
    group.isEmpty &&= mayBeEmpty || /^([*?]|\{0+\b)/.test(quantifier);
    rewritten += written + quantifier;
  }
  return hasAlternatives ? `(${rewritten})` : rewritten;
}

/**
 * A pattern for exactly the same strings that a grammar can enforce, if there is one.
 * @example grammarPattern("^\\d{5}\\.?$") === "^[0-9]{5}[.]?$"
 */
export function grammarPattern(pattern: string): string | undefined {
  // An open end takes any character, a quote included.
  if (!/^\^(\\.|[^\\])+\$$/s.test(pattern)) return undefined;
  const body = rewriteBody(pattern.slice(1, -1));
  return body && `^${body}$`;
}

/** The formats that every strict mode knows. */
export const isCommonFormat = (format: unknown): boolean =>
  /^(date-time|date|time|duration|email|hostname|ipv4|ipv6|uuid)$/.test(`${format}`);

export function suitsGrammars(keyword: string, value: unknown, node: JsonSchema): boolean {
  if (/^(min|max)(Length|Items)$/.test(keyword)) return (value as number) <= MOST_REPEATS;
  // llama.cpp reads an integer's bound as a 64-bit integer.
  if (/imum$/.test(keyword)) return !typesOf(node).includes("integer") || Number.isSafeInteger(value);
  if (keyword === "format") return value === "uri" || isCommonFormat(value);
  // llama.cpp follows a `$ref` even within a value.
  if (keyword === "default" || keyword === "examples") return !JSON.stringify(value)?.includes('"$ref":');
  // vLLM's grammars lack these.
  return !/^(uniqueItems|propertyNames|contentEncoding)$/.test(keyword);
}
