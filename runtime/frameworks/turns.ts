// A framework starts all the calls of a response at once. This puts them back in order.
import { wasInterrupted } from "../call/answer.js";
import { type CheckedCall, isValid } from "../call/core.js";
import { notStarted } from "../call/interrupt.js";
import { createTurn, type Turn } from "../call/turn.js";
import { refusal } from "../errors/tool-error.js";
import { entryOf } from "../json/maps.js";
import { isObject, isPlain, sameJson } from "../json/values.js";
import type { Answer } from "../results/answer.js";

export interface CallInTurn extends CheckedCall {
  /** The framework's own context, for when there is no `context` option. */
  readonly context?: unknown;
  /** An object that the calls of one response share. They run in the order in which they are handed over. */
  readonly turn?: object | undefined;
  /** Set where no other response has this `turn`. Otherwise a turn ends as soon as none of its calls is running. */
  readonly isTurnUnique?: boolean;
  /** Where it is not yet known whether the call would overtake another, this settles with `false` if it would. */
  readonly mayStart?: Promise<boolean> | undefined;
}

interface OpenTurn<Sent> {
  turn: Turn<Sent>;
  started: { call: CallInTurn; result: Promise<Sent>; hasFailed: boolean }[];
}

/** A framework may copy a context for each call. Anything that could tell two users apart makes two contexts. */
function isSameContext(a: unknown, b: unknown): boolean {
  if (!isObject(a) || !isObject(b) || !isPlain(a) || !isPlain(b)) return a === b;
  return Object.keys({ ...a, ...b }).every((key) => a[key] === b[key]);
}

/** A call with no id is always its own, since a model may well roll a die twice. */
export const isSameCall = (a: CallInTurn, b: CallInTurn): boolean =>
  !!a.id &&
  isSameContext(a.context, b.context) &&
  a.id === b.id &&
  a.name === b.name &&
  isValid(a) &&
  isValid(b) &&
  sameJson(a.args.shown(), b.args.shown());

/** Gives a function that runs a call after the earlier ones of its turn. A call that came twice runs once. */
export function inTurns<Checked extends CallInTurn, Sent extends Pick<Answer, "error">>(
  runNow: (call: Checked) => Promise<Sent>,
  concurrency: number | undefined,
): (call: Checked) => Promise<Sent> {
  const open = new WeakMap<object, OpenTurn<Sent>>();
  const start = (): OpenTurn<Sent> => ({ turn: createTurn<Sent>(wasInterrupted, concurrency), started: [] });

  return async (given) => {
    const call = !given.mayStart || (await given.mayStart) ? given : heldBack(given);
    if (!call.turn) return runNow(call);
    const { turn, started } = entryOf(open, call.turn, start);
    const twin = started.findLast((earlier) => isSameCall(earlier.call, call));
    // A wrapper may hand a failed call over again, to retry it. Where it is known to be another copy, it is no retry.
    if (twin && !(twin.hasFailed && (twin.call.args === call.args || !call.isTurnUnique))) return twin.result;
    const own = { call, result: turn.add(call, runNow), hasFailed: false };
    started.push(own);
    try {
      const sent = await own.result;
      own.hasFailed = !!sent.error;
      return sent;
    } finally {
      if (!call.isTurnUnique && turn.isIdle()) open.delete(call.turn);
    }
  };
}

/** Whether a call must not overtake an earlier one that waits for approval. */
export const keepsOrder = ({ concurrency = 1 }: { concurrency?: number | undefined }): boolean => concurrency <= 1;

/** Refuses a call that would overtake an earlier one, which the framework has set aside. */
export const heldBack = <Checked extends CheckedCall>(call: Checked): Checked => ({
  ...call,
  refusal:
    call.refusal ??
    refusal("The call did not run, since an earlier call was still waiting. Make it again if it is still needed.", {
      code: "aborted",
    }),
});

type Queue<Sent> = <Checked extends CheckedCall & { signal?: AbortSignal | undefined }>(
  call: Checked,
  run: (call: Checked) => Promise<Sent>,
) => Promise<Sent>;

/** Applies a `concurrency` to all calls, whoever makes them. Without one, each call runs at once. */
export function oneQueue<Sent extends Pick<Answer, "error">>(concurrency: number | undefined): Queue<Sent> {
  if (concurrency === undefined) return (call, run) => run(call);
  let turn: Turn<Sent> | undefined;
  let interruptions = 0;
  return (call, run) => {
    if (!turn || turn.isIdle()) turn = createTurn<Sent>(() => false, concurrency);
    const before = interruptions;
    return turn.add(call, async (next) => {
      // An interrupted function may still be running. That cancels the calls that were waiting, and none that come later.
      if (interruptions > before) return run({ ...next, refusal: notStarted() });
      const hasStarted = isValid(next) && !next.signal?.aborted;
      const sent = await run(next);
      if (hasStarted && wasInterrupted(sent)) interruptions++;
      return sent;
    });
  };
}
