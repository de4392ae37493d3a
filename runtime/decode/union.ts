import { getOwn, type PlainObject, sameJson } from "../values.js";
import { misfit } from "./issues.js";
import { ARRAY, OBJECT, STRING } from "./kinds.js";
import type { Node } from "./node.js";
import { attempt, decode, MISFIT, noteRepair, type Pass } from "./pass.js";
import { parseContainer } from "./repair.js";
import { indexUnion } from "./union-index.js";

const countKnownKeys = (branch: Node, keys: string[]): number =>
  keys.filter((key) => branch.fieldsByKey?.has(key)).length;

export function decodeUnion(node: Node, value: unknown, kind: number, pass: Pass): unknown {
  const { branches, byKind, tag } = indexUnion(node);
  let likely = byKind[kind] ?? [];
  if (tag && kind === OBJECT) {
    const given = getOwn(value as PlainObject, tag.key);
    const tagged = tag.branches.get(given) ?? tag.branches.get(attempt(tag.node, given, pass, pass.repairs));
    if (!tagged) return decode(tag.node, given, pass, tag.key);
    likely = tagged;
  }
  if (!pass.repairs && !pass.log && likely.length === 1) return decode(likely[0] as Node, value, pass);
  for (const branch of likely) {
    const result = attempt(branch, value, pass, false);
    if (result !== MISFIT) return result;
  }

  const keys = kind === OBJECT ? Object.keys(value as PlainObject) : [];
  if (pass.repairs) {
    const container =
      kind === STRING && branches.some(({ kinds }) => kinds >= ARRAY) && parseContainer(value as string, pass);
    if (container) {
      noteRepair(pass, "json_text");
      return decode(node, container, pass);
    }
    // A key that another branch declares is not unknown, so dropping it would change what was meant.
    const declared = keys.filter((key) => likely.some((branch) => branch.fieldsByKey?.has(key)));
    const keepsKeys = (branch: Node): boolean =>
      !!branch.others || countKnownKeys(branch, declared) === declared.length;
    const fits = (likely.length > 0 && kind > STRING ? likely.filter(keepsKeys) : branches)
      .map((branch) => ({ branch, result: attempt(branch, value, pass, true) }))
      .filter(({ result }) => result !== MISFIT);
    const [first] = fits;
    if (first && fits.every(({ result }) => sameJson(result, first.result))) {
      return pass.log ? decode(first.branch, value, pass) : first.result;
    }
    if (first) return misfit(node, value, pass);
  }

  // Report the branch that was meant, where one stands out.
  const scores = likely.map((branch) => countKnownKeys(branch, keys));
  const best = Math.max(...scores);
  const [meant, rival] = likely.filter((_, index) => scores[index] === best);
  if (!pass.log || !meant || rival || kind < ARRAY) return misfit(node, value, pass);
  return decode(meant, value, pass) === MISFIT ? MISFIT : misfit(node, value, pass);
}
