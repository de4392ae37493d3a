// A framework starts all the calls of a response at once. This puts them back in order.
import { cancelled, wasInterrupted } from "../call/answer.js";
import { createTurn, type Turn } from "../call/turn.js";
import { refusal, type ToolError } from "../errors/tool-error.js";
import { entryOf } from "../json/maps.js";
import { withoutRepeats } from "../providers/replies.js";
import type { Answer } from "../results/answer.js";
import type { FrameworkCall } from "./bridge.js";

interface OpenTurn<Sent> {
  turn: Turn<Sent>;
  /** The calls that are running or have succeeded. One that failed may be retried. */
  byId: Map<string | undefined, { call: FrameworkCall; result: Promise<Sent> }>;
}

/** Gives a function that runs a call after the earlier ones of its turn. A call that came twice runs once. */
export function inTurns<Sent extends Answer>(
  runNow: (call: FrameworkCall) => Promise<Sent>,
  concurrency: number | undefined,
): (call: FrameworkCall) => Promise<Sent> {
  const open = new WeakMap<object, OpenTurn<Sent>>();
  const start = (): OpenTurn<Sent> => ({ turn: createTurn<Sent>(wasInterrupted, concurrency), byId: new Map() });

  return async (call) => {
    if (!call.turn) return runNow(call);
    const { turn, byId } = entryOf(open, call.turn, start);
    const namesake = byId.get(call.id);
    if (namesake && withoutRepeats([namesake.call, call]).length === 1) return namesake.result;
    const result = turn.add((isStopped) => runNow(isStopped && !call.refusal ? cancelled(call) : call));
    byId.set(call.id, { call, result });
    try {
      const sent = await result;
      if (sent.failed) byId.delete(call.id);
      return sent;
    } finally {
      if (!call.isTurnUnique && turn.isIdle()) open.delete(call.turn);
    }
  };
}

/** The answer to a call that would overtake an earlier one, which the framework has set aside. */
export const heldBack = (): ToolError =>
  refusal("The call did not run, since an earlier call was still waiting. Make it again if it is still needed.", {
    code: "aborted",
  });
