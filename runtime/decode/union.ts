import { getOwn, type PlainObject, sameJson } from "../json/values.js";
import { misfit } from "./issues.js";
import { ARRAY, kindOf, OBJECT, STRING } from "./kinds.js";
import type { Node } from "./node.js";
import { attempt, decode, decodeRepaired, MISFIT, noteRepair, type Pass } from "./pass.js";
import { parseContainer } from "./repair.js";
import { indexUnion } from "./union-index.js";

const countDeclared = (branch: Node, keys: string[]): number =>
  keys.filter((key) => branch.fieldsByKey?.has(key)).length;

/** A key that another branch declares is not unknown, so dropping it would change what was meant. */
function keepingKeys(branches: Node[], object: object): Node[] {
  const declared = Object.keys(object).filter((key) => branches.some((branch) => branch.fieldsByKey?.has(key)));
  return branches.filter((branch) => branch.others || countDeclared(branch, declared) === declared.length);
}

/** The branch that a container most resembles: by its keys, or by its first item. */
function findMeant(branches: Node[], container: object): Node | undefined {
  if (Array.isArray(container)) {
    return branches.find(({ prefix, items }) => (prefix[0] ?? items).kinds & kindOf(container[0])) ?? branches[0];
  }
  const keys = Object.keys(container);
  const scores = branches.map((branch) => countDeclared(branch, keys));
  const best = Math.max(...scores);
  return best > 0 || branches.length === 1 ? branches[scores.indexOf(best)] : undefined;
}

/** Reports the problems of the branch that was meant, or else of the whole union. */
function explain(node: Node, likely: Node[], value: unknown, kind: number, pass: Pass): typeof MISFIT {
  const meant = pass.log && kind >= ARRAY && findMeant(likely, value as object);
  return meant && decode(meant, value, pass) === MISFIT ? MISFIT : misfit(node, value, pass);
}

/** Repairs a value that no branch takes as it is, if all the branches that can repair it agree. */
function repairUnion(node: Node, likely: Node[], value: unknown, kind: number, pass: Pass): unknown {
  const { branches } = indexUnion(node);
  const takesContainers = branches.some(({ kinds }) => kinds >= ARRAY);
  const container = kind === STRING && takesContainers && parseContainer(value as string, pass);
  if (container) {
    noteRepair(pass, "json_text");
    return decodeRepaired(node, value, container, pass);
  }

  const sameKind = kind === OBJECT ? keepingKeys(likely, value as object) : likely;
  const fits = (likely.length > 0 && kind !== STRING ? sameKind : branches)
    .map((branch) => ({ branch, result: attempt(branch, value, pass, true) }))
    .filter(({ result }) => result !== MISFIT);
  const [first] = fits;
  if (!first) return explain(node, likely, value, kind, pass);
  if (fits.every(({ result }) => sameJson(result, first.result))) {
    return pass.log ? decode(first.branch, value, pass) : first.result;
  }
  // The slips themselves are what the model has to settle.
  pass.repairs = false;
  explain(node, likely, value, kind, pass);
  pass.repairs = true;
  return MISFIT;
}

/** Trials report nothing, so that their results can be reused. The branch that wins is then decoded for the log. */
export function visitUnion(node: Node, value: unknown, pass: Pass): unknown {
  const kind = kindOf(value, pass.owned);
  const { byKind, tag } = indexUnion(node);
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
  return (pass.repairs ? repairUnion : explain)(node, likely, value, kind, pass);
}
