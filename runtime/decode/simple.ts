import { misfit } from "./issues.js";
import { ARRAY, HUGE, kindOf, NULL } from "./kinds.js";
import type { Node } from "./node.js";
import { attempt, decodeRepaired, MISFIT, noteRepair, type Pass } from "./pass.js";
import { hasLengthInRange, isInRange } from "./range.js";
import { repair } from "./repair.js";
import { passesTests } from "./rules.js";

/** Decodes a string, number, boolean or null. To this, any container is a misfit. */
export function visitSimple(node: Node, value: unknown, pass: Pass): unknown {
  const kind = kindOf(value, pass.owned);
  const member = node.choices === undefined ? value : node.choices.get(value);
  const fits =
    kind & node.kinds &&
    kind < ARRAY &&
    member !== undefined &&
    (typeof value !== "string" || hasLengthInRange(node, value)) &&
    (typeof value !== "number" || isInRange(node, value)) &&
    (!(kind & node.tested) || passesTests(node.rules, value, kind));
  if (!fits) return mend(node, value, kind, pass);
  if (kind === HUGE) pass.keys = Number.NaN;
  if (!pass.revives || kind === NULL) return value;
  return node.revive === undefined ? member : node.revive(member as never);
}

/** Repairs a value that does not fit, if the pass does that, or else reports it. */
export function mend(node: Node, value: unknown, kind: number, pass: Pass): unknown {
  const repaired = pass.repairs && repair(node, value, kind, pass);
  // Problems inside a list that the model never sent would only confuse it.
  if (!repaired || (repaired[0] === "lone_item" && pass.log && attempt(node, repaired[1], pass, true) === MISFIT)) {
    return misfit(node, value, pass);
  }
  noteRepair(pass, repaired[0]);
  return decodeRepaired(node, value, repaired[1], pass);
}
