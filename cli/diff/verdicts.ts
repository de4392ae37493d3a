// Whether a change matters, and why.
import type { Effect } from "./schemas/compare.js";

/** From the worst. */
export const SEVERITIES = ["breaking", "less safe", "compatible"] as const;

export interface Verdict {
  severity: (typeof SEVERITIES)[number];
  why: string;
}

export interface Change extends Verdict {
  tool: string;
  /** Such as `arguments.items[].id`, `result.total` or `needsApproval`. It is empty for the whole tool. */
  path: string;
  was: string;
  now: string;
  /** Arguments that were valid before the change. */
  call?: unknown;
}

export const breaking = (why: string): Verdict => ({ severity: "breaking", why });
export const lessSafe = (why: string): Verdict => ({ severity: "less safe", why });
export const compatible = (why: string): Verdict => ({ severity: "compatible", why });

export const bySeverity = (a: Verdict, b: Verdict): number =>
  SEVERITIES.indexOf(a.severity) - SEVERITIES.indexOf(b.severity);

const REFUSED = breaking("A call that was valid may now be refused.");
const TAKES_MORE = compatible("It takes values that it refused.");
const LOOSER = compatible("A bound is looser or lost.");
const MAY_LACK = breaking("A result may lack what it had.");
const SENDS_MORE = lessSafe("A result sends more.");
const PROMISES_MORE = compatible("A result is described more narrowly.");
const PROMISES_LESS = compatible("A result may hold values that it did not.");

export const LOST_DESCRIPTION = compatible("A description is lost.");
export const TOLD_OTHERWISE = compatible("The model is told something else.");
export const TOLD_MORE = compatible("The model is told more.");
const TOLD_LESS = compatible("The model is told less.");

/** What each effect means for the arguments, and for the result. With no verdict, it means nothing there. */
const VERDICTS: Record<Effect, [Verdict, Verdict?]> = {
  lostValue: [REFUSED, PROMISES_MORE],
  lostShape: [REFUSED, MAY_LACK],
  lostKey: [breaking("A call that sends it may now be refused."), MAY_LACK],
  newValue: [TAKES_MORE, PROMISES_LESS],
  newType: [TAKES_MORE, breaking("A result may hold another type in place of what it had.")],
  newShape: [TAKES_MORE, SENDS_MORE],
  newKey: [compatible("It is optional."), SENDS_MORE],
  typedKey: [breaking("The object is open, so this key took any value."), PROMISES_MORE],
  namedKey: [TOLD_MORE, PROMISES_MORE],
  unnamedKey: [compatible("The object is open, so it is still taken, but the model is not told of it."), MAY_LACK],
  required: [breaking("A call that leaves it out is refused."), PROMISES_MORE],
  optional: [compatible("A call may leave it out."), MAY_LACK],
  tighter: [REFUSED, PROMISES_MORE],
  looser: [LOOSER, PROMISES_LESS],
  fewerItems: [LOOSER, MAY_LACK],
  moreItems: [LOOSER, SENDS_MORE],
  doubtful: [breaking("Its alternatives may overlap, and a value that fits two is refused.")],
  closed: [REFUSED, MAY_LACK],
  opened: [TAKES_MORE, SENDS_MORE],
  closedByName: [breaking("A call with an unknown key is now refused.")],
  openedByDefault: [compatible("The model is no longer told that unknown keys are refused, though they may still be.")],
  lostDescription: [LOST_DESCRIPTION, LOST_DESCRIPTION],
  changedDescription: [TOLD_OTHERWISE, TOLD_OTHERWISE],
  newDescription: [TOLD_MORE, TOLD_MORE],
  lostDefault: [compatible("A default is lost.")],
  changedDefault: [compatible("A call that leaves it out gets another value.")],
  newDefault: [compatible("A call that leaves it out gets this value.")],
  lostDeprecated: [TOLD_LESS, TOLD_LESS],
  changedDeprecated: [TOLD_OTHERWISE, TOLD_OTHERWISE],
  newDeprecated: [TOLD_MORE, TOLD_MORE],
  lostExamples: [TOLD_LESS, TOLD_LESS],
  changedExamples: [TOLD_OTHERWISE, TOLD_OTHERWISE],
  newExamples: [TOLD_MORE, TOLD_MORE],
};

/** The worst that a difference's effects mean for one side of a tool. */
export const verdictOn = (effects: Effect[], side: "arguments" | "result"): Verdict | undefined =>
  effects.flatMap((effect) => VERDICTS[effect][side === "arguments" ? 0 : 1] ?? []).sort(bySeverity)[0];
