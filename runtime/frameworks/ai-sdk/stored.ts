// `validateUIMessages` rejects a whole chat for one call whose tool has changed since.
import { getOwn, isRecord, type PlainObject, sameJson } from "../../json/values.js";
import { UNREPORTED } from "./schema.js";

type Validate = (value: unknown) => unknown;

/** Whether the SDK would refuse a part. It wants the same input as before from what the model sent, where it has kept that. */
function isStale({ state, input, approval }: PlainObject, validate: Validate): boolean {
  if (state === "input-streaming") return false;
  const sent = isRecord(approval) && "inputSchemaInput" in approval ? approval.inputSchemaInput : input;
  const checked = validate(sent);
  return checked === undefined || (sent !== input && !sameJson(checked, input));
}

/**
 * Gives stored chat messages in which each call that no longer fits its tool is a `dynamic-tool` part, so that the chat
 * still loads. `tools` is what `toAiSdk` gave.
 * @example await validateUIMessages({ messages: withStaleCalls(stored, tools), tools })
 */
export function withStaleCalls<Message extends { parts: readonly unknown[] }>(
  messages: readonly Message[],
  tools: Record<string, { inputSchema?: unknown }>,
): Message[] {
  function update(part: unknown): unknown {
    if (!isRecord(part) || !`${part.type}`.startsWith("tool-")) return part;
    const toolName = `${part.type}`.slice("tool-".length);
    const tool = getOwn(tools, toolName);
    const validate: Validate | undefined = Object(tool?.inputSchema)[UNREPORTED];
    return !tool || (validate && isStale(part, validate)) ? { ...part, type: "dynamic-tool", toolName } : part;
  }
  return messages.map((message) => ({ ...message, parts: message.parts.map(update) }));
}
