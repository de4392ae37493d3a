// Tells which branch of a union a value was meant for, even where it does not fit. The decoder uses this to choose the
// problems to report, and providers use it to undo their changes to a branch. Only the top level of the value is looked
// at, so nested unions take linear time.
import { getOwn, isObject, type PlainObject } from "../json/values.js";
import { kindOf, OBJECT } from "./kinds.js";
import type { Node } from "./types.js";
import { indexUnion } from "./union-index.js";

const MISSING_KEYS = 1;
const WRONG_VALUE = 2;
const UNKNOWN_KEY = 3;

/** Whether a value is of a kind that the node takes, and is one of its choices if it has any. */
const resembles = (node: Node, value: unknown): boolean =>
  node.anyOf
    ? indexUnion(node).branches.some((branch) => resembles(branch, value))
    : !!(node.kinds & kindOf(value)) && node.choices?.has(value) !== false;

/** Zero for a value that looks like the branch, and more for each thing that is wrong with it. */
function distance(branch: Node, value: unknown): number {
  if (!isObject(value)) return 0;
  if (Array.isArray(value)) return resembles(branch.prefix[0] ?? branch.items, value[0]) ? 0 : WRONG_VALUE;
  let sum = branch.required.some((key) => !Object.hasOwn(value, key)) ? MISSING_KEYS : 0;
  for (const key of Object.keys(value)) {
    const field = branch.fields.get(key);
    if (field) sum += resembles(field.node, value[key]) ? 0 : WRONG_VALUE;
    else if (!branch.others) sum += UNKNOWN_KEY;
  }
  return sum;
}

/** The branches that a value is nearest to, out of those that its kind and its tag allow. Several mean a tie. */
export function nearestBranches(union: Node, value: unknown): Node[] {
  const { byKind, tag } = indexUnion(union);
  const kind = kindOf(value);
  const tagged = kind === OBJECT && tag?.branches.get(getOwn(value as PlainObject, tag.key));
  const branches = (tagged || (byKind[kind] ?? [])).filter((branch) => resembles(branch, value));
  const distances = branches.map((branch) => distance(branch, value));
  const least = Math.min(...distances);
  return branches.filter((_, index) => distances[index] === least);
}
