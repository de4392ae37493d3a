import type { ParametersSchema } from "../json/schema.js";
import { type Answer, flaggedText } from "../results/answer.js";
import type { Call, CallSettings, Toolset } from "../tools/types.js";
import { ANTHROPIC, ANTHROPIC_STRICT } from "./dialects/anthropic.js";
import { offer, type Provider, type ProviderOptions, whole } from "./offer.js";

/** The second argument of `forBedrock`. */
export interface BedrockOptions extends ProviderOptions {
  /** Whether a failure has `status: "error"`, which Bedrock documents only for Claude and Nova. Default: `true`. */
  errorStatus?: boolean | undefined;
}

/** An entry of `toolConfig.tools` in a Converse request. */
export type BedrockTool = {
  toolSpec: { name: string; description?: string; inputSchema: { json: ParametersSchema }; strict?: boolean };
};

type ToolUse = { toolUseId: string | undefined; name: string | undefined; input: unknown; type?: string | undefined };

/** The part of a Converse response that `run` reads. */
export interface BedrockReply {
  stopReason: string | undefined;
  output: { message?: { content: readonly { text?: string; toolUse?: ToolUse }[] | undefined } } | undefined;
}

type ImageFormat = "png" | "jpeg" | "gif" | "webp";
type Block = { text: string } | { image: { format: ImageFormat; source: { bytes: Uint8Array } } };
type ToolResult = { toolUseId: string | undefined; content: Block[]; status?: "error" };

/** The one message that answers all the calls of a turn. */
export type BedrockMessage = { role: "user"; content: { toolResult: ToolResult }[] };

function readCalls({ output, stopReason }: BedrockReply): Call[] {
  const truncated = stopReason !== "tool_use" && stopReason !== "end_turn";
  return (output?.message?.content ?? []).flatMap(({ toolUse: use }) =>
    use && use.type !== "server_tool_use"
      ? { id: use.toolUseId, name: use.name ?? "", arguments: use.input, truncated }
      : [],
  );
}

/** Results go as text, since `json` blocks take only objects, and not all of those. */
function contentOf({ text, image }: Answer): Block {
  if (!image) return { text };
  const bytes = Uint8Array.from(atob(image.data), (character) => character.charCodeAt(0));
  return { image: { format: image.mediaType.slice("image/".length) as ImageFormat, source: { bytes } } };
}

/**
 * Serves Amazon Bedrock's Converse API.
 * @example
 * const bedrock = forBedrock(tools);
 * const reply = await client.send(new ConverseCommand({ modelId, messages, toolConfig: { tools: bedrock.tools } }));
 * messages.push(reply.output.message, ...(await bedrock.run(reply)));
 */
export function forBedrock<C>(
  toolset: Toolset<C>,
  options?: BedrockOptions,
): Provider<BedrockTool, BedrockReply, BedrockMessage, C> {
  const { tools, answer } = offer(toolset, ANTHROPIC, ANTHROPIC_STRICT, options);

  function toResult({ id: toolUseId }: Call, result: Answer): ToolResult {
    if (!result.failed) return { toolUseId, content: [contentOf(result)] };
    if (options?.errorStatus === false) return { toolUseId, content: [{ text: flaggedText(result) }] };
    return { toolUseId, content: [{ text: result.text }], status: "error" };
  }

  return {
    tools: tools.map(({ definition: { parameters, ...heading }, strict }) => ({
      toolSpec: { ...heading, inputSchema: { json: parameters }, ...(strict && { strict }) },
    })),
    async run(response: BedrockReply, settings?: CallSettings): Promise<BedrockMessage[]> {
      const results = await answer(readCalls(whole(response, "stopReason")), settings, toResult);
      const content = results.map((toolResult) => ({ toolResult }));
      return content.length > 0 ? [{ role: "user", content }] : [];
    },
  };
}
