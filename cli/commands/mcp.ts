import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { parse } from "node:path";
import { Writable } from "node:stream";
import type * as Sdk from "@modelcontextprotocol/server";
import { registerMcp } from "../../runtime/index.js";
import { type CallFlags, toUnattendedSettings } from "../call-flags.js";
import { loadTools } from "../load/load-tools.js";
import { CommandError, importPeer, messageOf } from "../process/errors.js";
import { exitAfter, type Print, reserveOutput, warn } from "../process/output.js";
import { version } from "../version.js";

const LOOPBACK = "127.0.0.1";
const PATH = "/mcp";

const onerror = (error: Error): void => warn(error.message);

async function serveOverStdio(makeServer: () => Sdk.McpServer, print: Print): Promise<void> {
  const { serveStdio, StdioServerTransport } = await import("@modelcontextprotocol/server/stdio");
  const output = new Writable({ write: (chunk, _, done) => print(chunk, done) });
  serveStdio(makeServer, { transport: new StdioServerTransport(process.stdin, output), onerror });
  await once(process.stdin, "end");
}

async function serveOverHttp(handler: Sdk.McpHttpHandler, port: number): Promise<void> {
  const node = await importPeer("@modelcontextprotocol/node", () => import("@modelcontextprotocol/node"));
  const guards = [node.localhostHostValidation(), node.localhostOriginValidation()];
  const handle = node.toNodeHandler(handler, { onerror });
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

export async function mcp(file: string, flags: CallFlags & { http?: number }): Promise<void> {
  const print = reserveOutput("stderr");
  try {
    const sdk = await importPeer("@modelcontextprotocol/server", () => import("@modelcontextprotocol/server"));
    const tools = await loadTools(file);
    const identity = { name: parse(file).name, version: version() };
    const makeServer = (): Sdk.McpServer => {
      const server = new sdk.McpServer(identity);
      registerMcp(server, tools, toUnattendedSettings(flags));
      return server;
    };
    if (flags.http === undefined) await serveOverStdio(makeServer, print);
    else await serveOverHttp(sdk.createMcpHandler(makeServer, { onerror }), flags.http);
  } finally {
    exitAfter(print);
  }
}
