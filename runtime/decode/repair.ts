// The repairs to values. Each is made only where the value can have one meaning: a refusal costs a retry, but a wrong
// guess runs a call that nobody meant.

import { caseMatters } from "../errors/spelling.js";
import type { JsonObject } from "../json/schema.js";
import { isRecord, type PlainObject } from "../json/values.js";
import { looksLikeContainer, parseContainer } from "./container-text.js";
import { ARRAY, CONTAINER, INTEGER, kindOf, NULL, OBJECT, STRING } from "./kinds.js";
import { noteRepair } from "./pass.js";
import type { Repair } from "./repair-kinds.js";
import { shapesText } from "./rules.js";
import type { Node, Pass } from "./types.js";
import { declares, indexUnion } from "./union-index.js";

/** The number, boolean or null that a string spells, or else the value itself. Only a boolean may be in another case. */
function unquote(value: unknown): unknown {
  if (typeof value !== "string") return value;
  if (value === "null" || /^(true|false)$/i.test(value)) return JSON.parse(value.toLowerCase());
  return String(Number(value)) === value ? Number(value) : value;
}

/** The choices that have this other spelling, or failing that, this spelling in another case. */
function choicesSpelled({ spellings }: Node, value: unknown): unknown[] {
  const fold = (each: unknown): unknown => (typeof each === "string" && !caseMatters(each) ? each.toLowerCase() : each);
  const folded = fold(value);
  const literal = unquote(value);
  const exact = spellings.filter(([spelling]) => spelling === value || spelling === literal);
  const near = exact.length > 0 ? exact : spellings.filter((pair) => pair.some((each) => fold(each) === folded));
  return [...new Set(near.map(([, choice]) => choice))];
}

/** Whether a value that was sent for a list can only be one of its `items`, and not the whole list in some other form. */
function isOneItem(items: Node, value: unknown): boolean {
  const { branches } = indexUnion(items);
  if (isRecord(value)) {
    // `{}` may be an empty list, and `{ "item": [1, 2] }` a list as XML would have it.
    const keys = Object.keys(value);
    return keys.length > 0 && keys.every((key) => declares(branches, key));
  }
  // "a,b" may be two items, and "" none. Where any text will do, so may "a/b" and "none".
  const mayBeList = typeof value === "string" && /^(null|none)?$|[\s,;|]/i.test(value);
  return !branches.some(({ kinds, rules, choices }) => kinds & STRING && !choices && (mayBeList || !shapesText(rules)));
}

/** What a value that does not fit was surely meant to be. The result is still to be checked. */
export function repair(node: Node, value: unknown, kind: number, pass: Pass): [Repair["kind"], unknown] | undefined {
  const literal = unquote(value);
  if (literal !== value && node.kinds & kindOf(literal) && node.choices?.has(literal) !== false) {
    return ["quoted_literal", literal];
  }
  if (kind === INTEGER && node.as === "bigint") return ["bigint_number", String(value)];
  if (node.choices) {
    const [choice, rival] = choicesSpelled(node, value);
    return choice === undefined || node.choices.has(value) || rival !== undefined
      ? undefined
      : ["enum_spelling", choice];
  }
  if (node.kinds & CONTAINER && looksLikeContainer(value)) {
    const container = parseContainer(value, pass);
    return container ? ["json_text", container] : undefined;
  }
  // Within a list, [1, 2] could mean [[1, 2]] as well as [[1], [2]].
  const isLone = kind & ~(ARRAY | NULL | node.kinds) && typeof pass.path.at(-1) !== "number";
  return isLone && node.kinds & ARRAY && node.prefix.length === 0 && isOneItem(node.items, value)
    ? ["lone_item", [value]]
    : undefined;
}

/** Repairs the slips that only the arguments as a whole can have. Anything else is given back as it is. */
export function repairRoot(root: Node, sent: unknown, pass: Pass): unknown {
  // https://github.com/langchain-ai/langchain/issues/33896
  if (sent === null && root.kinds === OBJECT && ![...root.fields.values()].some((field) => field.required)) {
    noteRepair(pass, "blank");
    return {};
  }
  // A model may wrap the arguments as its own format for a call does: https://github.com/vllm-project/vllm/issues/35901
  const keys = isRecord(sent) && !root.others ? Object.keys(sent) : [];
  const [key = ""] = keys;
  if (!/^(arguments|parameters|args|params|kwargs|input)$/.test(key) || keys.length > 1 || declares([root], key))
    return sent;
  const wrapped = (sent as PlainObject)[key];
  const inner = parseContainer(wrapped, pass) ?? wrapped;
  if (kindOf(inner) !== OBJECT) return sent;
  noteRepair(pass, "wrapper");
  return pass.log?.restorer ? pass.log.restorer.restore(inner as JsonObject) : inner;
}
