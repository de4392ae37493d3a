import type { Call } from "../call/types.js";
import type { FunctionSchema } from "../json/schema.js";
import { isRecord, type PlainObject } from "../json/values.js";
import { checkBudget } from "../lowering/dialects/budgets.js";
import { OPENAI, OPENAI_STRICT } from "../lowering/dialects/openai.js";
import { type Answer, flaggedText } from "../results/answer.js";
import type { Toolset } from "../tools/toolset-types.js";
import { type AdapterOptions, offer, type Provider } from "./offer.js";
import {
  isPlaceholder,
  isUnsafeEnding,
  type ListedCall,
  refuseReply,
  replayableArguments,
  replayableName,
  type SentFunction,
  withoutRepeatedEntries,
} from "./replies.js";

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

type ToolCall = { id?: string; type?: string; function?: SentFunction };

interface AssistantMessage {
  refusal?: string | null;
  tool_calls?: readonly ToolCall[] | null;
  function_call?: SentFunction | null;
}

/** The part of a chat completion that `run` reads. */
export interface OpenAIReply {
  choices: readonly { finish_reason?: string | null; message: AssistantMessage }[];
}

/** With an id, it is a call that went wrong, and gets an answer. */
const isEmptyEntry = (call: ToolCall): boolean => isPlaceholder(call?.function) && !call.id;

function readCalls(response: OpenAIReply): ListedCall[] {
  if (!Array.isArray(response?.choices as unknown)) refuseReply('a list of "choices"');
  const [choice] = response.choices;
  if (!choice) return [];
  const { finish_reason: reason, message } = choice;
  if (!isRecord(message as unknown)) refuseReply('a "message" in its choice. Let the SDK gather a stream first');
  if ("toolCalls" in (message as object) || "functionCall" in (message as object)) {
    refuseReply('"tool_calls", not "toolCalls". For Mistral, give the openai package its base URL');
  }
  // A null ending is a stream that has not ended yet.
  const truncated = reason === null || !!message.refusal || isUnsafeEnding(reason);
  const { tool_calls: calls, function_call: legacy } = message;
  const read = (call: SentFunction | undefined, index: number, id?: string): ListedCall =>
    typeof call?.name === "string"
      ? { id, name: call.name, arguments: call.arguments, truncated, index }
      : refuseReply('a "function" with a name in each call');
  if (legacy && !isPlaceholder(legacy) && !calls?.length) return [read(legacy, 0)];
  if (!Array.isArray(calls ?? [])) refuseReply('a list of "tool_calls"');
  const found: ListedCall[] = [];
  calls?.forEach((call, index) => {
    if (call?.type !== "custom" && !isEmptyEntry(call)) found.push(read(call?.function, index, call?.id ?? ""));
  });
  return found;
}

/** Leaves out what the SDK adds to a function, such as `parsed_arguments`, which some servers refuse. */
const replayable = ({ name, arguments: args }: SentFunction): SentFunction => ({
  name: replayableName(name),
  arguments: replayableArguments(args),
});

function history(response: OpenAIReply): AssistantMessage[] {
  const calls = readCalls(response);
  const [choice] = response.choices;
  if (!choice) return [];
  const {
    tool_calls: toolCalls,
    function_call: legacy,
    parsed,
    ...message
  } = choice.message as AssistantMessage & PlainObject;
  // The SDK adds `parsed` to a stream or a parsed response, and a request id only to the latter. Of a stream's reasoning
  // it keeps just the last piece.
  if (parsed !== undefined && !("_request_id" in response)) {
    delete message.reasoning_content;
    delete message.reasoning;
  }
  const kept = withoutRepeatedEntries(toolCalls ?? [], calls)
    .filter((call) => !isEmptyEntry(call))
    .map((call) => (call.function ? { ...call, function: replayable(call.function) } : call));
  // OpenAI refuses an empty list of calls, and a turn with nothing in it.
  if (kept.length > 0) return [{ ...message, tool_calls: kept }];
  if (legacy && calls.length > 0) return [{ ...message, function_call: replayable(legacy) }];
  return [message.content, message.refusal, message.audio, message.images].flat().some(Boolean) ? [message] : [];
}

/** Only a legacy call has no id. */
function toMessage({ id, name }: Call, answer: Answer): OpenAIMessage {
  const content = flaggedText(answer);
  return id === undefined
    ? { role: "function", name: replayableName(name), content }
    : { role: "tool", tool_call_id: id, content };
}

/**
 * Serves OpenAI's Chat Completions API and those that copy it. `run` answers the first choice.
 * @example
 * const gpt = forOpenAI(tools);
 * const reply = await client.chat.completions.create({ model, messages, tools: gpt.tools });
 * messages.push(...gpt.history(reply), ...(await gpt.run(reply)));
 */
export function forOpenAI<C>(toolset: Toolset<C>, options?: AdapterOptions<OpenAIToolFields>): OpenAIProvider<C> {
  const { tools, runner } = offer(toolset, OPENAI, OPENAI_STRICT, options);
  checkBudget("OpenAI", tools, 128, "tools");
  return {
    tools: tools.map(({ tool, definition, strict }) => ({
      type: "function",
      function: strict ? { ...definition, strict } : definition,
      ...options?.fields?.(tool),
    })),
    history,
    run: runner(readCalls, toMessage),
  };
}
