import { matched } from "./decoded.js";
import { refuseContainerText } from "./garbled.js";
import { misfit } from "./issues.js";
import { CONTAINER, NULL, STRING } from "./kinds.js";
import { decode, MISFIT, noteRepair, wouldFit } from "./pass.js";
import { repair } from "./repair.js";
import { obeys } from "./rules.js";
import type { Node, Pass } from "./types.js";

/** Decodes a string, number, boolean or null. An array or object that gets here does not fit. */
export function visitSimple(node: Node, value: unknown, kind: number, pass: Pass): unknown {
  const fits = kind & node.kinds & ~CONTAINER && node.choices?.has(value) !== false && obeys(node.rules, value, kind);
  if (!fits) return mend(node, value, kind, pass);
  if (kind === STRING && node.kinds & CONTAINER && refuseContainerText(node, value as string, pass)) return MISFIT;
  return kind === NULL ? value : matched(node, value, pass);
}

/** Repairs a value that does not fit, if the pass does that, or else reports it. */
export function mend(node: Node, value: unknown, kind: number, pass: Pass): unknown {
  const repaired = pass.repairs && repair(node, value, kind, pass);
  // If a lone item does not fit either, report the list: a path such as `ids[0]` names nothing that the model sent.
  if (!repaired || (repaired[0] === "lone_item" && pass.log && !wouldFit(node, repaired[1], pass, true))) {
    return misfit(node, value, pass);
  }
  noteRepair(pass, repaired[0]);
  return decode(node, repaired[1], pass);
}
