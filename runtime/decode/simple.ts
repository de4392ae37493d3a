import { refuseContainerText } from "./garbled.js";
import { misfit } from "./issues.js";
import { CONTAINER, HUGE, kindOf, NULL, STRING } from "./kinds.js";
import type { Node } from "./node.js";
import { decodeRepaired, MISFIT, noteRepair, type Pass, wouldFit } from "./pass.js";
import { hasLengthInRange, isInRange } from "./range.js";
import { repair } from "./repair.js";
import { passesTests } from "./rules.js";

/** Decodes a string, number, boolean or null. An array or object that gets here does not fit. */
export function visitSimple(node: Node, value: unknown, pass: Pass): unknown {
  const kind = kindOf(value, pass.owned);
  const member = node.choices === undefined ? value : node.choices.get(value);
  const fits =
    kind & node.kinds &&
    !(kind & CONTAINER) &&
    member !== undefined &&
    (typeof value !== "string" || hasLengthInRange(node, value)) &&
    (typeof value !== "number" || isInRange(node, value)) &&
    (!(kind & node.tested) || passesTests(node.rules, value, kind));
  if (!fits) return mend(node, value, kind, pass);
  if (kind === HUGE) pass.hasHugeNumber = true;
  if (kind === STRING && node.kinds & CONTAINER && refuseContainerText(node, value as string, pass)) return MISFIT;
  if (!pass.revives || kind === NULL) return value;
  return node.revive === undefined ? member : node.revive(member as never);
}

/** Repairs a value that does not fit, if the pass does that, or else reports it. */
export function mend(node: Node, value: unknown, kind: number, pass: Pass): unknown {
  const repaired = pass.repairs && repair(node, value, kind, pass);
  // If a lone item does not fit either, report the list: a path such as `ids[0]` names nothing that the model sent.
  if (!repaired || (repaired[0] === "lone_item" && pass.log && !wouldFit(node, repaired[1], pass, true))) {
    return misfit(node, value, pass);
  }
  noteRepair(pass, repaired[0]);
  return decodeRepaired(node, value, repaired[1], pass);
}
