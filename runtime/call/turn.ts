// A turn is the calls of one response. They start in order, so that a read cannot overtake the write before it.
import { type CheckedCall, isValid } from "./core.js";
import { notStarted } from "./interrupt.js";

export interface Turn<Result> {
  /** Runs a call when those before it allow. Once one of them has stopped the turn, `run` is given a refused call. */
  add<Checked extends CheckedCall>(call: Checked, run: (call: Checked) => Promise<Result>): Promise<Result>;
  isIdle(): boolean;
}

/** A read that may need approval does not count, since a user is asked one question at a time. */
const changesNothing = (call: CheckedCall): boolean =>
  !isValid(call) || (call.tool.hints.readOnly === true && !call.tool.needsApproval);

/**
 * Without a `concurrency`, only neighbours that change nothing run side by side.
 * A turn is stopped by a call that rejects, or that could run and has a result which `stops` picks out.
 */
export function createTurn<Result>(stops: (result: Result) => boolean, concurrency?: number): Turn<Result> {
  const waiting: { isReading: boolean; start(): void }[] = [];
  let running = 0;
  let areReading = false;
  let isStopped = false;

  function startNext(): void {
    for (let next = waiting[0]; next; next = waiting[0]) {
      const hasRoom = concurrency === undefined ? areReading && next.isReading : running + 1 <= concurrency;
      if (running > 0 && !hasRoom) return;
      running++;
      areReading = next.isReading;
      waiting.shift()?.start();
    }
  }

  return {
    async add(call, run) {
      await new Promise<void>((start) => {
        waiting.push({ isReading: changesNothing(call), start });
        startNext();
      });
      let isStopping = true;
      try {
        const result = await run(isStopped ? { ...call, refusal: notStarted() } : call);
        isStopping = isValid(call) && stops(result);
        return result;
      } finally {
        isStopped ||= isStopping;
        running--;
        startNext();
      }
    },
    isIdle: () => running === 0,
  };
}
