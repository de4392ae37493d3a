// LangChain tells a tool little about a call, so the rest is read from its config and from the graph's messages.
// LangChain completes cut-off arguments and keeps the last of two values, so only the message shows what was sent.

import { AIMessage, type AIMessageChunk, ToolMessage } from "@langchain/core/messages";
import type { ToolRunnableConfig } from "@langchain/core/tools";
import type { Call } from "../../call/types.js";
import { parseArguments } from "../../decode/arguments.js";
import type { Limits } from "../../errors/limits.js";
import { isObject } from "../../json/values.js";
import { isUnsafeEnding } from "../../providers/replies.js";

const REASON_KEYS = ["finish_reason", "finishReason", "stop_reason", "stopReason", "done_reason", "status"];

/** The response that a call came in. */
interface ModelTurn {
  message: AIMessage;
  /** Its calls that have no answer yet, in the model's order. */
  unanswered: { id?: string; name: string }[];
}

/** The human-in-the-loop middleware moves the calls that it asked about to the end. The provider's own list stays. */
function inSentOrder({ tool_calls = [], additional_kwargs, content }: AIMessage): ModelTurn["unanswered"] {
  const sent = (additional_kwargs.tool_calls ?? (Array.isArray(content) ? content : [])).map(({ id }): unknown => id);
  const isListed = tool_calls.every(({ id }) => sent.includes(id));
  return isListed ? tool_calls.toSorted((a, b) => sent.indexOf(a.id) - sent.indexOf(b.id)) : tool_calls;
}

/** Finds a call's response in a graph's state. */
export function responseOf(id: string | undefined, state: unknown): ModelTurn | undefined {
  const held = isObject(state) && (state.messages ?? state);
  const messages: unknown[] = Array.isArray(held) ? held : [];
  const message = messages.findLast(
    (each): each is AIMessage => AIMessage.isInstance(each) && !!each.tool_calls?.some((call) => call.id === id),
  );
  if (!message) return undefined;
  const answers = messages.slice(messages.lastIndexOf(message)).filter(ToolMessage.isInstance);
  const answered = new Set<unknown>(answers.map((answer) => answer.tool_call_id));
  return { message, unanswered: inSentOrder(message).filter((call) => !answered.has(call.id)) };
}

function textOf(
  id: string | undefined,
  message: AIMessage & Pick<AIMessageChunk, "tool_call_chunks">,
): string | undefined {
  const chunks = message.tool_call_chunks ?? [];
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

/** The call with what its message adds. Readable text is not used, since a person may have edited the call. */
export function asSent(call: Call, message: AIMessage, limits: Limits | undefined): Call {
  // A stream from Bedrock has its reason in `messageStop`.
  const { additional_kwargs, response_metadata } = message;
  const metadata = { ...additional_kwargs, ...response_metadata, ...Object(response_metadata.messageStop) };
  if (REASON_KEYS.some((key) => isUnsafeEnding(metadata[key]))) return { ...call, truncated: true };
  const text = call.id && textOf(call.id, message);
  return text && !isReadable(text, limits) ? { ...call, arguments: text } : call;
}

/** Whether the graph was made by `createAgent`, which runs each call as a task of its own. */
export const isAgent = ({ metadata }: ToolRunnableConfig): boolean =>
  metadata?.ls_integration === "langchain_create_agent";
