import type { ParametersSchema } from "../json/schema.js";
import type { Answer } from "../results/answer.js";
import type { ImageType } from "../results/image.js";
import type { Call, CallSettings, Toolset } from "../tools/types.js";
import { ANTHROPIC, ANTHROPIC_STRICT, checkAnthropicStrict } from "./dialects/anthropic.js";
import { offer, type Provider, type ProviderOptions, whole } from "./offer.js";

/** An entry of `tools` in a Messages request. */
export type AnthropicTool = { name: string; description?: string; input_schema: ParametersSchema; strict?: boolean };

type ToolUse = { type: "tool_use"; id: string; name: string; input: unknown; toolset_name?: string | null };

/** The part of a message that `run` reads. */
export interface AnthropicReply {
  stop_reason: string | null;
  content: readonly (ToolUse | { type: string })[];
}

type ToolResult = {
  type: "tool_result";
  tool_use_id: string;
  content: string | { type: "image"; source: { type: "base64"; media_type: ImageType; data: string } }[];
  is_error?: true;
};

/** The one message that answers all the calls of a turn. */
export type AnthropicMessage = { role: "user"; content: ToolResult[] };

const readCalls = ({ content, stop_reason }: AnthropicReply): (Call & { id: string })[] =>
  content
    .filter((block): block is ToolUse => block.type === "tool_use" && !(block as ToolUse).toolset_name)
    // The stream's accumulator closes cut-off input, so only the stop reason shows that a call is whole.
    .map(({ id, name, input }) => ({ id, name, arguments: input, truncated: stop_reason !== "tool_use" }));

const toolResult = ({ id }: { id: string }, { failed, text, image }: Answer): ToolResult => ({
  type: "tool_result",
  tool_use_id: id,
  content: image
    ? [{ type: "image", source: { type: "base64", media_type: image.mediaType, data: image.data } }]
    : text,
  ...(failed && { is_error: true }),
});

/**
 * Serves Anthropic's Messages API.
 * @example
 * const claude = forAnthropic(tools);
 * const reply = await client.messages.create({ model, max_tokens, messages, tools: claude.tools });
 * messages.push({ role: "assistant", content: reply.content }, ...(await claude.run(reply)));
 */
export function forAnthropic<C>(
  toolset: Toolset<C>,
  options?: ProviderOptions,
): Provider<AnthropicTool, AnthropicReply, AnthropicMessage, C> {
  const { tools, answer } = offer(toolset, ANTHROPIC, ANTHROPIC_STRICT, options);
  checkAnthropicStrict(tools);
  return {
    tools: tools.map(({ definition: { parameters, ...heading }, strict }) => ({
      ...heading,
      input_schema: parameters,
      ...(strict && { strict }),
    })),
    async run(response: AnthropicReply, settings?: CallSettings): Promise<AnthropicMessage[]> {
      const content = await answer(readCalls(whole(response, "stop_reason")), settings, toolResult);
      return content.length > 0 ? [{ role: "user", content }] : [];
    },
  };
}
