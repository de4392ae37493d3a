import type { CallSettings } from "../call/types.js";
import type { FunctionSchema, JsonSchema } from "../json/schema.js";
import { type Answer, flaggedText } from "../results/answer.js";
import { dataUrl } from "../results/image.js";
import { type ShownPart, shownParts } from "../results/parts.js";
import type { Toolset } from "../tools/toolset-types.js";
import { deferredOf } from "./deferred.js";
import { OPENAI, OPENAI_RESULTS, OPENAI_STRICT } from "./dialects/openai.js";
import { lowerResult } from "./lowering/result.js";
import { type OfferedTool, offer } from "./offer.js";
import {
  type Caller,
  history,
  type OpenAIResponsesReply,
  type ResponsesCall,
  readCalls,
} from "./openai-responses-reply.js";
import type { AdapterOptions, Provider } from "./provider.js";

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
  caller?: Caller;
  output: string | OutputPart[];
};

/** What `forOpenAIResponses` gives. */
export interface OpenAIResponsesProvider<C = unknown>
  extends Provider<OpenAIResponsesTool, OpenAIResponsesReply, OpenAIResponsesMessage, C> {
  /** The model's own items, in a form that is safe to append before the results. */
  history<Reply extends OpenAIResponsesReply>(response: Reply): Reply["output"][number][];
}

/** An `image_url` may have 20 MiB of characters, of which the start of a data URL takes a few. */
const IMAGE_LIMIT = 20_971_490;

const toOutputPart = (part: ShownPart): OutputPart =>
  typeof part === "string" ? { type: "input_text", text: part } : { type: "input_image", image_url: dataUrl(part) };

function toMessage({ id, caller }: ResponsesCall, answer: Answer): OpenAIResponsesMessage {
  const shown = answer.failed ? flaggedText(answer) : shownParts(answer, IMAGE_LIMIT);
  return {
    type: "function_call_output",
    call_id: id,
    ...(caller && { caller }),
    output: typeof shown === "string" ? shown : shown.map(toOutputPart),
  };
}

function toTool({ tool, definition, strict }: OfferedTool, options: OpenAIResponsesOptions = {}): OpenAIResponsesTool {
  const fields = options.fields?.(tool);
  // A model reads a result when it comes, but a program is written before that.
  const isWanted = options.returns ?? fields?.allowed_callers?.includes("programmatic");
  const result = isWanted && tool.returns ? lowerResult(tool.returns, OPENAI_RESULTS) : undefined;
  // Without `strict`, the API tries strict mode by itself, and the model makes up values for optional parameters.
  return {
    type: "function",
    ...definition,
    strict,
    ...(result?.type === "object" && { output_schema: result }),
    ...fields,
  };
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
  const deferred = deferredOf(toolset);
  if (deferred) return deferred.responses(forOpenAIResponses, options) as OpenAIResponsesProvider<C>;
  const { tools, answer } = offer(toolset, OPENAI, OPENAI_STRICT, options);
  return {
    tools: tools.map((tool) => toTool(tool, options)),
    history,
    run: async (response: OpenAIResponsesReply, settings?: CallSettings) =>
      await answer(readCalls(response), settings, toMessage),
  };
}
