// Finds the call that the user approved. `execute` is not told of an approval, so each host needs its own evidence.
import type { ValidCall } from "../../call/core.js";
import { pendingOf } from "../../call/guards.js";
import type { PendingCall } from "../../call/types.js";
import { Recent } from "../../json/recent.js";
import type { JsonObject } from "../../json/schema.js";
import { fingerprint, isObject, type PlainObject, sameJson } from "../../json/values.js";
import type { AiSdkCall } from "./types.js";

const partsOf = (message: unknown): PlainObject[] =>
  isObject(message) && Array.isArray(message.content) ? message.content : [];

/** The input of this call of the tool `name`, if the history ends with its approval. */
export function approvedInHistory(name: string, { messages, toolCallId }: AiSdkCall): JsonObject | undefined {
  const lastParts = partsOf(messages?.at(-1));
  const approvals = lastParts.filter(({ approved }) => approved === true);
  const isOwn = (type: string) => (part: PlainObject) => part.type === type && part.toolCallId === toolCallId;
  // An approval that has a result was for an earlier call with this id.
  if (approvals.length === 0 || lastParts.some(isOwn("tool-result"))) return undefined;
  const isApproved = (request: PlainObject): boolean =>
    approvals.some((each) => each.approvalId === request.approvalId);
  const asking = messages
    .map(partsOf)
    .findLast((parts) => parts.filter(isOwn("tool-approval-request")).some(isApproved));
  // If two different calls share the id, nobody can tell which was shown.
  const [first, ...others] = asking?.filter(isOwn("tool-call")) ?? [];
  const isClear =
    first?.toolName === name && others.every((each) => each.toolName === name && sameJson(each.input, first.input));
  return isClear ? (first.input as JsonObject) : undefined;
}

/** The ids of these tools' calls that the history ends by approving, in the model's order. */
export function approvedIds(names: readonly string[], data: AiSdkCall): string[] {
  const calls = data.messages.map(partsOf).findLast((parts) => parts.some(({ type }) => type === "tool-call")) ?? [];
  return (calls as { toolName: string; toolCallId: string }[])
    .filter(
      ({ toolName, toolCallId }) => names.includes(toolName) && approvedInHistory(toolName, { ...data, toolCallId }),
    )
    .map(({ toolCallId }) => toolCallId);
}

/** A question is kept until its call runs, and one that the user declines never does. */
const MOST_CHARACTERS = 10_000_000;

/** The question that a host was last told to ask about some arguments, or why it could not be asked. */
type Question = { asked: PendingCall } | { refusal: unknown };

/**
 * For hosts that keep no approval in the history, such as Mastra. They ask whether a call needs approval, again on
 * resuming, and run one that does only once the user agrees. So what they were told is what was approved.
 */
export class Questions {
  readonly #latest = new Recent<Question>(MOST_CHARACTERS);

  #keyOf(call: ValidCall): string {
    return fingerprint({ ...pendingOf(call), id: undefined });
  }

  set(call: ValidCall, question: Question | undefined): void {
    const key = this.#keyOf(call);
    if (question) this.#latest.set(key, question, key.length + 1000);
    else this.#latest.delete(key);
  }

  take(call: ValidCall): Question | undefined {
    const question = this.#latest.get(this.#keyOf(call));
    this.set(call, undefined);
    return question;
  }
}
