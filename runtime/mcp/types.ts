// The parts of the MCP SDKs that toolsig uses. They are written out here, so that neither SDK has to be installed.
import type { McpCapabilities } from "../call/mcp-call.js";
import type { ContentBlock } from "../results/blocks.js";

/** The part of `McpServer`, from either SDK, that `registerMcp` uses. */
export interface McpRegistry {
  registerTool(name: string, config: never, handler: never): { remove(): void };
  sendToolListChanged(): void;
  isConnected(): boolean;
  server: {
    getClientCapabilities(): McpCapabilities | undefined;
    registerCapabilities(capabilities: { logging: Record<string, never> }): void;
  };
}

/** What a tool call is answered with. */
export interface McpResult {
  content: readonly ContentBlock[];
  structuredContent?: unknown;
  isError?: boolean | undefined;
  _meta?: Record<string, unknown>;
}
