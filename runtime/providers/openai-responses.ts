import type { FunctionSchema } from "../json/schema.js";
import { type Answer, flaggedText } from "../results/answer.js";
import { dataUrl } from "../results/image.js";
import type { Call, CallSettings, Toolset } from "../tools/types.js";
import { checkOpenAIStrict, OPENAI, OPENAI_STRICT } from "./dialects/openai.js";
import { offer, type Provider, type ProviderOptions, whole } from "./offer.js";

/** An entry of `tools` in a Responses request. */
export type OpenAIResponsesTool = FunctionSchema & { type: "function"; strict: boolean };

type FunctionCall = {
  type: "function_call";
  call_id: string;
  name: string;
  arguments: string;
  namespace?: string;
  status?: string;
};

/** The part of a response that `run` reads. */
export interface OpenAIResponsesReply {
  status?: string;
  output: readonly (FunctionCall | { type?: string; content?: unknown })[];
}

/** The answer to one function call. */
export type OpenAIResponsesMessage = {
  type: "function_call_output";
  call_id: string;
  output: string | { type: "input_image"; image_url: string }[];
};

const isUnfinished = (status: string | undefined): boolean => (status ?? "completed") !== "completed";

const refuses = (item: OpenAIResponsesReply["output"][number]): boolean =>
  "content" in item && Array.isArray(item.content) && item.content.some((part) => part?.type === "refusal");

function readCalls(response: OpenAIResponsesReply): (Call & { id: string })[] {
  const endedUnsafely = isUnfinished(response.status) || response.output.some(refuses);
  return response.output
    .filter((item): item is FunctionCall => item.type === "function_call")
    .map(({ call_id, name, arguments: args, namespace, status }) => ({
      id: call_id,
      // A function of some namespace must not run a tool that only shares its last name.
      name: namespace && namespace !== name ? `${namespace}.${name}` : name,
      arguments: args,
      truncated: endedUnsafely || isUnfinished(status),
    }));
}

const toMessage = ({ id }: { id: string }, answer: Answer): OpenAIResponsesMessage => ({
  type: "function_call_output",
  call_id: id,
  output: answer.image ? [{ type: "input_image", image_url: dataUrl(answer.image) }] : flaggedText(answer),
});

/**
 * Serves OpenAI's Responses API.
 * @example
 * const gpt = forOpenAIResponses(tools);
 * const response = await client.responses.create({ model, input, tools: gpt.tools });
 * const nextInput = await gpt.run(response);
 */
export function forOpenAIResponses<C>(
  toolset: Toolset<C>,
  options?: ProviderOptions,
): Provider<OpenAIResponsesTool, OpenAIResponsesReply, OpenAIResponsesMessage, C> {
  const { tools, answer } = offer(toolset, OPENAI, OPENAI_STRICT, options);
  checkOpenAIStrict(tools);
  return {
    // Without `strict`, the API tries strict mode by itself, and the model makes up values for optional parameters.
    tools: tools.map(({ definition, strict }) => ({ type: "function", ...definition, strict })),
    run: async (response: OpenAIResponsesReply, settings?: CallSettings) =>
      await answer(readCalls(whole(response, "output")), settings, toMessage),
  };
}
