// LangChain completes cut-off arguments and keeps the last of two values, so only the message shows what was sent.
import { AIMessage, type AIMessageChunk } from "@langchain/core/messages";
import type { Limits } from "../call/limits.js";
import { parseArguments } from "../decode/arguments.js";
import { isObject } from "../json/values.js";
import { isUnsafeEnding } from "../providers/endings.js";
import type { Call } from "../tools/types.js";

const REASON_KEYS = ["finish_reason", "finishReason", "stop_reason", "stopReason", "done_reason", "status"];

function textOf(id: string | undefined, message: AIMessage): string | undefined {
  const chunks = (message as AIMessageChunk).tool_call_chunks ?? [];
  const first = chunks.find((chunk) => chunk.id === id);
  if (!first) return message.additional_kwargs.tool_calls?.find((call) => call.id === id)?.function?.arguments;
  const pieces = chunks.filter((chunk) => (chunk.id ? chunk.id === id : chunk.index === first.index));
  return pieces.map(({ args }) => args).join("");
}

function isReadable(text: string, limits: Limits | undefined): boolean {
  try {
    parseArguments(text, limits);
    return true;
  } catch {
    return false;
  }
}

/** The call with what its message in the graph's `state` adds. Readable text is not used: the call may have been edited. */
export function asSent(call: Call, state: unknown, limits: Limits | undefined): Call {
  const messages = isObject(state) && (state.messages ?? state);
  const message = (Array.isArray(messages) ? messages : []).findLast(
    (each): each is AIMessage => AIMessage.isInstance(each) && !!each.tool_calls?.some(({ id }) => id === call.id),
  );
  if (!message) return call;
  const metadata: Record<string, unknown> = { ...message.additional_kwargs, ...message.response_metadata };
  if (REASON_KEYS.some((key) => isUnsafeEnding(metadata[key]))) return { ...call, truncated: true };
  const text = call.id && textOf(call.id, message);
  return text && !isReadable(text, limits) ? { ...call, arguments: text } : call;
}
