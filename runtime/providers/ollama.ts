import type { OpenAIDefinition } from "../call/any-tool.js";
import type { Call } from "../call/types.js";
import { isRecord } from "../json/values.js";
import { OLLAMA } from "../lowering/dialects/ollama.js";
import { type Answer, flaggedText } from "../results/answer.js";
import { picturesApart, shownParts } from "../results/parts.js";
import type { Toolset } from "../tools/toolset-types.js";
import { type AdapterOptions, offer, type Provider } from "./offer.js";
import { isUnsafeEnding, type ListedCall, refuseReply, type SentFunction, withoutRepeatedEntries } from "./replies.js";

/** The part of a chat response that `run` reads. */
export interface OllamaReply {
  done_reason?: string;
  message: { content?: string; tool_calls?: readonly { id?: string; function: SentFunction }[] };
}

/** The answer to one tool call. */
export type OllamaMessage = {
  role: "tool";
  tool_name: string;
  tool_call_id?: string;
  content: string;
  images?: string[];
};

/** What `forOllama` gives. */
export interface OllamaProvider<C = unknown> extends Provider<OpenAIDefinition, OllamaReply, OllamaMessage, C> {
  /** The model's own turn, in a form that is safe to append before the results. */
  history<Reply extends OllamaReply>(response: Reply): Reply["message"][];
}

function readCalls(response: OllamaReply): ListedCall[] {
  // A choice of a chat completion has a message too, but its ending would go unseen.
  const message: unknown = response?.message;
  if (!isRecord(message) || "toolCalls" in message || "finish_reason" in (response as object)) {
    refuseReply('"message" and "done_reason"');
  }
  const truncated = isUnsafeEnding(response.done_reason);
  return (response.message.tool_calls ?? []).map((call, index) => {
    if (!call?.function) refuseReply('a "function" in each call');
    return { id: call.id, name: call.function.name, arguments: call.function.arguments, truncated, index };
  });
}

function history(response: OllamaReply): OllamaReply["message"][] {
  const calls = readCalls(response);
  const { message } = response;
  return [message.tool_calls ? { ...message, tool_calls: withoutRepeatedEntries(message.tool_calls, calls) } : message];
}

function toMessage({ id, name }: Call, answer: Answer): OllamaMessage {
  const message: OllamaMessage = { role: "tool", tool_name: name, content: flaggedText(answer) };
  if (id) message.tool_call_id = id;
  const { text, pictures } = picturesApart(shownParts(answer), "See the picture.");
  return pictures.length > 0 ? { ...message, content: text, images: pictures.map(({ data }) => data) } : message;
}

/**
 * Serves Ollama's chat API, which has no `strict`.
 * @example
 * const local = forOllama(tools);
 * const reply = await ollama.chat({ model, messages, tools: local.tools });
 * messages.push(...local.history(reply), ...(await local.run(reply)));
 */
export function forOllama<C>(toolset: Toolset<C>, options?: AdapterOptions): OllamaProvider<C> {
  const { tools, runner } = offer(toolset, OLLAMA, undefined, options);
  return {
    tools: tools.map(({ tool, definition }) => ({
      type: "function",
      function: definition,
      ...options?.fields?.(tool),
    })),
    history,
    run: runner(readCalls, toMessage),
  };
}
