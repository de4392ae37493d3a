// The SDK takes a call through three members of its tool: `inputSchema`, `needsApproval` and `execute`. Its own hooks
// all come after the first, and so see the arguments as they will run.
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
  check(name: string, sent: unknown): JsonObject | ToolError;
  needsApproval(name: string, input: unknown, data: AiSdkCall): Promise<boolean>;
  /** The call that `execute` is to run. */
  toRun(name: string, input: unknown, data: AiSdkCall): FrameworkCall;
}

const partsOf = (message: unknown): PlainObject[] =>
  isObject(message) && Array.isArray(message.content) ? message.content : [];

/** Whether the history ends with the approval of this call. */
function isResumed({ messages, toolCallId }: AiSdkCall): boolean {
  const approvals = partsOf(messages?.at(-1)).filter(({ approved }) => approved === true);
  const isItsRequest = (part: PlainObject): boolean =>
    part.toolCallId === toolCallId && approvals.some(({ approvalId }) => approvalId === part.approvalId);
  return approvals.length > 0 && messages.flatMap(partsOf).some(isItsRequest);
}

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

export function followCalls(calls: Bridge<unknown>, { approve, onCall, concurrency = 1 }: CallSettings): Steps {
  const progress = new WeakMap<object, Progress>();
  /** For each response, by the messages that led to it, the first call that waits for approval. */
  const waiting = new WeakMap<object, Progress>();
  let checkedCalls = 0;

  /** An input that comes from stored history was checked by another request. */
  const progressOf = (input: unknown): Progress =>
    entryOf(progress, Object(input), () => ({ repairs: [], position: 0 }));

  return {
    check(name, sent) {
      const checked = calls.check({ name, arguments: sent });
      if (checked instanceof ToolError) {
        // The SDK answers this call itself, so this is the only chance to tell `onCall`.
        if (onCall) void calls.run({ name, arguments: sent, refusal: checked });
        return checked;
      }
      progress.set(checked.arguments, { repairs: checked.repairs, position: ++checkedCalls });
      return checked.arguments;
    },

    async needsApproval(name, input, data) {
      // The SDK asks again on resuming. The rules are about to be applied in any case.
      if (isResumed(data)) return true;
      const call = callOf(name, input, data, progress.get(Object(input))?.repairs);
      // Mastra asks before it has the arguments checked, and may yet put wrong ones right by itself.
      if (!call.repairs && calls.check(call) instanceof ToolError) return true;
      const known = progressOf(input);
      known.isWaived = !(await calls.pending(call));
      if (!known.isWaived && concurrency <= 1 && data.messages) entryOf(waiting, data.messages, () => known);
      return !known.isWaived;
    },

    toRun(name, input, data) {
      const known = progressOf(input);
      const call = callOf(name, input, data, known.repairs);
      const first = waiting.get(data.messages);
      if (first === known) waiting.delete(data.messages);
      else if (first && first.position < known.position) call.refusal = heldBack();
      // The SDK executes only what was approved or waived. A rule can change its mind after an earlier call has run.
      call.approve = approve ?? (() => !known.isWaived);
      return call;
    },
  };
}
