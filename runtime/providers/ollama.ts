import { type Answer, flaggedText } from "../results/answer.js";
import type { Call, CallSettings, OpenAIDefinition, Toolset } from "../tools/types.js";
import type { SchemaDialect } from "./lowering/types.js";
import { offer, type Provider, type ProviderOptions, whole } from "./offer.js";

/** The part of a chat response that `run` reads. */
export interface OllamaReply {
  done_reason?: string;
  message: {
    content?: string;
    tool_calls?: readonly { id?: string; function: { name: string; arguments?: unknown } }[];
  };
}

/** The answer to one tool call. */
export type OllamaMessage = {
  role: "tool";
  tool_name: string;
  tool_call_id?: string;
  content: string;
  images?: string[];
};

/** The server drops all but the basic keywords without a word, so the model learns of them from descriptions. */
const OLLAMA: SchemaDialect = { refs: "inline", keeps: () => false };

const readCalls = ({ message, done_reason }: OllamaReply): Call[] =>
  (message.tool_calls ?? []).map(({ id, function: call }) => ({
    id,
    name: call.name,
    arguments: call.arguments,
    truncated: done_reason === "length",
  }));

function toMessage({ id, name }: Call, answer: Answer): OllamaMessage {
  const message: OllamaMessage = { role: "tool", tool_name: name, content: flaggedText(answer) };
  if (id) message.tool_call_id = id;
  return answer.image ? { ...message, content: "See the picture.", images: [answer.image.data] } : message;
}

/**
 * Serves Ollama's chat API, which has no `strict`.
 * @example
 * const local = forOllama(tools);
 * const reply = await ollama.chat({ model, messages, tools: local.tools });
 * messages.push(reply.message, ...(await local.run(reply)));
 */
export function forOllama<C>(
  toolset: Toolset<C>,
  _options?: ProviderOptions,
): Provider<OpenAIDefinition, OllamaReply, OllamaMessage, C> {
  const { tools, answer } = offer(toolset, OLLAMA);
  return {
    tools: tools.map(({ definition }) => ({ type: "function", function: definition })),
    run: async (response: OllamaReply, settings?: CallSettings) =>
      await answer(readCalls(whole(response, "message")), settings, toMessage),
  };
}
