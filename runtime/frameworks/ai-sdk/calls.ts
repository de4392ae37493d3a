// The SDK takes a call through three members of its tool: `inputSchema`, `needsApproval` and `execute`. Its own hooks
// all come after the first, and so see the arguments as they will run.
import { type CheckedCall, isValid } from "../../call/core.js";
import { reportError } from "../../call/report.js";
import type { CallSettings } from "../../call/types.js";
import { entryOf } from "../../json/maps.js";
import type { JsonObject } from "../../json/schema.js";
import type { OfferedTool } from "../../providers/offer.js";
import { asCalled, lacksDefaults } from "../as-written.js";
import type { Bridge, FrameworkCall } from "../bridge.js";
import { Lineup } from "../lineup.js";
import { heldBack, keepsOrder } from "../turns.js";
import { approvedIds, approvedInHistory, Questions } from "./approvals.js";
import { mastraTurns } from "./mastra.js";
import type { AiSdkCall } from "./types.js";

/** A call that has been checked. The SDK passes one `input` object to every step, so this is kept under that. */
interface Received {
  call: CheckedCall;
  /** The input as it was given out. A hook may change the object. */
  text: string;
  /** Rises with each call that is checked, which the SDK does in the model's order. */
  position: number;
  isWaived?: boolean;
}

/** The latest response to some messages. */
interface Response {
  /** No later call belongs to it. Unknown while more of its calls may be streaming in. */
  lastPosition?: number;
  /** The position of its first call that waits for approval. */
  waiting?: number;
  /** The call that the user is asked about under each id. */
  questions: Map<string, string>;
}

interface Steps {
  /** Throws a `ToolError` if the arguments do not fit. */
  check(offered: OfferedTool, sent: unknown): JsonObject;
  needsApproval(offered: OfferedTool, input: unknown, data: AiSdkCall): Promise<boolean>;
  /** The call that `execute` is to run. */
  toRun(offered: OfferedTool, input: unknown, data: AiSdkCall): FrameworkCall;
}

/** The major version of the SDK whose loop made a call. Mastra and the code modes pass neither key, or both. */
export function versionOf(data: AiSdkCall): 6 | 7 | undefined {
  const hasContext = "context" in data;
  if (hasContext === "experimental_context" in data) return undefined;
  return hasContext ? 7 : 6;
}

const NOBODY_ASKED =
  "This call needs approval, but the AI SDK asked nobody, as happens when `toolApproval` is set. Have that give " +
  '"user-approval" for it, or let it decide alone with toAiSdk(tools, { approve: () => true }).';

const withData = (call: CheckedCall, data: AiSdkCall): FrameworkCall => ({
  ...call,
  id: data.toolCallId,
  isShown: true,
  data,
  context: data.context ?? data.experimental_context,
  signal: data.abortSignal,
});

