import { exceed } from "../limits.js";
import type { PlainObject } from "../values.js";
import { decodeArray, decodeObject } from "./containers.js";
import { misfit } from "./issues.js";
import { ARRAY, kindOf, NULL, REAL, STRING } from "./kinds.js";
import type { Node } from "./node.js";
import { MISFIT, noteRepair, type Pass } from "./pass.js";
import { repair } from "./repair.js";
import { decodeUnion } from "./union.js";

/** Checks a value against a node, and gives the decoded value or `MISFIT`. The value itself is never changed. */
export function decode(node: Node, value: unknown, pass: Pass): unknown {
  const kind = kindOf(value, pass.owned);
  pass.size += kind === STRING ? (value as string).length : 1;
  if (kind & node.plain) return value;
  return pass.trying && node.shared && kind >= ARRAY
    ? decodeOnce(node, value, kind, pass)
    : decodeKind(node, value, kind, pass);
}

/** Branches of a recursive union meet the same objects again, which would take exponential time. */
function decodeOnce(node: Node, value: unknown, kind: number, pass: Pass): unknown {
  pass.tried ??= [new Map(), new Map()];
  const nodes = pass.tried[Number(pass.repairs)];
  const results = nodes?.get(node) ?? new Map();
  nodes?.set(node, results);
  if (!results.has(value)) results.set(value, decodeKind(node, value, kind, pass));
  return results.get(value);
}

function decodeKind(node: Node, value: unknown, kind: number, pass: Pass): unknown {
  if (node.anyOf) return decodeUnion(node, value, kind, pass);
  if (!(kind & node.kinds) || node.choices?.has(value) === false) return mend(node, value, kind, pass);

  let result = value;
  if (kind >= ARRAY) {
    const { limits } = pass;
    if (++pass.depth > limits.depth) exceed("depth", limits);
    if (pass.size + (kind === ARRAY ? (value as unknown[]).length : 0) > limits.size) exceed("size", limits);
    result =
      kind === ARRAY ? decodeArray(node, value as unknown[], pass) : decodeObject(node, value as PlainObject, pass);
    pass.depth--;
    if (result === MISFIT) return MISFIT;
  } else if (kind === REAL && Math.abs(value as number) > Number.MAX_SAFE_INTEGER) {
    pass.keys = Number.NaN;
  }

  for (const rule of node.rules) {
    if (rule.kinds & kind && !rule.test(pass.revives ? value : result)) return mend(node, value, kind, pass);
  }
  if (!pass.revives || kind === NULL) return result;
  if (node.choices) result = node.choices.get(value);
  return node.revive ? node.revive(result as never) : result;
}

function mend(node: Node, value: unknown, kind: number, pass: Pass): unknown {
  const repaired = pass.repairs && repair(node, value, kind, pass);
  if (!repaired) return misfit(node, value, pass);
  noteRepair(pass, repaired[0]);
  return decode(node, repaired[1], pass);
}
