import type { Call } from "../call/types.js";
import type { ParametersSchema } from "../json/schema.js";
import { isRecord } from "../json/values.js";
import { ANTHROPIC, ANTHROPIC_STRICT } from "../lowering/dialects/anthropic.js";
import { type Answer, flaggedText } from "../results/answer.js";
import { type ShownPart, shownParts } from "../results/parts.js";
import type { Toolset } from "../tools/toolset-types.js";
import { type AdapterOptions, offer, type Provider } from "./offer.js";
import { claudePictures } from "./pictures.js";
import {
  isBlank,
  type ListedCall,
  refuseReply,
  replayableArguments,
  replayableName,
  withoutRepeatedEntries,
} from "./replies.js";

/** The second argument of `forBedrock`. */
export interface BedrockOptions extends AdapterOptions {
  /** Whether a failure has `status: "error"`, which Bedrock documents only for Claude and Nova. Default: `true`. */
  errorStatus?: boolean | undefined;
}

/** An entry of `toolConfig.tools` in a Converse request. */
export type BedrockTool = {
  toolSpec: { name: string; description?: string; inputSchema: { json: ParametersSchema }; strict?: boolean };
};

type ToolUse = { toolUseId: string | undefined; name: string | undefined; input: unknown; type?: string | undefined };

type AssistantMessage = {
  content:
    | readonly { text?: string; toolUse?: ToolUse; toolResult?: unknown; reasoningContent?: unknown }[]
    | undefined;
};

/** The part of a Converse response that `run` reads. */
export interface BedrockReply {
  stopReason: string | undefined;
  output: { message?: AssistantMessage } | undefined;
}

type ImageFormat = "png" | "jpeg" | "gif" | "webp";
type Block = { text: string } | { image: { format: ImageFormat; source: { bytes: Uint8Array } } };
type ToolResult = { toolUseId: string | undefined; content: Block[]; status?: "error" };

/** The one message that answers all the calls of a turn. */
export type BedrockMessage = { role: "user"; content: { toolResult: ToolResult }[] };

/** What `forBedrock` gives. */
export interface BedrockProvider<C = unknown> extends Provider<BedrockTool, BedrockReply, BedrockMessage, C> {
  /** The model's own turn, in a form that is safe to append before the results. */
  history<Reply extends BedrockReply>(response: Reply): NonNullable<NonNullable<Reply["output"]>["message"]>[];
}

function readCalls(response: BedrockReply): ListedCall[] {
  if (!("stopReason" in Object(response) && "output" in response)) refuseReply('"stopReason" and "output"');
  const truncated = response.stopReason !== "tool_use" && response.stopReason !== "end_turn";
  return (response.output?.message?.content ?? []).flatMap(({ toolUse: use }, index) =>
    use && use.type !== "server_tool_use"
      ? { id: use.toolUseId, name: use.name ?? "", arguments: use.input, truncated, index }
      : [],
  );
}

/** The API takes back only an object as a call's input. */
function replayable(use: ToolUse): ToolUse {
  const input = isRecord(use.input) ? use.input : JSON.parse(replayableArguments(use.input));
  return { ...use, name: replayableName(use.name ?? ""), input };
}

/** The API refuses a message with no content. */
function history(response: BedrockReply): AssistantMessage[] {
  const calls = readCalls(response);
  const message = response.output?.message;
  const content = withoutRepeatedEntries(message?.content ?? [], calls)
    .filter(({ text }) => !isBlank(text))
    .map((block) => (block.toolUse ? { toolUse: replayable(block.toolUse) } : block));
  return content.length > 0 ? [{ ...message, content }] : [];
}

/** Results go as text, since `json` blocks take only objects, and not all of those. */
function toBlock(part: ShownPart): Block {
  if (typeof part === "string") return { text: part };
  const bytes = Uint8Array.from(atob(part.data), (character) => character.charCodeAt(0));
  return { image: { format: part.mediaType.slice("image/".length) as ImageFormat, source: { bytes } } };
}

/**
 * Serves Amazon Bedrock's Converse API.
 * @example
 * const bedrock = forBedrock(tools);
 * const reply = await client.send(new ConverseCommand({ modelId, messages, toolConfig: { tools: bedrock.tools } }));
 * messages.push(...bedrock.history(reply), ...(await bedrock.run(reply)));
 */
export function forBedrock<C>(toolset: Toolset<C>, options?: BedrockOptions): BedrockProvider<C> {
  const { tools, runner } = offer(toolset, ANTHROPIC, ANTHROPIC_STRICT, options);

  function toResult({ id: toolUseId }: Call, answer: Answer): { toolResult: ToolResult } {
    const hasStatus = answer.failed && options?.errorStatus !== false;
    const shown = answer.failed && !hasStatus ? flaggedText(answer) : shownParts(answer, claudePictures);
    return { toolResult: { toolUseId, content: [shown].flat().map(toBlock), ...(hasStatus && { status: "error" }) } };
  }

  return {
    tools: tools.map(({ tool, definition: { parameters, ...heading }, strict }) => ({
      toolSpec: {
        ...heading,
        inputSchema: { json: parameters },
        ...(strict && { strict }),
        ...options?.fields?.(tool),
      },
    })),
    history,
    run: runner(readCalls, toResult, (content): BedrockMessage => ({ role: "user", content })),
  };
}
