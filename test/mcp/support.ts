import { readFileSync } from "node:fs";
import { expect, vi } from "vitest";
import { createProject, NATIVE, NODE_TYPES } from "../cli/support.js";

const from = (folder: string, names: string[]) => names.map((name) => [name, `${folder}/${name}`]);

const PACKAGES = Object.fromEntries([
  ...from("node_modules", ["@modelcontextprotocol/server", "@modelcontextprotocol/node", "esbuild"]),
  ...from("test/mcp/node_modules", ["@modelcontextprotocol/sdk", "@anthropic-ai/claude-agent-sdk", "zod"]),
]);

export const fixture = (name: string): string => readFileSync(new URL(`fixtures/${name}`, import.meta.url), "utf8");

/** A user's project with both MCP SDKs and the Claude Agent SDK. */
export const createMcpProject = (files: Record<string, string | object>) =>
  createProject(files, { ...NATIVE, ...NODE_TYPES, ...PACKAGES });

/** Waits for a server to log the address that it listens on. */
export async function addressOf({ seen }: { seen: { output: string } }): Promise<string> {
  const address = /http:\/\/127\.0\.0\.1:\d+\/mcp/;
  await vi.waitFor(() => expect(seen.output).toMatch(address), 120_000);
  return address.exec(seen.output)[0];
}
