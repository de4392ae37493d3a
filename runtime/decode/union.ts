import { getOwn, type PlainObject, sameJson } from "../json/values.js";
import { nearestBranches } from "./branches.js";
import { parseContainer } from "./container-text.js";
import { refuseContainerText } from "./garbled.js";
import { misfit, refuse } from "./issues.js";
import { CONTAINER, kindOf, OBJECT, STRING } from "./kinds.js";
import type { Node, UnionIndex } from "./node.js";
import { attempt, decode, decodeRepaired, MISFIT, noteRepair, type Pass, wouldFit } from "./pass.js";
import { declares, indexUnion } from "./union-index.js";

/** Leaves out the branches that would drop a key which another branch declares. That would change what was meant. */
function keepingKeys(branches: Node[], object: object): Node[] {
  const declared = Object.keys(object).filter((key) => declares(branches, key));
  return branches.filter((branch) => branch.others || declared.every((key) => declares([branch], key)));
}

/** Reports the problems of the branch that was meant. Where nothing points to one, it describes the whole union. */
function explain(node: Node, value: unknown, kind: number, pass: Pass): typeof MISFIT {
  const nearest = pass.log && kind & CONTAINER ? nearestBranches(node, value) : [];
  const hasNoClue =
    kind === OBJECT && nearest.length > 1 && !Object.keys(value as object).some((key) => declares(nearest, key));
  const meant = !hasNoClue && nearest[0];
  return meant && decode(meant, value, pass) === MISFIT ? MISFIT : misfit(node, value, pass);
}

/** Repairs a value that no branch takes as it is, if all the branches that can repair it agree. */
function repairUnion(node: Node, likely: Node[], value: unknown, kind: number, pass: Pass): unknown {
  const { branches, kinds } = indexUnion(node);
  const container = kinds & CONTAINER && parseContainer(value, pass);
  if (container) {
    noteRepair(pass, "json_text");
    return decodeRepaired(node, value, container, pass);
  }

  const sameKind = kind === OBJECT ? keepingKeys(likely, value as object) : likely;
  const fits = (likely.length > 0 && kind !== STRING ? sameKind : branches)
    .map((branch) => ({ branch, result: attempt(branch, value, pass, true) }))
    .filter(({ result }) => result !== MISFIT);
  const [first] = fits;
  if (!first) return explain(node, value, kind, pass);
  if (fits.every(({ result }) => sameJson(result, first.result))) {
    // Attempts report nothing, so the branch is decoded again to report its repairs.
    return pass.log ? decode(first.branch, value, pass) : first.result;
  }
  // Two branches would repair this value differently, so report it unrepaired and let the model choose.
  pass.repairs = false;
  explain(node, value, kind, pass);
  pass.repairs = true;
  return MISFIT;
}

/** Decodes a value with the first branch that takes it as it is. Failing that, it repairs or explains the value. */
function decodeBranch(node: Node, { byKind, tag }: UnionIndex, value: unknown, pass: Pass): unknown {
  const kind = kindOf(value, pass.owned);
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
  return pass.repairs ? repairUnion(node, likely, value, kind, pass) : explain(node, value, kind, pass);
}

export function visitUnion(node: Node, value: unknown, pass: Pass): unknown {
  const index = indexUnion(node);
  const result = decodeBranch(node, index, value, pass);
  if (result === MISFIT) return MISFIT;
  const json = pass.revives ? value : result;
  for (const { anyOf = [] } of index.exclusive) {
    const fitting = anyOf.filter((branch) => wouldFit(branch, json, pass));
    if (fitting.length > 1) return refuse("a value that fits only one of its alternatives", value, pass);
  }
  return (typeof json === "string" && refuseContainerText(node, json, pass)) || result;
}
