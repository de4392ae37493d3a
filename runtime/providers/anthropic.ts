import type { CallSettings } from "../call/types.js";
import { findMismatches } from "../decode/conforms.js";
import type { JsonObject, ParametersSchema } from "../json/schema.js";
import { isRecord } from "../json/values.js";
import type { Answer } from "../results/answer.js";
import type { ImageType } from "../results/image.js";
import { type ShownPart, shownParts } from "../results/parts.js";
import type { Toolset } from "../tools/toolset-types.js";
import { type AnthropicReply, history, readCalls } from "./anthropic-reply.js";
import { deferredOf } from "./deferred.js";
import { ANTHROPIC, ANTHROPIC_IMAGE_LIMIT, ANTHROPIC_STRICT } from "./dialects/anthropic.js";
import { lowerParameters } from "./lowering/lower.js";
import { type OfferedTool, offer } from "./offer.js";
import type { AdapterOptions, Provider } from "./provider.js";

type AnthropicToolFields = {
  cache_control?: { type: "ephemeral"; ttl?: "5m" | "1h" } | null;
  defer_loading?: boolean;
  eager_input_streaming?: boolean | null;
  allowed_callers?: ("direct" | "code_execution_20250825" | "code_execution_20260120" | "code_execution_20260521")[];
  input_examples?: JsonObject[];
};

/** An entry of `tools` in a Messages request. */
export type AnthropicTool = {
  name: string;
  description?: string;
  input_schema: ParametersSchema;
  strict?: boolean;
} & AnthropicToolFields;

type Block =
  { type: "text"; text: string } | { type: "image"; source: { type: "base64"; media_type: ImageType; data: string } };

type ToolResult = {
  type: "tool_result";
  tool_use_id: string;
  content: string | Block[];
  is_error?: true;
};

/** The one message that answers all the calls of a turn. */
export type AnthropicMessage = { role: "user"; content: ToolResult[] };

/** What `forAnthropic` gives. */
export interface AnthropicProvider<C = unknown> extends Provider<AnthropicTool, AnthropicReply, AnthropicMessage, C> {
  /** The model's own turn, in a form that is safe to append before the results. */
  history<Reply extends AnthropicReply>(response: Reply): { role: "assistant"; content: Reply["content"][number][] }[];
}

const toBlock = (part: ShownPart): Block =>
  typeof part === "string"
    ? { type: "text", text: part }
    : { type: "image", source: { type: "base64", media_type: part.mediaType, data: part.data } };

function toolResult({ id }: { id: string }, answer: Answer): ToolResult {
  const shown = shownParts(answer, ANTHROPIC_IMAGE_LIMIT);
  return {
    type: "tool_result",
    tool_use_id: id,
    content: typeof shown === "string" ? shown : shown.map(toBlock),
    ...(answer.failed && { is_error: true }),
  };
}

/**
 * Moves a tool's examples out of its schema, so that they cost their tokens once. The API refuses a request whose
 * example does not fit, so they stay where they are if the model is shown another form of the arguments.
 */
function examplesApart({
  original: { examples, ...original },
  strict,
}: OfferedTool): Partial<AnthropicTool> | undefined {
  if (!examples) return undefined;
  const { parameters, restore } = lowerParameters(original, strict ? ANTHROPIC_STRICT : ANTHROPIC);
  // An example can outlive a choice that the `parameters` option took away.
  const fitting = examples.filter((each): each is JsonObject => isRecord(each) && !findMismatches(original, each)[0]);
  return restore ? undefined : { input_schema: parameters, ...(fitting.length > 0 && { input_examples: fitting }) };
}

/**
 * Serves Anthropic's Messages API.
 * @example
 * const claude = forAnthropic(tools);
 * const reply = await client.messages.create({ model, max_tokens, messages, tools: claude.tools });
 * messages.push(...claude.history(reply), ...(await claude.run(reply)));
 */
export function forAnthropic<C>(
  toolset: Toolset<C>,
  options?: AdapterOptions<AnthropicToolFields>,
): AnthropicProvider<C> {
  const deferred = deferredOf(toolset);
  if (deferred) return deferred.anthropic(forAnthropic, options) as AnthropicProvider<C>;
  const { tools, answer } = offer(toolset, ANTHROPIC, ANTHROPIC_STRICT, options);
  return {
    tools: tools.map((offered) => {
      const { parameters, ...heading } = offered.definition;
      return {
        ...heading,
        input_schema: parameters,
        ...(!options?.portable && examplesApart(offered)),
        ...(offered.strict && { strict: true }),
        ...options?.fields?.(offered.tool),
      };
    }),
    history,
    async run(response: AnthropicReply, settings?: CallSettings): Promise<AnthropicMessage[]> {
      const content = await answer(readCalls(response), settings, toolResult);
      return content.length > 0 ? [{ role: "user", content }] : [];
    },
  };
}
