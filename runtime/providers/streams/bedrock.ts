import { entryOf } from "../../json/maps.js";
import type { Json } from "../../json/schema.js";
import { isRecord } from "../../json/values.js";
import { parseStrict } from "../../parse/strict-json.js";

type ToolUseStart = { toolUseId: string | undefined; name: string | undefined; type?: "server_tool_use" | undefined };
type ToolResultStart = {
  toolUseId: string | undefined;
  type?: string | undefined;
  status?: "success" | "error" | undefined;
};
type ResultPart = { text: string } | { json: Json };

interface Delta {
  text?: string;
  toolUse?: { input: string | undefined };
  toolResult?: readonly object[];
  reasoningContent?: { text?: string; signature?: string; redactedContent?: Uint8Array };
}

type Start = { toolUse?: ToolUseStart; toolResult?: ToolResultStart };

/** The part of a ConverseStream event that is gathered. */
export interface BedrockEvent {
  contentBlockStart?: { contentBlockIndex: number | undefined; start: Start | undefined };
  contentBlockDelta?: { contentBlockIndex: number | undefined; delta: Delta | undefined };
  messageStop?: { stopReason: string | undefined };
}

type Block =
  | { text: string }
  | { toolUse: ToolUseStart & { input: Json } }
  | { toolResult: ToolResultStart & { content: ResultPart[] } }
  | { reasoningContent: { reasoningText: { text: string; signature?: string } } | { redactedContent: Uint8Array } };

/** What `gatherBedrock` gives. It has no stop reason if the stream broke off. */
export type GatheredBedrockReply = {
  stopReason: string | undefined;
  output: { message: { role: "assistant"; content: Block[] } };
};

type Pieces = Start & { deltas: Delta[] };

function toBlock({ toolUse, toolResult, deltas }: Pieces): Block {
  const join = (pick: (delta: Delta) => string | undefined): string =>
    deltas.map((delta) => pick(delta) ?? "").join("");
  if (toolUse) {
    const text = join((delta) => delta.toolUse?.input);
    const input = text ? parseStrict(text) : {};
    // Text that is no object stays text, so that `run` repairs it or says what is wrong with it.
    return { toolUse: { ...toolUse, input: isRecord(input) ? (input as Json) : text } };
  }
  if (toolResult)
    return {
      toolResult: { ...toolResult, content: deltas.flatMap((delta) => delta.toolResult ?? []) as ResultPart[] },
    };
  if (!deltas.some((delta) => delta.reasoningContent)) return { text: join((delta) => delta.text) };
  const redacted = deltas.flatMap((delta) => [...(delta.reasoningContent?.redactedContent ?? [])]);
  if (redacted.length > 0) return { reasoningContent: { redactedContent: Uint8Array.from(redacted) } };
  const signature = join((delta) => delta.reasoningContent?.signature);
  const text = join((delta) => delta.reasoningContent?.text);
  return { reasoningContent: { reasoningText: { text, ...(signature && { signature }) } } };
}

/**
 * Joins the events of a ConverseStream into the response that `run` and `history` take, less its citations and pictures.
 * @example const reply = gatherBedrock(await Array.fromAsync((await client.send(command)).stream));
 */
export function gatherBedrock(events: readonly BedrockEvent[]): GatheredBedrockReply {
  const blocks = new Map<number | undefined, Pieces>();
  const blockAt = (index: number | undefined): Pieces => entryOf(blocks, index, () => ({ deltas: [] }));
  for (const { contentBlockStart: started, contentBlockDelta: grown } of events) {
    if (started) Object.assign(blockAt(started.contentBlockIndex), started.start);
    if (grown?.delta) blockAt(grown.contentBlockIndex).deltas.push(grown.delta);
  }
  return {
    stopReason: events.findLast((event) => event.messageStop)?.messageStop?.stopReason,
    output: { message: { role: "assistant", content: [...blocks.values()].map(toBlock) } },
  };
}