export function followCalls(
  calls: Bridge<unknown>,
  options: CallSettings & { asWritten?: boolean | undefined },
): Steps {
  const received = new WeakMap<object, Received>();
  const responses = new WeakMap<object, Response>();
  const mastraTurnOf = mastraTurns(options.approve || !keepsOrder(options) ? [] : calls.tools);
  const questions = new Questions();
  const resumed = new WeakMap<object, Lineup>();
  let checkedCalls = 0;

  function responseTo({ messages }: AiSdkCall, position: number): Response {
    if (position > (responses.get(messages)?.lastPosition ?? Infinity)) responses.delete(messages);
    return entryOf(responses, messages, () => ({ questions: new Map() }));
  }

  /** An input that is not known comes from stored history, or has been changed by a hook. */
  function callFor({ definition }: OfferedTool, input: unknown, data: AiSdkCall): FrameworkCall {
    const known = received.get(Object(input));
    const isUnchanged = known?.text === JSON.stringify(input);
    return withData(isUnchanged ? known.call : calls.check({ name: definition.name, arguments: input }, "own"), data);
  }

  /** Of two calls with one id, the SDK would show the last and run the first. So only the first is asked about. */
  function isFirstOfId(name: string, { text, position }: Received, data: AiSdkCall): boolean {
    return entryOf(responseTo(data, position).questions, data.toolCallId, () => name + text) === name + text;
  }

  /** Version 6 starts approved calls in the order of the user's answers. This has each wait for the model's earlier ones. */
  async function mayResume(data: AiSdkCall): Promise<boolean> {
    const lineup = entryOf(resumed, data.messages, () => {
      const made = new Lineup();
      const names = calls.tools.map(({ definition }) => definition.name);
      for (const id of approvedIds(names, data)) made.placeOf(id).isComing = true;
      return made;
    });
    const own = lineup.placeOf(data.toolCallId);
    const isClear = await lineup.isClearFor(own);
    // By then this call has taken its turn.
    setTimeout(own.leave);
    return isClear;
  }

  /** Adds the call that the user approved, if there is one. */
  function withApproval({ tool, definition }: OfferedTool, call: FrameworkCall, isWaived?: boolean): FrameworkCall {
    const data = call.data as AiSdkCall;
    if (options.approve || !isValid(call) || !call.tool.needsApproval) return call;
    if (!versionOf(data)) {
      const question = questions.take(call);
      if (!question || "refusal" in question) return { ...call, ...question };
      return { ...call, approved: { ...question.asked, id: question.asked.id ?? call.id } };
    }
    const input = approvedInHistory(definition.name, data);
    if (input) return { ...call, approved: { name: tool.schema.name, id: call.id, arguments: input } };
    function explain(): boolean {
      if (!isWaived) reportError(new Error(NOBODY_ASKED), call, options);
      return false;
    }
    return { ...call, approve: explain };
  }

  return {
    check({ definition }, sent) {
      const call = calls.check(
        { name: definition.name, arguments: sent },
        options.asWritten ? "as written" : "repaired",
      );
      if (!isValid(call)) {
        // The SDK answers this call itself, so this is the only chance to report it.
        void calls.run(call);
        throw call.refusal;
      }
      const input = asCalled(call, call.args.shown());
      received.set(input, { call, text: JSON.stringify(input), position: ++checkedCalls });
      return input;
    },

    async needsApproval(offered, input, data) {
      const { name } = offered.definition;
      // The SDK asks again about a call that was just approved. Its rules are applied when it runs.
      if (approvedInHistory(name, data)) return true;
      const known = received.get(Object(input));
      // Mastra asks before it has the arguments checked, and shows the user the model's own text.
      const call = known ? callFor(offered, input, data) : withData(calls.check({ name, arguments: input }), data);
      const asked = await calls.pending(call);
      if (known) known.isWaived = !asked;
      if (asked && known && !isFirstOfId(name, known, data)) return false;
      if (versionOf(data)) {
        if (asked && known) responseTo(data, known.position).waiting ??= known.position;
      } else if (isValid(call)) {
        const hidesDefault = asked && !known && options.asWritten !== false && lacksDefaults(call);
        const refusal = hidesDefault && calls.check({ name, arguments: input }, "as written").refusal;
        questions.set(call, refusal ? { refusal } : asked && { asked });
        if (refusal) return false;
      }
      return !!asked;
    },

    toRun(offered, input, data) {
      const known = received.get(Object(input));
      const call = withApproval(offered, callFor(offered, input, data), known?.isWaived);
      if (!versionOf(data)) return { ...call, turn: data.messages, ...mastraTurnOf(data) };
      // A call that was approved, or that is run by hand, belongs to no response that is known here.
      if (!known) {
        const mayStart = call.approved && versionOf(data) === 6 && keepsOrder(options) ? mayResume(data) : undefined;
        return { ...call, turn: data.messages, mayStart };
      }
      const response = responseTo(data, known.position);
      // Version 7 passes on the array that `prepareStep` gives, so one array may lead to many responses. It checks all
      // the calls of a response before it runs any. Version 6 may not, but makes a new array for each.
      if (versionOf(data) === 7) response.lastPosition ??= checkedCalls;
      const inTurn = { ...call, turn: response, isTurnUnique: true };
      return keepsOrder(options) && known.position > (response.waiting ?? Infinity) ? heldBack(inTurn) : inTurn;
    },
  };
}
