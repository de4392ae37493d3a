// A `ToolNode` hands over all the calls of a response in one go, and is run again from its start after `interrupt()`.
// So every approval of a step is settled before any of its calls runs: otherwise the earlier ones would run twice.
import type { Occasion } from "./bridge.js";

type Verdict = Occasion["verdict"];

interface Step {
  members: Occasion[];
  verdicts?: Promise<Verdict[]>;
  /** Settles once the latest member has been started. */
  lastStarted: Promise<void>;
}

/** One call's place in its step. */
export interface Place {
  /** Calls `start` once the step's approvals are settled and its earlier calls have been started. */
  take<T>(start: (verdict: Verdict) => Promise<T>): Promise<T>;
  /** Lets the next call go on without this one. */
  leave(): void;
}

/** Gives a function that gathers the calls which arrive together with one graph state. */
export function createSteps(
  approveAhead: (occasion: Occasion) => Promise<Verdict>,
): (state: object, occasion: Occasion) => Place {
  const gathering = new WeakMap<object, Step>();

  function open(state: object): Step {
    const step: Step = { members: [], lastStarted: Promise.resolve() };
    gathering.set(state, step);
    queueMicrotask(() => gathering.delete(state));
    return step;
  }

  async function approveAll({ members }: Step): Promise<Verdict[]> {
    const verdicts: Verdict[] = [];
    if (members.length > 1) for (const member of members) verdicts.push(await approveAhead(member));
    return verdicts;
  }

  return (state, occasion) => {
    const step = gathering.get(state) ?? open(state);
    const index = step.members.push(occasion) - 1;
    const earlier = step.lastStarted;
    let leave = (): void => {};
    const left = new Promise<void>((resolve) => {
      leave = resolve;
    });
    step.lastStarted = earlier.then(() => left);
    return {
      leave,
      async take(start) {
        // LangChain awaits its callbacks first, which can take longer for one call than for the next.
        await earlier;
        step.verdicts ??= approveAll(step);
        const running = start((await step.verdicts)[index]);
        leave();
        return running;
      },
    };
  };
}
