import type { Call, CallSettings } from "../call/types.js";
import type { FunctionSchema } from "../json/schema.js";
import { type Answer, flaggedText } from "../results/answer.js";
import type { Toolset } from "../tools/toolset-types.js";
import { checkBudget } from "./budgets.js";
import { OPENAI, OPENAI_STRICT } from "./dialects/openai.js";
import { offer } from "./offer.js";
import { history, type OpenAIReply, readCalls } from "./openai-reply.js";
import type { AdapterOptions, Provider } from "./provider.js";

/** What gateways such as OpenRouter and LiteLLM take beside a function. */
type OpenAIToolFields = { cache_control?: { type: "ephemeral"; ttl?: "5m" | "1h" } };

/** An entry of `tools` in a Chat Completions request. */
export type OpenAITool = { type: "function"; function: FunctionSchema & { strict?: boolean } } & OpenAIToolFields;

/** The answer to a tool call, or to a legacy `function_call`. */
export type OpenAIMessage =
  { role: "tool"; tool_call_id: string; content: string } | { role: "function"; name: string; content: string };

/** What `forOpenAI` gives. */
export interface OpenAIProvider<C = unknown> extends Provider<OpenAITool, OpenAIReply, OpenAIMessage, C> {
  /** The model's own turn, in a form that is safe to append before the results. */
  history<Reply extends OpenAIReply>(response: Reply): Reply["choices"][number]["message"][];
}

/** Only a legacy call has no id. */
function toMessage({ id, name }: Call, answer: Answer): OpenAIMessage {
  const content = flaggedText(answer);
  return id === undefined ? { role: "function", name, content } : { role: "tool", tool_call_id: id, content };
}

/**
 * Serves OpenAI's Chat Completions API and those that copy it. `run` answers the first choice.
 * @example
 * const gpt = forOpenAI(tools);
 * const reply = await client.chat.completions.create({ model, messages, tools: gpt.tools });
 * messages.push(...gpt.history(reply), ...(await gpt.run(reply)));
 */
export function forOpenAI<C>(toolset: Toolset<C>, options?: AdapterOptions<OpenAIToolFields>): OpenAIProvider<C> {
  const { tools, answer } = offer(toolset, OPENAI, OPENAI_STRICT, options);
  checkBudget("OpenAI", tools, 128, "tools");
  return {
    tools: tools.map(({ tool, definition, strict }) => ({
      type: "function",
      function: strict ? { ...definition, strict } : definition,
      ...options?.fields?.(tool),
    })),
    history,
    run: async (response: OpenAIReply, settings?: CallSettings) =>
      await answer(readCalls(response), settings, toMessage),
  };
}
