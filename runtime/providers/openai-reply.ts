// Reads a chat completion.
import { isRecord } from "../json/values.js";
import { isUnsafeEnding } from "./endings.js";
import { type ListedCall, replayableArguments, withoutRepeatedEntries } from "./history.js";
import { refuseReply } from "./provider.js";

type FunctionCall = { name: string; arguments?: unknown };

interface AssistantMessage {
  refusal?: string | null;
  tool_calls?: readonly { id?: string; type?: string; function?: FunctionCall }[] | null;
  function_call?: FunctionCall | null;
}

/** The part of a chat completion that `run` reads. */
export interface OpenAIReply {
  choices: readonly { finish_reason?: string | null; message: AssistantMessage }[];
}

export function readCalls(response: OpenAIReply): ListedCall[] {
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
  const read = (call: FunctionCall | undefined, index: number, id?: string): ListedCall =>
    typeof call?.name === "string"
      ? { id, name: call.name, arguments: call.arguments, truncated, index }
      : refuseReply('a "function" with a name in each call');
  if (legacy && !calls?.length) return [read(legacy, 0)];
  if (!Array.isArray(calls ?? [])) refuseReply('a list of "tool_calls"');
  const found: ListedCall[] = [];
  calls?.forEach((call, index) => {
    if (call?.type !== "custom") found.push(read(call?.function, index, call?.id ?? ""));
  });
  return found;
}

/** It leaves out what the SDK adds to a function, such as `parsed_arguments`, which some servers refuse. */
const replayable = ({ name, arguments: args }: FunctionCall): FunctionCall => ({
  name,
  arguments: replayableArguments(args),
});

export function history(response: OpenAIReply): AssistantMessage[] {
  const calls = readCalls(response);
  const [choice] = response.choices;
  if (!choice) return [];
  const { tool_calls: toolCalls, function_call: legacy, ...message } = choice.message;
  const kept = withoutRepeatedEntries(toolCalls ?? [], calls).map((call) =>
    call.function ? { ...call, function: replayable(call.function) } : call,
  );
  // OpenAI refuses an empty list of calls.
  if (kept.length > 0) return [{ ...message, tool_calls: kept }];
  return [legacy ? { ...message, function_call: replayable(legacy) } : message];
}
