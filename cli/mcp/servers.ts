import type { McpServer } from "@modelcontextprotocol/server";
import { type McpOptions, registerMcp } from "../../runtime/mcp/register.js";
import type { Toolset } from "../../runtime/tools/toolset-types.js";

/** Makes servers of the current tools. The SDK needs one for each connection, and for each request outside a session. */
export interface Servers {
  /** For one request. */
  create(): McpServer;
  /** For a connection or a session. It follows each update until it is closed. */
  createLasting(): McpServer;
  update(tools: Toolset): void;
  onUpdate(listener: () => void): void;
}

export function createServers(createEmpty: () => McpServer, first: Toolset, options: McpOptions): Servers {
  const listeners = new Set<() => void>();
  let tools = first;

  function create(isLasting: boolean): McpServer {
    const server = createEmpty();
    const registration = registerMcp(server, tools, options);
    const follow = (): void => registration.update(tools);
    if (isLasting) listeners.add(follow);
    server.server.onclose = () => void listeners.delete(follow);
    return server;
  }

  return {
    create: () => create(false),
    createLasting: () => create(true),
    update(next) {
      tools = next;
      for (const listener of listeners) listener();
    },
    onUpdate: (listener) => void listeners.add(listener),
  };
}
