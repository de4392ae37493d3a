// The SDK asks about all the calls of a response at once, and starts each as soon as it has that call's answer.
import { entryOf } from "../json/maps.js";
import type { CallName, RunContext } from "./openai-agents-types.js";

type Run = RunContext<unknown>;

/** The questions about one response. */
interface Round {
  /** The number of requests that the run had made, which tells one response from the next. */
  requests: number | undefined;
  lastAnswer?: Promise<boolean>;
  /** The first call that waits for approval. */
  waiting?: CallName;
  /** The ids of the calls that came after it. */
  behind: Set<string>;
}

export class Questions {
  readonly #rounds = new WeakMap<Run, Round>();

  #roundOf(run: Run): Round {
    const requests = run.usage?.requests;
    if (this.#rounds.get(run)?.requests !== requests) this.#rounds.delete(run);
    return entryOf(this.#rounds, run, () => ({ requests, behind: new Set() }));
  }

  /** Decides whether a call needs approval, after the earlier calls, so that a slow rule lets none overtake its own. */
  ask(run: Run, call: CallName, needsApproval: () => Promise<boolean>): Promise<boolean> {
    const round = this.#roundOf(run);
    round.lastAnswer = Promise.resolve(round.lastAnswer).then(async () => {
      const isNeeded = await needsApproval();
      if (round.waiting && run.isToolApproved(round.waiting) === undefined) {
        if (!isNeeded) round.behind.add(call.callId);
      } else if (isNeeded) round.waiting = call;
      return isNeeded;
    });
    return round.lastAnswer;
  }

  /** Whether running this call now would overtake one that waits for approval. */
  isBehind(run: Run, callId: string): boolean {
    return this.#roundOf(run).behind.delete(callId);
  }
}
