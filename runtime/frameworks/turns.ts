// Frameworks start all the calls of a response at once, so a read could overtake the write before it.
import type { Outcome } from "../call/batch.js";

type Work = (cancelled: boolean) => Promise<Outcome>;

interface Turn {
  running: number;
  waiting: (() => void)[];
  /** A call was cut short and may still be running, so the rest must not start. */
  cancelled: boolean;
}

/** Gives a function that starts the calls which share a key in order, `concurrency` at a time. */
export function createTurns(concurrency = 1): (key: object | undefined, work: Work) => Promise<Outcome> {
  const turns = new WeakMap<object, Turn>();
  return async (key, work) => {
    if (!key) return work(false);
    const turn = turns.get(key) ?? { running: 0, waiting: [], cancelled: false };
    turns.set(key, turn);
    if (turn.running === 0 || turn.running + 1 <= concurrency) turn.running++;
    else await new Promise<void>((resume) => turn.waiting.push(resume));

    let cutShort = true;
    try {
      const outcome = await work(turn.cancelled);
      cutShort = !outcome.ok && (outcome.error.code === "timeout" || outcome.error.code === "aborted");
      return outcome;
    } finally {
      turn.cancelled ||= cutShort;
      const next = turn.waiting.shift();
      if (next) next();
      else if (--turn.running === 0) turns.delete(key);
    }
  };
}
