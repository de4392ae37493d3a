// Reads a message from Anthropic. Where one model declined and another took over, a `fallback` block divides their work:
// https://platform.claude.com/docs/en/build-with-claude/refusals-and-fallback
import { isRecord } from "../json/values.js";
import { parseStrict } from "../parse/strict-json.js";
import { type ListedCall, withoutRepeatedEntries } from "./history.js";
import { refuseReply } from "./provider.js";

type ToolUse = { type: "tool_use"; id: string; name: string; input: unknown; toolset_name?: string | null };
type Block = ToolUse | { type: string };

/** The part of a message that `run` reads. */
export interface AnthropicReply {
  stop_reason: string | null;
  content: readonly Block[];
}

const isOurCall = (block: Block): block is ToolUse => block.type === "tool_use" && !(block as ToolUse).toolset_name;

const lastFallback = (content: readonly Block[]): number => content.findLastIndex(({ type }) => type === "fallback");

/** The SDK closes cut-off input as it gathers a stream, but keeps the text that came in a hidden property. */
function wasClosedBySdk(block: ToolUse): boolean {
  const { __json_buf: text } = block as { __json_buf?: string };
  return !!text && parseStrict(text) === undefined;
}

export function readCalls(response: AnthropicReply): (ListedCall & { id: string })[] {
  if (!Array.isArray(response?.content as unknown) || !("stop_reason" in response)) {
    refuseReply('"stop_reason" and a list in "content"');
  }
  const { content, stop_reason: reason } = response;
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

export function history(response: AnthropicReply): { role: "assistant"; content: Block[] }[] {
  const calls = readCalls(response);
  const content = withoutDeclined(withoutRepeatedEntries(response.content, calls)).map((block) =>
    isOurCall(block) && !isRecord(block.input) ? { ...block, input: {} } : block,
  );
  // The API refuses a message with no content.
  return content.length > 0 ? [{ role: "assistant", content }] : [];
}
