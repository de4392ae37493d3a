import { exceed } from "../limits.js";
import type { PlainObject } from "../values.js";
import { decodeArray, decodeObject } from "./containers.js";
import { misfit } from "./issues.js";
import { ARRAY, HUGE, NULL } from "./kinds.js";
import type { Node } from "./node.js";
import { attempt, decode, MISFIT, noteRepair, type Pass } from "./pass.js";
import { repair } from "./repair.js";
import type { Rule } from "./rules.js";
import { decodeUnion } from "./union.js";

/** Decodes a value that needs more than a test of its kind. */
export function visit(node: Node, value: unknown, kind: number, pass: Pass, key?: string | number): unknown {
  if (!pass.log && !pass.trying) return decodeKind(node, value, kind, pass);
  const path = key === undefined ? undefined : pass.log?.path;
  if (key !== undefined) pass.inArray = typeof key === "number";
  path?.push(key as string | number);
  const isRepeatable = pass.trying && node.shared && kind >= ARRAY;
  const result = isRepeatable ? decodeOnce(node, value, kind, pass) : decodeKind(node, value, kind, pass);
  path?.pop();
  return result;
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
  if (!(kind & node.kinds)) return mend(node, value, kind, pass);
  return kind < ARRAY ? decodeSimple(node, value, kind, pass) : decodeContainer(node, value, kind, pass);
}

function obeys({ rules }: Node, value: unknown, kind: number): boolean {
  for (let index = 0; index < rules.length; index++) {
    const rule = rules[index] as Rule;
    if (rule.kinds & kind && !rule.test(value as never, rule.bound as never)) return false;
  }
  return true;
}

function decodeSimple(node: Node, value: unknown, kind: number, pass: Pass): unknown {
  const member = node.choices ? node.choices.get(value) : value;
  if (member === undefined || !obeys(node, value, kind)) return mend(node, value, kind, pass);
  if (kind === HUGE) pass.keys = Number.NaN;
  if (!pass.revives || kind === NULL) return value;
  return node.revive ? node.revive(member as never) : member;
}

function decodeContainer(node: Node, value: unknown, kind: number, pass: Pass): unknown {
  if (node.choices) return mend(node, value, kind, pass);
  const { limits } = pass;
  if (++pass.depth > limits.depth) exceed("depth", limits);
  if (pass.size + (kind === ARRAY ? (value as unknown[]).length : 0) > limits.size) exceed("size", limits);
  const result =
    kind === ARRAY ? decodeArray(node, value as unknown[], pass) : decodeObject(node, value as PlainObject, pass);
  pass.depth--;
  if (result === MISFIT) return MISFIT;
  if (!obeys(node, pass.revives ? value : result, kind)) return mend(node, value, kind, pass);
  return pass.revives && node.revive ? node.revive(result as never) : result;
}

function mend(node: Node, value: unknown, kind: number, pass: Pass): unknown {
  const repaired = pass.repairs && repair(node, value, kind, pass);
  // Problems inside a list that the model never sent would only confuse it.
  if (!repaired || (repaired[0] === "lone_item" && pass.log && attempt(node, repaired[1], pass, true) === MISFIT)) {
    return misfit(node, value, pass);
  }
  noteRepair(pass, repaired[0]);
  return decode(node, repaired[1], pass);
}
