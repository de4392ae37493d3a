import type { McpServer } from "@modelcontextprotocol/server";
import type { McpOptions } from "../../runtime/mcp/options.js";
import { registerMcp } from "../../runtime/mcp/register.js";
import { toolset } from "../../runtime/tools/toolset.js";
import type { Toolset } from "../../runtime/tools/toolset-types.js";

/** Makes servers of the current tools. The SDK needs one for each connection, and for each request outside a session. */
export class Servers {
  /** Each is called after an update. */
  readonly listeners = new Set<() => void>();
  private tools: Toolset = toolset();

  constructor(
    private readonly createEmpty: () => McpServer,
    private readonly options: McpOptions,
  ) {}

  /** A server for a connection or a session follows each update until it is closed. */
  create(lifetime: "request" | "connection"): McpServer {
    const server = this.createEmpty();
    const registration = registerMcp(server, this.tools, this.options);
    const follow = (): void => registration.update(this.tools);
    if (lifetime === "connection") this.listeners.add(follow);
    server.server.onclose = () => void this.listeners.delete(follow);
    return server;
  }

  update(tools: Toolset): void {
    this.tools = tools;
    for (const listener of this.listeners) listener();
  }
}
