// The official client, connected to a server in either revision of the protocol.
import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import {
  Client,
  type ClientOptions,
  type ElicitResult,
  InMemoryTransport,
  StreamableHTTPClientTransport,
} from "@modelcontextprotocol/client";
import { toNodeHandler } from "@modelcontextprotocol/node";
import { createMcpHandler, McpServer } from "@modelcontextprotocol/server";
import { type AnyToolset, type McpOptions, registerMcp, type Toolset } from "toolsig";
import { expect, onTestFinished } from "vitest";

export const INFO = { name: "test", version: "1.0.0" };
export const OLD = "2025-11-25";
export const NEW = "2026-07-28";

export const text = (value: unknown) => [{ type: "text", text: value }];

export async function listen(factory: () => McpServer): Promise<URL> {
  const server = createServer(toNodeHandler(createMcpHandler(factory)));
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => {
    server.closeAllConnections();
    server.close();
  });
  return new URL(`http://127.0.0.1:${(server.address() as AddressInfo).port}`);
}

export const overHttp = async (factory: () => McpServer) => new StreamableHTTPClientTransport(await listen(factory));

export async function inMemory(factory: () => McpServer) {
  const [client, server] = InMemoryTransport.createLinkedPair();
  await factory().connect(server);
  return client;
}

export const serving = (tools: AnyToolset, options?: McpOptions, serverOptions?: object) => (): McpServer => {
  const server = new McpServer(INFO, serverOptions);
  registerMcp(server, tools as Toolset, options);
  return server;
};

interface Connection extends ClientOptions {
  revision?: string;
  /** By default, one over which the server can reach the client in that revision. */
  transport?: typeof overHttp | typeof inMemory;
  elicit?(params: { message: string; requestedSchema?: object }): ElicitResult | Promise<ElicitResult>;
}

export async function connectTo(factory: () => McpServer, connection: Connection = {}) {
  const { revision = OLD, transport = revision === OLD ? inMemory : overHttp, elicit, ...options } = connection;
  const client = new Client(INFO, {
    capabilities: elicit && { elicitation: {} },
    ...(revision === NEW && { versionNegotiation: { mode: "auto" } }),
    ...options,
  });
  if (elicit) client.setRequestHandler("elicitation/create", ({ params }) => elicit(params));
  await client.connect(await transport(factory));
  onTestFinished(() => client.close());
  expect(client.getNegotiatedProtocolVersion()).toBe(revision);
  // Having listed the tools, the client checks each result against its output schema.
  const { tools } = await client.listTools();
  return {
    client,
    call: (name: string, args: unknown = {}, options?: object) =>
      client.callTool({ name, arguments: args as Record<string, unknown> }, options),
    listed: (name: string) => tools.find((tool) => tool.name === name),
  };
}

/** One request of the new revision, for tests that retry a call by hand. */
export async function post(url: URL, name: string, params: object = {}, headers: object = {}) {
  const _meta = {
    "io.modelcontextprotocol/protocolVersion": NEW,
    "io.modelcontextprotocol/clientInfo": INFO,
    "io.modelcontextprotocol/clientCapabilities": { elicitation: {} },
  };
  const response = await fetch(url, {
    method: "POST",
    headers: {
      "content-type": "application/json",
      accept: "application/json, text/event-stream",
      "mcp-protocol-version": NEW,
      "mcp-method": "tools/call",
      "mcp-name": name,
      ...headers,
    },
    body: JSON.stringify({ jsonrpc: "2.0", id: 1, method: "tools/call", params: { name, _meta, ...params } }),
  });
  const { result, error } = await response.json();
  expect(error).toBeUndefined();
  return result;
}

/** The parameters with which a client retries a call, having answered its one question. */
export const answering = ({ inputRequests }: { inputRequests: object }, content: object) => ({
  inputResponses: { [Object.keys(inputRequests).join()]: { action: "accept", content } },
});
