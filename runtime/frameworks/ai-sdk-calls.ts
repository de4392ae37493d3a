// The SDK takes a call through three members of its tool: `inputSchema`, `needsApproval` and `execute`. Its own hooks
// all come after the first, and so see the arguments as they will run.
import { reportError } from "../call/report.js";
import type { CallSettings } from "../call/types.js";
import type { Repair } from "../decode/repair-kinds.js";
import { ToolError } from "../errors/tool-error.js";
import { entryOf } from "../json/maps.js";
import type { JsonObject } from "../json/schema.js";
import { isObject, type PlainObject } from "../json/values.js";
import type { AiSdkCall } from "./ai-sdk-types.js";
import type { Bridge, FrameworkCall } from "./bridge.js";
import { heldBack } from "./turns.js";

/** What is known of a call so far. The SDK passes one `input` object to every step, so this is kept under that. */
interface Progress {
  repairs: Repair[];
  /** Rises with each call that is checked, which the SDK does in the model's order. */
  position: number;
  isWaived?: boolean;
}

interface Steps {
  /** Throws a `ToolError` if the arguments do not fit. */
  check(name: string, sent: unknown): JsonObject;
  needsApproval(name: string, input: unknown, data: AiSdkCall): Promise<boolean>;
  /** The call that `execute` is to run. */
  toRun(name: string, input: unknown, data: AiSdkCall): FrameworkCall;
}

const messageParts = (message: unknown): PlainObject[] =>
  isObject(message) && Array.isArray(message.content) ? message.content : [];

/** Whether the history ends with the approval of this call. One that has a result was for an earlier call with this id. */
function isApprovedInHistory({ messages, toolCallId }: AiSdkCall): boolean {
  const lastParts = messageParts(messages?.at(-1));
  const approvals = lastParts.filter(({ approved }) => approved === true);
  const isItsResult = (part: PlainObject): boolean => part.type === "tool-result" && part.toolCallId === toolCallId;
  const isItsRequest = (part: PlainObject): boolean =>
    part.toolCallId === toolCallId && approvals.some(({ approvalId }) => approvalId === part.approvalId);
  return approvals.length > 0 && !lastParts.some(isItsResult) && messages.flatMap(messageParts).some(isItsRequest);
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

const callOf = (name: string, input: unknown, data: AiSdkCall, repairs: Repair[] | undefined): FrameworkCall => ({
  name,
  id: data.toolCallId,
  arguments: input,
  repairs,
  data,
  context: data.context ?? data.experimental_context,
  signal: data.abortSignal,
  turn: data.messages,
});

export function followCalls(calls: Bridge<unknown>, options: CallSettings): Steps {
  const { approve, onCall, concurrency = 1 } = options;
  const progress = new WeakMap<object, Progress>();
  /** For each response, by the messages that led to it, the first call that waits for approval. */
  const waiting = new WeakMap<object, Progress>();
  /** Stands for the latest response to some messages. */
  const turns = new WeakMap<object, { lastPosition: number }>();
  let checkedCalls = 0;

  /**
   * Version 7.0 passes on the array that `prepareStep` gives, so one array may lead to many responses. It checks all
   * the calls of a response before it runs any, so a call that was checked since then starts a new turn.
   */
  function turnOf(messages: object, position = 0): object | undefined {
    if (position > (turns.get(messages)?.lastPosition ?? -1)) turns.set(messages, { lastPosition: checkedCalls });
    return turns.get(messages);
  }

  /** Decides a call that needs approval as it is about to run. Its rule may have changed its mind since it was asked. */
  function wasApproved(call: FrameworkCall, data: AiSdkCall, known: Progress | undefined): boolean {
    if (known?.isWaived) return false;
    // Other hosts always ask. Version 7 lets `toolApproval` replace `needsApproval`, so only its history is proof.
    if (versionOf(data) !== 7 || isApprovedInHistory(data)) return true;
    reportError(new Error(NOBODY_ASKED), call, options);
    return false;
  }

  return {
    check(name, sent) {
      const checked = calls.check({ name, arguments: sent });
      if (checked instanceof ToolError) {
        // The SDK answers this call itself, so this is the only chance to tell `onCall`.
        if (onCall) void calls.run({ name, arguments: sent, refusal: checked });
        throw checked;
      }
      progress.set(checked.arguments, { repairs: checked.repairs, position: ++checkedCalls });
      return checked.arguments;
    },

    async needsApproval(name, input, data) {
      // The SDK asks again about a call that was just approved. Its rules are applied when it runs.
      if (isApprovedInHistory(data)) return true;
      const call = callOf(name, input, data, progress.get(Object(input))?.repairs);
      // Mastra asks before it has the arguments checked, and may yet put wrong ones right by itself.
      if (!call.repairs && calls.check(call) instanceof ToolError) return true;
      const known = entryOf(progress, Object(input), (): Progress => ({ repairs: [], position: 0 }));
      known.isWaived = !(await calls.pending(call));
      if (!known.isWaived && concurrency <= 1 && data.messages) entryOf(waiting, data.messages, () => known);
      return !known.isWaived;
    },

    toRun(name, input, data) {
      // An input that comes from stored history was checked by another request.
      const known = progress.get(Object(input));
      const call = callOf(name, input, data, known?.repairs ?? []);
      // With `toolCallConcurrency`, a call comes only when the last has ended. A resumed call has no position.
      call.isTurnUnique = versionOf(data) === 7 && data.messages?.length > 0 && !isApprovedInHistory(data);
      if (call.isTurnUnique) call.turn = turnOf(data.messages, known?.position);
      const first = waiting.get(data.messages);
      if (first === known) waiting.delete(data.messages);
      else if (first && known && first.position < known.position) call.refusal = heldBack();
      call.approve = approve ?? (() => wasApproved(call, data, known));
      return call;
    },
  };
}
