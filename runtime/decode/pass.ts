import { exceed } from "../errors/limits.js";
import type { Path } from "../errors/tool-error.js";
import { entryOf } from "../json/maps.js";
import { isObject } from "../json/values.js";
import type { Repair } from "./repair-kinds.js";
import type { Node, Pass } from "./types.js";

/** What decoding gives for a value that does not fit. */
export const MISFIT: unique symbol = Symbol();

/** Checks a value against a node, and gives the decoded value or `MISFIT`. The value itself is never changed. */
export function decode(node: Node, value: unknown, pass: Pass): unknown {
  if (!isObject(value)) return node.visit(node, value, pass);
  if (pass.path.length >= pass.limits.depth) exceed("depth", pass.limits);
  return node.shared && !pass.log ? visitOnce(node, value, pass) : node.visit(node, value, pass);
}

/** Decodes a property or an item. */
export function decodeAt(key: string | number, node: Node, value: unknown, pass: Pass): unknown {
  pass.path.push(key);
  const result = decode(node, value, pass);
  pass.path.pop();
  return result;
}

/** Remembers each result. The branches of a recursive union meet the same objects, which would take exponential time. */
function visitOnce(node: Node, value: unknown, pass: Pass): unknown {
  pass.tried ??= [new Map(), new Map()];
  const results = entryOf(pass.tried[pass.repairs ? 1 : 0] as Map<Node, Map<unknown, unknown>>, node, () => new Map());
  return entryOf(results, value, () => node.visit(node, value, pass));
}

/** Decodes a value without reporting anything. */
export function attempt(node: Node, value: unknown, pass: Pass, repairs?: boolean): unknown {
  const { log, repairs: before } = pass;
  pass.log = undefined;
  pass.repairs = repairs;
  const result = decode(node, value, pass);
  pass.log = log;
  pass.repairs = before;
  return result;
}

export const wouldFit = (node: Node, value: unknown, pass: Pass, repairs?: boolean): boolean =>
  attempt(node, value, pass, repairs) !== MISFIT;

/** Each report holds a whole path, so a million of them would fill the heap. Later repairs are made but not reported. */
const MAX_REPORTED_REPAIRS = 1000;

export function noteRepair({ log, path }: Pass, kind: Repair["kind"], ...keys: Path): void {
  if (log && log.repairs.length < MAX_REPORTED_REPAIRS) log.repairs.push({ kind, path: [...path, ...keys] });
}

/** Whether a pass that has met a misfit goes on to look for more. */
export const wantsIssues = ({ log, limits }: Pass): boolean => !!log && log.issues.length <= limits.issues;
