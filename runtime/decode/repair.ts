import { readJsonText } from "../parse/json-text.js";
import { ARRAY, kindOf, NULL, OBJECT, STRING } from "./kinds.js";
import type { Node } from "./node.js";
import type { Pass } from "./pass.js";
import type { Repair } from "./repair-kinds.js";
import { indexUnion } from "./union-index.js";

const looksLikeContainer = (value: unknown): boolean => typeof value === "string" && /^\s*[[{]/.test(value);

/** The array or object that the whole of a string holds, if it holds one. */
export function parseContainer(text: string, pass: Pass): unknown {
  if (!looksLikeContainer(text)) return undefined;
  pass.parsed ??= new Map();
  if (!pass.parsed.has(text)) {
    const repairs: Repair[] = [];
    let container: unknown;
    try {
      container = readJsonText(text, pass.limits, repairs);
    } catch {
      // Then it is only a string, and is reported as one.
    }
    pass.parsed.set(text, repairs.every(({ kind }) => kind === "syntax") ? container : undefined);
  }
  return pass.parsed.get(text);
}

/** The number or boolean that a string spells exactly, or else the value itself. */
function unquote(value: unknown): unknown {
  if (value === "true" || value === "false") return value === "true";
  return typeof value === "string" && String(Number(value)) === value ? Number(value) : value;
}

/** The one choice that has this other spelling, or failing that, this spelling in another case. */
function respell({ spellings }: Node, value: unknown): unknown[] {
  const fold = (each: unknown): unknown => (typeof each === "string" ? each.toLowerCase() : each);
  const folded = fold(value);
  const literal = unquote(value);
  const exact = spellings.filter(([spelling]) => spelling === value || spelling === literal);
  const near = exact.length > 0 ? exact : spellings.filter((pair) => pair.some((each) => fold(each) === folded));
  return [...new Set(near.map(([, choice]) => choice))];
}

/** A lone "a, b" could be one such item or two. */
const takesFreeStrings = (node: Node): boolean =>
  node.anyOf
    ? indexUnion(node).branches.some(takesFreeStrings)
    : !!(node.kinds & STRING & ~node.tested) && !node.choices;

/** What a value that does not fit was surely meant to be. The result is still to be checked. */
export function repair(node: Node, value: unknown, kind: number, pass: Pass): [Repair["kind"], unknown] | undefined {
  const literal = unquote(value);
  if (literal !== value && node.kinds & kindOf(literal) && node.choices?.has(literal) !== false) {
    return ["quoted_literal", literal];
  }
  if (node.choices) {
    const [choice, rival] = respell(node, value);
    return choice === undefined || node.choices.has(value) || rival !== undefined
      ? undefined
      : ["enum_spelling", choice];
  }
  if (node.kinds & (ARRAY | OBJECT) && looksLikeContainer(value)) {
    const container = parseContainer(value as string, pass);
    return container ? ["json_text", container] : undefined;
  }
  // Within a list, [1, 2] could mean [[1, 2]] as well as [[1], [2]]. And {} could mean an empty list.
  const isEmpty = kind === OBJECT && Object.keys(value as object).length === 0;
  const isLone = kind & ~(ARRAY | NULL | node.kinds) && !pass.inArray && !isEmpty;
  return isLone && node.kinds & ARRAY && node.prefix.length === 0 && !takesFreeStrings(node.items)
    ? ["lone_item", [value]]
    : undefined;
}
