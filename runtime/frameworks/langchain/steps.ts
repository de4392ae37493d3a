// LangGraph starts the calls of a response together: a `ToolNode` in one task, and an agent in one task each. After
// `interrupt()` it runs an unfinished task again from its start. So the calls are first gathered into a step, then all
// its approvals are settled, and only then do they run, in order.
import type { ToolRunnableConfig } from "@langchain/core/tools";
import { interruptible, withEitherSignal } from "../../call/interrupt.js";
import type { CallSettings } from "../../call/types.js";
import { entryOf } from "../../json/maps.js";
import type { Answer } from "../../results/answer.js";
import type { Bridge, FrameworkCall } from "../bridge.js";
import { deferred, WAIT_MS } from "../lineup.js";
import { isPause } from "../pause.js";
import { heldBack, isSameCall, keepsOrder } from "../turns.js";
import { isAgent } from "./call.js";
import type { EndedCalls } from "./ended.js";

/** A call that has reached its tool. */
interface Arrival {
  call: FrameworkCall;
  config: ToolRunnableConfig;
  /** The ids of all the calls that should come, in order. */
  expected: (string | undefined)[];
  ended: EndedCalls | undefined;
}

/** Names the graph's task. `interrupt()` pauses one task, and only the tasks that did not finish are run again. */
const taskOf = ({ config }: Arrival): unknown => config.configurable?.checkpoint_ns;

/** One call's place in its step. */
export interface PlaceInStep {
  /** Runs the call once the step's approvals are settled and its earlier calls have been started. */
  run(data: unknown): Promise<Answer>;
  /** Lets the next call go on without this one. */
  leave(): void;
}

type Member = Arrival & { left: Promise<void> };

interface Step {
  members: Member[];
  /** Settles once no more members are waited for. They are then in order. */
  gathered: Promise<void>;
  stopWaiting(): void;
  approvals?: Promise<void>;
}

/** The calls of one response. There are several steps only if some call comes late, or is retried. */
interface Response {
  arrived: Set<string | undefined>;
  gathering?: Step | undefined;
}

/** An agent does not hand over a call again that ended before a pause. */
const firstMissing = ({ expected, config, ended }: Arrival, { arrived }: Response): number =>
  expected.findIndex((id) => !arrived.has(id) && !(isAgent(config) && ended?.has(id)));

/** Sorts the members, and refuses those that would overtake a call which middleware has kept back. */
function putInOrder(members: Member[], first: Arrival, response: Response, holdsBack: boolean): void {
  const positionOf = ({ call }: Member): number => first.expected.indexOf(call.id);
  members.sort((a, b) => positionOf(a) - positionOf(b));
  const missing = firstMissing(first, response);
  if (missing < 0 || !holdsBack || !isAgent(first.config)) return;
  for (const member of members) if (positionOf(member) > missing) member.call = heldBack(member.call);
}

function openStep(response: Response, first: Arrival, holdsBack: boolean): Step {
  const members: Member[] = [];
  const [waited, stopWaiting] = deferred();
  const timer = setTimeout(stopWaiting, isAgent(first.config) ? WAIT_MS : 0);
  const gathered = waited.then(() => {
    clearTimeout(timer);
    response.gathering = undefined;
    putInOrder(members, first, response, holdsBack);
  });
  return { members, gathered, stopWaiting };
}

/** Gives a function that adds a call to the step of its response. */
export function createSteps(
  calls: Bridge<Answer>,
  { signal, concurrency }: CallSettings,
): (turn: object, arrival: Arrival) => PlaceInStep {
  const responses = new WeakMap<object, Response>();

  /** Asks now, and gives the call with the answer. An earlier call may yet make it need approval, too late to ask. */
  async function askAhead(call: FrameworkCall): Promise<FrameworkCall> {
    const { approve } = call;
    const settled = { ...call, approve: () => false };
    const question = approve && (await calls.pending(call));
    if (!question) return settled;
    try {
      // The approver gets a copy, which it may change.
      const ask = async (): Promise<boolean> => approve(structuredClone(question));
      const answer = await withEitherSignal(call.signal, signal, async (either) =>
        interruptible(ask, either, Infinity),
      );
      return answer === true ? { ...settled, approved: question } : settled;
    } catch (error) {
      if (isPause(error)) throw error;
      return { ...call, approve: () => Promise.reject(error) };
    }
  }

  /** One task asks every question. LangGraph would give one answer to all the tasks that ask. */
  async function askAll({ members }: Step): Promise<void> {
    if (members.length < 2) return;
    for (const [index, member] of members.entries()) {
      const twin = members.slice(0, index).find(({ call }) => isSameCall(call, member.call));
      if (!member.ended?.answerTo(member.call)) member.call = twin?.call ?? (await askAhead(member.call));
    }
  }

  return (turn, arrival) => {
    const response = entryOf(responses, turn, (): Response => ({ arrived: new Set() }));
    response.gathering ??= openStep(response, arrival, keepsOrder({ concurrency }));
    const step = response.gathering;
    const [left, leave] = deferred();
    const member = { ...arrival, left };
    step.members.push(member);
    response.arrived.add(member.call.id);
    if (firstMissing(arrival, response) < 0) step.stopWaiting();

    async function run(data: unknown): Promise<Answer> {
      await step.gathered;
      // LangChain awaits its callbacks first, which can take longer for one call than for the next.
      for (const earlier of step.members.slice(0, step.members.indexOf(member))) await earlier.left;
      const isAsking = !step.approvals;
      step.approvals ??= askAll(step);
      await step.approvals.catch((pause) => {
        // The other tasks pause too, but with no question of their own.
        const isOwn = isAsking || taskOf(member) === taskOf(step.members[0] ?? member);
        throw isOwn ? pause : Object.create(pause, { interrupts: { value: [] } });
      });
      const { call, ended } = member;
      const running = ended?.answerTo(call) ?? calls.run({ ...call, data });
      ended?.add(call, running);
      leave();
      return running;
    }

    return {
      leave,
      run: (data) =>
        run(data).catch((pause) => {
          // A call that comes late must not take this one for finished.
          response.arrived.delete(member.call.id);
          throw pause;
        }),
    };
  };
}
