// Serves both revisions of the protocol at one address, on loopback.
import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import type * as Sdk from "@modelcontextprotocol/server";
import { CommandError, importPeer, messageOf } from "../process/errors.js";
import { warn } from "../process/output.js";
import type { Servers } from "./servers.js";

const LOOPBACK = "127.0.0.1";
const PATH = "/mcp";

/** Few clients end their sessions, so past this many, the one that was used least recently is closed. */
const MOST_SESSIONS = 1000;

/** A client of revision 2025-11-25 needs a session to be asked or notified. One that opens none is served without. */
function withSessions(sdk: typeof Sdk, stateless: Sdk.McpHttpHandler, servers: Servers): Sdk.McpHttpHandler {
  const sessions = new Map<string, Sdk.WebStandardStreamableHTTPServerTransport>();

  async function open(request: Request): Promise<Response> {
    const id = randomUUID();
    const transport = new sdk.WebStandardStreamableHTTPServerTransport({ sessionIdGenerator: () => id });
    transport.onclose = () => void sessions.delete(id);
    await servers.create("connection").connect(transport);
    const response = await transport.handleRequest(request);
    if (!response.ok) await transport.close();
    else if (sessions.set(id, transport).size > MOST_SESSIONS) await sessions.values().next().value?.close();
    return response;
  }

  async function fetch(request: Request): Promise<Response> {
    if (!(await sdk.isLegacyRequest(request))) return stateless.fetch(request);
    const id = request.headers.get("mcp-session-id");
    if (id === null) {
      const body = await request
        .clone()
        .json()
        .catch(() => undefined);
      return sdk.isInitializeRequest(body) ? open(request) : stateless.fetch(request);
    }
    const transport = sessions.get(id);
    // This status tells a client to open a new session.
    if (!transport) return new Response("The session has ended.\n", { status: 404 });
    sessions.delete(id);
    sessions.set(id, transport);
    return transport.handleRequest(request);
  }

  return { ...stateless, fetch };
}

export async function serveOverHttp(sdk: typeof Sdk, servers: Servers, port: number): Promise<void> {
  const node = await importPeer("@modelcontextprotocol/node", () => import("@modelcontextprotocol/node"));
  const onerror = (error: Error): void => warn(error.message);
  const stateless = sdk.createMcpHandler(() => servers.create("request"), { onerror });
  servers.listeners.add(() => stateless.notify.toolsChanged());
  const handle = node.toNodeHandler(withSessions(sdk, stateless, servers), { onerror });
  const guards = [node.localhostHostValidation(), node.localhostOriginValidation()];
  const server = createServer((request, response) => {
    if (!guards.every((admits) => admits(request, response))) return;
    if (request.url?.split("?")[0] === PATH) void handle(request, response);
    else response.writeHead(404).end(`The MCP endpoint is ${PATH}\n`);
  });
  await once(server.listen(port, LOOPBACK), "listening").catch((error) => {
    throw new CommandError(`cannot serve on port ${port}: ${messageOf(error)}`);
  });
  warn(`serving http://${LOOPBACK}:${(server.address() as AddressInfo).port}${PATH}`);
  await once(server, "close");
}
