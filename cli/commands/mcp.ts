import { once } from "node:events";
import { parse } from "node:path";
import { Writable } from "node:stream";
import { inspect } from "node:util";
import type { Toolset } from "../../runtime/tools/toolset-types.js";
import { type CallFlags, toUnattendedSettings } from "../call-flags.js";
import { loadTools } from "../load/load-tools.js";
import { sourcePath } from "../load/source-path.js";
import { serveOverHttp } from "../mcp/http.js";
import { Servers } from "../mcp/servers.js";
import { importPeer } from "../process/errors.js";
import { type Print, warn, withOutput } from "../process/output.js";
import { type ShowFlags, showingBy } from "../show-flags.js";
import { version } from "../version.js";

interface McpFlags extends CallFlags, ShowFlags {
  http?: number;
  watch?: boolean;
  ignoreKey?: string[];
}

async function serveOverStdio(servers: Servers, print: Print): Promise<void> {
  const { serveStdio, StdioServerTransport } = await import("@modelcontextprotocol/server/stdio");
  const output = new Writable({ write: (chunk, _, done) => print(chunk, done) });
  const transport = new StdioServerTransport(process.stdin, output);
  serveStdio(() => servers.create("connection"), { transport, onerror: (error) => warn(error.message) });
  await once(process.stdin, "end");
}

/** A promise or a timer that one tool left behind must not end the server for every client. */
function surviveStrayErrors(): void {
  const report = (error: unknown): void => warn(`an error was not handled, and serving goes on: ${inspect(error)}`);
  process.on("unhandledRejection", report).on("uncaughtException", report);
  // With nobody reading the log, each report would fail and be reported in turn.
  process.stderr.on("error", () => {});
}

export async function mcp(file: string, flags: McpFlags): Promise<void> {
  const show = await showingBy(flags);
  const load = async (generation?: number): Promise<Toolset> => show(await loadTools(file, generation));
  await withOutput(async (print) => {
    const sdk = await importPeer("@modelcontextprotocol/server", () => import("@modelcontextprotocol/server"));
    const identity = { name: parse(file).name, version: version() };
    const options = { ...toUnattendedSettings(flags), ignoreKeys: flags.ignoreKey };
    const servers = new Servers(() => new sdk.McpServer(identity), options);
    const serve = (tools: Toolset): void => servers.update(tools);
    if (flags.watch) await (await import("../mcp/watch.js")).serveAndReload(sourcePath(file), load, serve);
    else serve(await load());
    surviveStrayErrors();
    await (flags.http === undefined ? serveOverStdio(servers, print) : serveOverHttp(sdk, servers, flags.http));
  });
}
