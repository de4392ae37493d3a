// What `createAgent` does around a call. LangChain tells a tool little of it, so it is read from the call's config.
import type { ToolRunnableConfig } from "@langchain/core/tools";

/** Whether the graph was made by `createAgent`, which runs each call as a task of its own. */
export const isAgent = ({ metadata }: ToolRunnableConfig): boolean =>
  metadata?.ls_integration === "langchain_create_agent";

/** Reading a channel that the graph lacks throws. */
function hasHumanReview({ configurable }: ToolRunnableConfig): boolean {
  const read = configurable?.__pregel_read;
  if (typeof read !== "function") return true;
  try {
    read("branch:to:HumanInTheLoopMiddleware.after_model");
    return true;
  } catch {
    return false;
  }
}

/**
 * Whether neither `wrapToolCall` nor the human-in-the-loop middleware has seen this call. Only the stack shows the first:
 * without it, the agent's `runTool` calls its `baseHandler` directly. A stack that cannot be read counts as middleware.
 */
export const isUnreviewed = (config: ToolRunnableConfig): boolean =>
  /baseHandler\b.*\n.*runTool\b/.test(new Error().stack ?? "") && !hasHumanReview(config);
