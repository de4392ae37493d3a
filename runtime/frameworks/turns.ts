// A framework starts all the calls of a response at once. This puts them back in order.
import { createTurn, type Turn } from "../call/turn.js";
import type { Call } from "../call/types.js";
import { refusal, type ToolError } from "../errors/tool-error.js";
import { entryOf } from "../json/maps.js";
import { withoutRepeats } from "../providers/repeats.js";

interface OpenTurn<Result> {
  turn: Turn<Result>;
  byId: Map<string | undefined, { call: Call; result: Promise<Result> }>;
}

type InTurn<Result> = (
  key: object | undefined,
  call: Call,
  work: (isStopped: boolean) => Promise<Result>,
) => Promise<Result>;

/** Gives a function that runs a call after the earlier ones with its key. A call that came twice runs once. */
export function createTurns<Result>(stops: (result: Result) => boolean, concurrency?: number): InTurn<Result> {
  const open = new WeakMap<object, OpenTurn<Result>>();
  return async (key, call, work) => {
    if (!key) return work(false);
    const { turn, byId } = entryOf(open, key, () => ({ turn: createTurn(stops, concurrency), byId: new Map() }));
    const namesake = byId.get(call.id);
    if (namesake && withoutRepeats([namesake.call, call]).length === 1) return namesake.result;
    const result = turn.add(work);
    byId.set(call.id, { call, result });
    try {
      return await result;
    } finally {
      // Some frameworks use one key for a whole run.
      if (turn.isIdle()) open.delete(key);
    }
  };
}

/** The answer to a call that would overtake an earlier one, which the framework has set aside. */
export const heldBack = (): ToolError =>
  refusal("The call did not run, since an earlier call was still waiting. Make it again if it is still needed.", {
    code: "aborted",
  });
