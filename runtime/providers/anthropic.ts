import type { JsonObject, ParametersSchema } from "../json/schema.js";
import { isRecord } from "../json/values.js";
import { ANTHROPIC, ANTHROPIC_STRICT } from "../lowering/dialects/anthropic.js";
import { lowerParameters } from "../lowering/lower.js";
import { parseStrict } from "../parse/strict-json.js";
import type { Answer } from "../results/answer.js";
import type { ImageType, ToolImage } from "../results/image.js";
import { shownBlocks } from "../results/parts.js";
import type { Toolset } from "../tools/toolset-types.js";
import { deferringOf } from "./deferred.js";
import { type AdapterOptions, examplesOf, type OfferedTool, offer, type Provider } from "./offer.js";
import { claudePictures } from "./pictures.js";
import { isBlank, type ListedCall, refuseReply, replayableName, withoutRepeatedEntries } from "./replies.js";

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

type ResultBlock =
  { type: "text"; text: string } | { type: "image"; source: { type: "base64"; media_type: ImageType; data: string } };

type ToolResult = { type: "tool_result"; tool_use_id: string; content: string | ResultBlock[]; is_error?: true };

/** The one message that answers all the calls of a turn. */
export type AnthropicMessage = { role: "user"; content: ToolResult[] };

/** What `forAnthropic` gives. */
export interface AnthropicProvider<C = unknown> extends Provider<AnthropicTool, AnthropicReply, AnthropicMessage, C> {
  /** The model's own turn, in a form that is safe to append before the results. */
  history<Reply extends AnthropicReply>(response: Reply): { role: "assistant"; content: Reply["content"][number][] }[];
}

type ToolUse = { type: "tool_use"; id: string; name: string; input: unknown; toolset_name?: string | null };
type Block = ToolUse | { type: string; text?: unknown };

/** The part of a message that `run` reads. */
export interface AnthropicReply {
  stop_reason: string | null;
  content: readonly Block[];
}

const isOurCall = (block: Block): block is ToolUse => block.type === "tool_use" && !(block as ToolUse).toolset_name;

/**
 * Where one model declined and another took over, a `fallback` block divides their work:
 * https://platform.claude.com/docs/en/build-with-claude/refusals-and-fallback
 */
const lastFallback = (content: readonly Block[]): number => content.findLastIndex(({ type }) => type === "fallback");

/** The SDK closes cut-off input as it gathers a stream, but keeps the text that came in a hidden property. */
function wasClosedBySdk(block: ToolUse): boolean {
  const { __json_buf: text } = block as { __json_buf?: string };
  return !!text && parseStrict(text) === undefined;
}

/** The SDK's types say to discard such a response, and to run none of its calls. */
const isDiscarded = (response: AnthropicReply): boolean => response.stop_reason === "schema_enforcement_failed";

function readCalls(response: AnthropicReply): (ListedCall & { id: string })[] {
  if (!Array.isArray(response?.content as unknown) || !("stop_reason" in response)) {
    refuseReply('"stop_reason" and a list in "content"');
  }
  const { content, stop_reason: reason } = response;
  if (isDiscarded(response)) return [];
  const start = lastFallback(content);
  return content.flatMap((block, index) => {
    if (index < start || !isOurCall(block)) return [];
    // Compatible servers end a turn of calls with "end_turn": https://github.com/can1357/oh-my-pi/issues/12224
    const isWhole = (reason === "tool_use" || reason === "end_turn") && !wasClosedBySdk(block);
    return { id: block.id, name: block.name, arguments: block.input, truncated: !isWhole, index };
  });
}

/** Of a declined attempt, the API takes back no thinking, and no call that lacks its result. */
function withoutDeclined(content: Block[]): Block[] {
  const start = lastFallback(content);
  const answered = new Set(content.map((block) => "tool_use_id" in block && block.tool_use_id));
  return content.filter((block, index) => {
    if (index >= start) return true;
    if (block.type.endsWith("tool_use")) return answered.has((block as ToolUse).id);
    return !/thinking$|^connector_text$/.test(block.type);
  });
}

function history(response: AnthropicReply): { role: "assistant"; content: Block[] }[] {
  const calls = readCalls(response);
  if (isDiscarded(response)) return [];
  const content = withoutDeclined(withoutRepeatedEntries(response.content, calls))
    .filter((block) => !(block.type === "text" && isBlank(block.text)))
    .map((block) =>
      isOurCall(block)
        ? { ...block, name: replayableName(block.name), input: isRecord(block.input) ? block.input : {} }
        : block,
    );
  // The API refuses a message with no content.
  return content.length > 0 ? [{ role: "assistant", content }] : [];
}

const toImageBlock = ({ mediaType, data }: ToolImage): ResultBlock => ({
  type: "image",
  source: { type: "base64", media_type: mediaType, data },
});

function toolResult({ id }: { id: string }, answer: Answer): ToolResult {
  const content = shownBlocks(answer, toImageBlock, claudePictures);
  return { type: "tool_result", tool_use_id: id, content, ...(answer.failed && { is_error: true }) };
}

/** Moves a tool's examples out of its schema, where they can go, so that they cost their tokens once. */
function examplesApart(offered: OfferedTool): Partial<AnthropicTool> | undefined {
  const { examples, ...original } = offered.original;
  if (!examples || offered.restore) return undefined;
  const { parameters } = lowerParameters(original, offered.strict ? ANTHROPIC_STRICT : ANTHROPIC);
  const fitting = examplesOf(offered);
  return { input_schema: parameters, ...(fitting.length > 0 && { input_examples: fitting }) };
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
  const deferred = deferringOf<typeof forAnthropic<C>>(toolset, "anthropic");
  if (deferred) return deferred(forAnthropic, options);
  const { tools, runner } = offer(toolset, ANTHROPIC, ANTHROPIC_STRICT, options);
  return {
    tools: tools.map((offered) => {
      const { parameters, ...heading } = offered.definition;
      const fields = { ...options?.fields?.(offered.tool) };
      // A deferred tool is not in the cached prompt, and the API refuses the pair: https://github.com/pydantic/pydantic-ai/pull/5143
      if (fields.defer_loading) delete fields.cache_control;
      return {
        ...heading,
        input_schema: parameters,
        ...(!options?.portable && examplesApart(offered)),
        ...(offered.strict && { strict: true }),
        ...fields,
      };
    }),
    history,
    run: runner(readCalls, toolResult, (content): AnthropicMessage => ({ role: "user", content })),
  };
}
