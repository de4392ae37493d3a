// LangGraph starts the calls of a response together: a `ToolNode` in one task, and an agent in one task each. After
// `interrupt()` it runs an unfinished task again from its start. So the calls are first gathered into a step, then all
// its approvals are settled, and only then do they run, in order.
import type { ToolRunnableConfig } from "@langchain/core/tools";
import { interruptible, withEitherSignal } from "../call/interrupt.js";
import type { CallSettings } from "../call/types.js";
import { entryOf } from "../json/maps.js";
import { isObject } from "../json/values.js";
import type { Bridge, FrameworkCall } from "./bridge.js";
import { isAgent } from "./langchain-call.js";
import { heldBack } from "./turns.js";

/** How long an agent's call waits for the others, which middleware may delay, pause or answer by itself. */
const AGENT_WAIT_MS = 1000;

/** LangGraph pauses or redirects a run by throwing, as in `interrupt()`. */
export const isControlFlow = (error: unknown): boolean => isObject(error) && error.is_bubble_up === true;

/** A call that has reached its tool. */
interface Arrival {
  call: FrameworkCall;
  config: ToolRunnableConfig;
  /** The ids of all the calls that should come, in order. */
  expected: (string | undefined)[];
}

/** Names the graph's task. `interrupt()` pauses one task, and only the tasks that did not finish are run again. */
const taskOf = ({ config }: Arrival): unknown => config.configurable?.checkpoint_ns;

/** Whether the graph was paused, and this task has been started again with an answer. */
function isResumed({ config }: Arrival): boolean {
  const { resume, nullResume } = config.configurable?.__pregel_scratchpad ?? {};
  return resume?.length > 0 || nullResume !== undefined;
}

/** One call's place in its step. */
export interface PlaceInStep<Sent> {
  /** Runs the call once the step's approvals are settled and its earlier calls have been started. */
  run(): Promise<Sent>;
  /** Lets the next call go on without this one. */
  leave(): void;
}

type StepMember = Arrival & { left: Promise<void> };

interface GraphStep {
  members: StepMember[];
  /** Settles once no more members are waited for. They are then in order. */
  gathered: Promise<void>;
  stopWaiting(): void;
  approvals?: Promise<void>;
}

/** The calls of one response. There are several steps only if some call comes late, or is retried. */
interface ResponseState {
  arrived: Set<string | undefined>;
  gathering?: GraphStep | undefined;
}

function deferred(): [promise: Promise<void>, resolve: () => void] {
  let resolve = (): void => {};
  const promise = new Promise<void>((settle) => {
    resolve = settle;
  });
  return [promise, resolve];
}

/** Sorts the members, and refuses those that would overtake a call which middleware has kept back. */
function putInOrder(members: StepMember[], { expected, config }: Arrival, { arrived }: ResponseState): void {
  const positionOf = ({ call }: StepMember): number => expected.indexOf(call.id);
  members.sort((a, b) => positionOf(a) - positionOf(b));
  const missing = expected.findIndex((id) => !arrived.has(id));
  // After a pause, the calls that are missing are those that finished before it.
  if (missing < 0 || !isAgent(config) || members.some(isResumed)) return;
  for (const member of members) if (positionOf(member) > missing) member.call.refusal ??= heldBack();
}

/** Gives a function that adds a call to the step of its response. */
export function createSteps<Sent>(
  calls: Bridge<Sent>,
  { approve, signal }: CallSettings,
): (response: object, arrival: Arrival) => PlaceInStep<Sent> {
  const responses = new WeakMap<object, ResponseState>();

  function open(progress: ResponseState, first: Arrival): GraphStep {
    const members: StepMember[] = [];
    const [waited, stopWaiting] = deferred();
    const timer = setTimeout(stopWaiting, isAgent(first.config) ? AGENT_WAIT_MS : 0);
    const gathered = waited.then(() => {
      clearTimeout(timer);
      progress.gathering = undefined;
      putInOrder(members, first, progress);
    });
    return { members, gathered, stopWaiting };
  }

  /** Asks the `approve` option now, and gives the `approve` to run the call with later. */
  async function approveAhead(call: FrameworkCall): Promise<FrameworkCall["approve"]> {
    const question = approve && (await calls.pending(call));
    // An earlier call may yet make this one need approval. It is then too late to ask.
    if (!question) return () => false;
    try {
      const isApproved = await withEitherSignal(call.signal, signal, (either) =>
        interruptible(() => approve(question), either, Infinity),
      );
      return () => isApproved;
    } catch (error) {
      if (isControlFlow(error)) throw error;
      return () => Promise.reject(error);
    }
  }

  /** One task asks every question. LangGraph would give one answer to all the tasks that ask. */
  async function approveAll({ members }: GraphStep): Promise<void> {
    if (members.length > 1) for (const { call } of members) call.approve = await approveAhead(call);
  }

  return (response, arrival) => {
    const progress = entryOf(responses, response, (): ResponseState => ({ arrived: new Set() }));
    progress.gathering ??= open(progress, arrival);
    const step = progress.gathering;
    const [left, leave] = deferred();
    const member = { ...arrival, left };
    step.members.push(member);
    progress.arrived.add(member.call.id);
    if (arrival.expected.every((id) => progress.arrived.has(id))) step.stopWaiting();

    async function run(): Promise<Sent> {
      await step.gathered;
      // LangChain awaits its callbacks first, which can take longer for one call than for the next.
      for (const earlier of step.members.slice(0, step.members.indexOf(member))) await earlier.left;
      const isAsking = !step.approvals;
      step.approvals ??= approveAll(step);
      await step.approvals.catch((pause) => {
        // The other tasks pause too, but with no question of their own.
        const isOwn = isAsking || taskOf(member) === taskOf(step.members[0] ?? member);
        throw isOwn ? pause : Object.create(pause, { interrupts: { value: [] } });
      });
      const running = calls.run(member.call);
      leave();
      return running;
    }

    return {
      leave,
      run: () =>
        run().catch((pause) => {
          // A call that comes late must not take this one for finished.
          progress.arrived.delete(member.call.id);
          throw pause;
        }),
    };
  };
}
