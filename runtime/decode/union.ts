import { compareJson, getOwn, type PlainObject } from "../json/values.js";
import { nearestBranches } from "./branches.js";
import { parseContainer } from "./container-text.js";
import { copyAs, opened } from "./decoded.js";
import { refuseContainerText } from "./garbled.js";
import { misfit, refuse } from "./issues.js";
import { CONTAINER, kindOf, OBJECT, STRING } from "./kinds.js";
import { attempt, decode, decodeAt, MISFIT, noteRepair, wouldFit } from "./pass.js";
import type { Node, Pass } from "./types.js";
import { declares, indexUnion } from "./union-index.js";

/** Leaves out the branches that would drop a key which another branch declares. That would change what was meant. */
function keepingKeys(branches: Node[], object: object): Node[] {
  const declared = Object.keys(object).filter((key) => declares(branches, key));
  return branches.filter((branch) => branch.others || declared.every((key) => declares([branch], key)));
}

/** Reports the problems of the branch that was meant. Where nothing points to one, it describes the whole union. */
function explain(node: Node, value: unknown, kind: number, pass: Pass): typeof MISFIT {
  const nearest = pass.log ? nearestBranches(node, value).filter((branch) => kind & CONTAINER || branch.hasCodec) : [];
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
    return decode(node, container, pass);
  }

  const sameKind = kind === OBJECT ? keepingKeys(likely, value as object) : likely;
  const fits = (likely.length > 0 && kind !== STRING ? sameKind : branches)
    .map((branch) => ({ branch, result: attempt(branch, value, pass, true) }))
    .filter(({ result }) => result !== MISFIT);
  const [first] = fits;
  if (!first) return explain(node, value, kind, pass);
  if (fits.every(({ result }) => compareJson(result, first.result, opened) === 0)) {
    // Attempts report nothing, so the branch is decoded again to report its repairs.
    return pass.log ? decode(first.branch, value, pass) : first.result;
  }
  // Two branches would repair this value differently, so report it unrepaired and let the model choose.
  pass.repairs = false;
  explain(node, value, kind, pass);
  pass.repairs = true;
  return MISFIT;
}

/** Refuses a value that a branch takes, but the union as a whole does not. */
function refuseAmbiguous(node: Node, json: unknown, pass: Pass): typeof MISFIT | undefined {
  for (const { anyOf = [] } of indexUnion(node).exclusive) {
    const fitting = anyOf.filter((branch) => wouldFit(branch, json, pass));
    if (fitting.length > 1) return refuse("a value that fits only one of its alternatives", json, pass);
  }
  return typeof json === "string" ? refuseContainerText(node, json, pass) : undefined;
}

/** Decodes a value with the first branch that takes it as it is. Failing that, it repairs or explains the value. */
export function visitUnion(node: Node, value: unknown, pass: Pass): unknown {
  const { byKind, tag, exclusive } = indexUnion(node);
  const kind = kindOf(value);
  let likely = byKind[kind] ?? [];
  if (tag && kind === OBJECT) {
    const given = getOwn(value as PlainObject, tag.key);
    const tagged = tag.branches.get(attempt(tag.node, given, pass, pass.repairs));
    if (!tagged) return decodeAt(tag.key, tag.node, given, pass);
    likely = tagged;
  }
  for (const branch of likely) {
    const result = attempt(branch, value, pass);
    if (result !== MISFIT) return refuseAmbiguous(node, value, pass) ?? result;
  }
  const repaired = pass.repairs ? repairUnion(node, likely, value, kind, pass) : explain(node, value, kind, pass);
  if (repaired === MISFIT) return MISFIT;
  return refuseAmbiguous(node, exclusive.length > 0 ? copyAs("written", repaired) : opened(repaired), pass) ?? repaired;
}
