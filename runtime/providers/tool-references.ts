// Anthropic refuses a request whose history refers to a tool that the request does not list.
import { isRecord } from "../json/values.js";

/**
 * A copy of a conversation with Claude, less the search results that refer to tools which are no longer offered.
 * @example client.messages.create({ model, max_tokens, tools, messages: withoutStaleReferences(messages, tools) })
 */
export function withoutStaleReferences<Message extends { content: unknown }>(
  messages: readonly Message[],
  tools: readonly object[],
): Message[] {
  const names = new Set(tools.map((tool) => "name" in tool && tool.name));
  const isStale = (block: unknown): boolean =>
    isRecord(block) && block.type === "tool_reference" && !names.has(block.tool_name);

  function clean(block: unknown): unknown {
    if (!isRecord(block)) return block;
    const { type, content } = block;
    // The API's own search gives a bare list, whereas ours gives a result's blocks, which may not be empty.
    if (type === "tool_search_tool_result" && isRecord(content) && Array.isArray(content.tool_references)) {
      return {
        ...block,
        content: { ...content, tool_references: content.tool_references.filter((each) => !isStale(each)) },
      };
    }
    if (type !== "tool_result" || !Array.isArray(content) || !content.some(isStale)) return block;
    const kept = content.filter((each) => !isStale(each));
    return { ...block, content: kept.length > 0 ? kept : "The tools that were found are no longer available." };
  }

  return messages.map((message) =>
    Array.isArray(message.content) ? { ...message, content: message.content.map(clean) } : message,
  );
}
