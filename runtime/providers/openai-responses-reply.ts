// Reads a response from the Responses API.
import { type ListedCall, replayableArguments, withoutRepeatedEntries } from "./history.js";
import { refuseReply } from "./provider.js";

/** Who made a call: the model, or a program that it wrote. */
export type Caller = { type: "direct" } | { type: "program"; caller_id: string };

type FunctionCall = {
  type: "function_call";
  call_id: string;
  name: string;
  arguments: string;
  namespace?: string;
  caller?: Caller | null;
  status?: string;
};

type Item = FunctionCall | { type?: string; content?: unknown };

/** The part of a response that `run` reads. */
export interface OpenAIResponsesReply {
  status?: string;
  output: readonly Item[];
}

export type ResponsesCall = ListedCall & { id: string; caller: Caller | null | undefined };

const isCall = (item: Item): item is FunctionCall => item.type === "function_call";

const isUnfinished = (status: string | undefined): boolean => (status ?? "completed") !== "completed";

const refuses = (item: Item): boolean =>
  "content" in item && Array.isArray(item.content) && item.content.some((part) => part?.type === "refusal");

export function readCalls(response: OpenAIResponsesReply): ResponsesCall[] {
  if (!Array.isArray(response?.output as unknown)) refuseReply('a list in "output"');
  const endedUnsafely = isUnfinished(response.status) || response.output.some(refuses);
  return response.output.flatMap((item, index) => {
    if (!isCall(item)) return [];
    const { call_id: id, name, arguments: args, namespace, status, caller } = item;
    if (id === undefined) refuseReply('a "call_id" in each call');
    // A function of some namespace must not run a tool that only shares its last name.
    const fullName = namespace && namespace !== name ? `${namespace}.${name}` : name;
    return { id, name: fullName, arguments: args, truncated: endedUnsafely || isUnfinished(status), caller, index };
  });
}

/** Leaves out what the SDK adds as it gathers a stream or parses a response, which the API does not take back. */
function replayable(item: Item): Item {
  const { parsed_arguments: _parsed, ...own } = item as Item & { parsed_arguments?: unknown };
  if (isCall(own)) return { ...own, arguments: replayableArguments(own.arguments) };
  return Array.isArray(own.content) ? { ...own, content: own.content.map(({ parsed: _value, ...part }) => part) } : own;
}

export function history(response: OpenAIResponsesReply): Item[] {
  const calls = readCalls(response);
  return withoutRepeatedEntries(response.output, calls).map(replayable);
}
