import type { FunctionSchema, JsonSchema } from "../json/schema.js";
import type { PlainObject } from "../json/values.js";
import { OPENAI, OPENAI_STRICT, openAIOutputSchema } from "../lowering/dialects/openai.js";
import { type Answer, flaggedText } from "../results/answer.js";
import { dataUrl } from "../results/image.js";
import { type ShownPart, shownParts } from "../results/parts.js";
import type { Toolset } from "../tools/toolset-types.js";
import { deferringOf } from "./deferred.js";
import { type AdapterOptions, type OfferedTool, offer, type Provider } from "./offer.js";
import { responsesPictures } from "./pictures.js";
import {
  isUnsafeEnding,
  type ListedCall,
  refuseReply,
  replayableArguments,
  replayableName,
  withoutRepeatedEntries,
} from "./replies.js";

type OpenAIResponsesToolFields = {
  allowed_callers?: ("direct" | "programmatic")[];
  defer_loading?: boolean;
  output_schema?: JsonSchema;
};

/** The second argument of `forOpenAIResponses`. */
export interface OpenAIResponsesOptions extends AdapterOptions<OpenAIResponsesToolFields> {
  /** Whether an object's `.returns` goes in `output_schema`. Default: only for a tool that programs may call. */
  returns?: boolean | undefined;
}

/** An entry of `tools` in a Responses request. */
export type OpenAIResponsesTool = FunctionSchema & { type: "function"; strict: boolean } & OpenAIResponsesToolFields;

type OutputPart = { type: "input_text"; text: string } | { type: "input_image"; image_url: string };

/** The answer to one function call. */
export type OpenAIResponsesMessage = {
  type: "function_call_output";
  call_id: string;
  caller?: CallOrigin;
  output: string | OutputPart[];
};

/** What `forOpenAIResponses` gives. */
export interface OpenAIResponsesProvider<C = unknown>
  extends Provider<OpenAIResponsesTool, OpenAIResponsesReply, OpenAIResponsesMessage, C> {
  /** The model's own items, in a form that is safe to append before the results. */
  history<Reply extends OpenAIResponsesReply>(response: Reply): Exclude<Reply["output"][number], LooselyTyped>[];
}

/** The SDK's types for these are looser in a response than in a request, so they are left out of the history's type. */
type LooselyTyped = { type: "additional_tools" | "computer_call_output" | `video_${"read_call" | `${string}_output`}` };

/** Who made a call: the model, or a program that it wrote. */
type CallOrigin = { type: "direct" } | { type: "program"; caller_id: string };

type FunctionCall = {
  type: "function_call";
  call_id: string;
  name: string;
  arguments: string;
  namespace?: string;
  caller?: CallOrigin | null;
  status?: string;
};

type Item = FunctionCall | { type?: string; content?: unknown };

/** The part of a response that `run` reads. */
export interface OpenAIResponsesReply {
  status?: string;
  output: readonly Item[];
}

type ResponsesCall = ListedCall & { id: string; caller: CallOrigin | null | undefined };

const isCall = (item: Item): item is FunctionCall => item.type === "function_call";

const refuses = (item: Item): boolean =>
  "content" in item && Array.isArray(item.content) && item.content.some((part) => part?.type === "refusal");

function readCalls(response: OpenAIResponsesReply): ResponsesCall[] {
  if (!Array.isArray(response?.output as unknown)) refuseReply('a list in "output"');
  const endedUnsafely = isUnsafeEnding(response.status) || response.output.some(refuses);
  return response.output.flatMap((item, index) => {
    if (!isCall(item)) return [];
    const { call_id: id, name, arguments: args, namespace, status, caller } = item;
    if (id === undefined) refuseReply('a "call_id" in each call');
    // A function of some namespace must not run a tool that only shares its last name.
    const fullName = namespace && namespace !== name ? `${namespace}.${name}` : name;
    // A program's call is whole, and stays in progress until it has its result.
    const isAwaited = status === "in_progress" && caller?.type === "program";
    const truncated = endedUnsafely || (isUnsafeEnding(status) && !isAwaited);
    return { id, name: fullName, arguments: args, truncated, caller, index };
  });
}

/** Whether a request may hold this item of a response. A hosted video call goes back only with its output. */
function isTakenBack({ type, role, status, call_id: id, execution }: PlainObject, items: PlainObject[]): boolean {
  if (type === "additional_tools") return role === "developer";
  if (type === "computer_call_output") return status !== "failed";
  if (type === "custom_tool_call_output") return !isUnsafeEnding(status);
  const isHostedVideo = /^video_/.test(`${type}`) && execution === "server";
  return !isHostedVideo || items.some((other) => other.call_id === id && other.type !== type);
}

/** Leaves out who made an item, and what the SDK adds as it gathers or parses. The API takes none of that back. */
function ownFields({ created_by: _maker, parsed: _value, parsed_arguments: _args, ...own }: PlainObject): PlainObject {
  return own;
}

function replayable(item: PlainObject): PlainObject {
  const own = ownFields(item);
  if (isCall(own)) return { ...own, name: replayableName(own.name), arguments: replayableArguments(own.arguments) };
  if (own.type === "custom_tool_call_output") delete own.status;
  if (own.type === "video_read_call") own.execution ??= own.file_id ? "server" : "client";
  const key = own.type === "shell_call_output" ? "output" : "content";
  return Array.isArray(own[key]) ? { ...own, [key]: own[key].map(ownFields) } : own;
}

function history(response: OpenAIResponsesReply): never[] {
  const calls = readCalls(response);
  const items = withoutRepeatedEntries(response.output as PlainObject[], calls);
  const replayed = items.map(replayable);
  return replayed.filter((item, index) => isTakenBack({ ...items[index], ...item }, items)) as never[];
}

const toOutputPart = (part: ShownPart): OutputPart =>
  typeof part === "string" ? { type: "input_text", text: part } : { type: "input_image", image_url: dataUrl(part) };

function toMessage({ id, caller }: ResponsesCall, answer: Answer): OpenAIResponsesMessage {
  const shown = answer.failed ? flaggedText(answer) : shownParts(answer, responsesPictures);
  return {
    type: "function_call_output",
    call_id: id,
    ...(caller && { caller }),
    output: typeof shown === "string" ? shown : shown.map(toOutputPart),
  };
}

function toTool({ tool, definition, strict }: OfferedTool, options: OpenAIResponsesOptions = {}): OpenAIResponsesTool {
  const fields = options.fields?.(tool);
  const isWanted = options.returns ?? fields?.allowed_callers?.includes("programmatic");
  const output_schema = isWanted ? openAIOutputSchema(tool) : undefined;
  // Without `strict`, the API tries strict mode by itself, and the model makes up values for optional parameters.
  return { type: "function", ...definition, strict, ...(output_schema && { output_schema }), ...fields };
}

/**
 * Serves OpenAI's Responses API.
 * @example
 * const gpt = forOpenAIResponses(tools);
 * const response = await client.responses.create({ model, input, tools: gpt.tools });
 * const nextInput = await gpt.run(response);
 */
export function forOpenAIResponses<C>(
  toolset: Toolset<C>,
  options?: OpenAIResponsesOptions,
): OpenAIResponsesProvider<C> {
  const deferred = deferringOf<typeof forOpenAIResponses<C>>(toolset, "responses");
  if (deferred) return deferred(forOpenAIResponses, options);
  const { tools, runner } = offer(toolset, OPENAI, OPENAI_STRICT, options);
  return { tools: tools.map((tool) => toTool(tool, options)), history, run: runner(readCalls, toMessage) };
}
