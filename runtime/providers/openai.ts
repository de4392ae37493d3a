import type { FunctionSchema } from "../json/schema.js";
import { type Answer, flaggedText } from "../results/answer.js";
import type { Call, CallSettings, Toolset } from "../tools/types.js";
import { checkBudget } from "./budgets.js";
import { checkOpenAIStrict, OPENAI, OPENAI_STRICT } from "./dialects/openai.js";
import { isUnsafeEnding } from "./endings.js";
import { offer, type Provider, type ProviderOptions, whole } from "./offer.js";

/** An entry of `tools` in a Chat Completions request. */
export type OpenAITool = { type: "function"; function: FunctionSchema & { strict?: boolean } };

type FunctionCall = { name: string; arguments?: unknown };

/** The part of a chat completion that `run` reads. */
export interface OpenAIReply {
  choices: readonly {
    finish_reason?: string | null;
    message: {
      refusal?: string | null;
      tool_calls?: readonly { id?: string; function?: FunctionCall }[] | null;
      function_call?: FunctionCall | null;
    };
  }[];
}

/** The answer to a tool call, or to a legacy `function_call`. */
export type OpenAIMessage =
  { role: "tool"; tool_call_id: string; content: string } | { role: "function"; name: string; content: string };

function readCalls({ choices: [choice] }: OpenAIReply): Call[] {
  if (!choice) return [];
  const { finish_reason: reason, message } = choice;
  // Null is no ending yet.
  const truncated = reason === null || !!message.refusal || isUnsafeEnding(reason);
  const { tool_calls: calls, function_call: legacy } = message;
  if (legacy && !calls?.length) return [{ name: legacy.name, arguments: legacy.arguments, truncated }];
  const found: Call[] = [];
  for (const { id, function: call } of calls ?? []) {
    if (call) found.push({ id: id ?? "", name: call.name, arguments: call.arguments, truncated });
  }
  return found;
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
 * messages.push(reply.choices[0].message, ...(await gpt.run(reply)));
 */
export function forOpenAI<C>(
  toolset: Toolset<C>,
  options?: ProviderOptions,
): Provider<OpenAITool, OpenAIReply, OpenAIMessage, C> {
  const { tools, answer } = offer(toolset, OPENAI, OPENAI_STRICT, options);
  checkBudget("OpenAI", tools, 128, "tools");
  checkOpenAIStrict(tools);
  return {
    tools: tools.map(({ definition, strict }) => ({
      type: "function",
      function: strict ? { ...definition, strict } : definition,
    })),
    run: async (response: OpenAIReply, settings?: CallSettings) =>
      await answer(readCalls(whole(response, "choices")), settings, toMessage),
  };
}
