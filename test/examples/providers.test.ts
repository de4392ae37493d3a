import { execFile } from "node:child_process";
import { cpSync } from "node:fs";
import { join } from "node:path";
import { promisify } from "node:util";
import { Client } from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";
import { afterAll, beforeAll, expect, onTestFinished, test } from "vitest";
import { serve } from "../providers/loopback.js";
import { anthropicReply, chatReply, responsesReply } from "../providers/replies.js";
import { type Consumer, createConsumer, ROOT } from "../support/consumer.js";

const EXAMPLES = ["openai-loop", "anthropic-loop", "ai-sdk-agent", "mcp-server"];
const PACKAGES = ["openai", "@anthropic-ai/sdk", "ai", "@ai-sdk/openai", "@modelcontextprotocol/server", "@types/node"];
const COMMAND = ["--import", "toolsig/register", "main.ts"];

let project: Consumer;
beforeAll(() => {
  project = createConsumer({
    ...Object.fromEntries(PACKAGES.map((name) => [name, `node_modules/${name}`])),
    typescript: "node_modules/typescript7",
  });
  for (const name of EXAMPLES) cpSync(join(ROOT, "examples", name), project.path(name), { recursive: true });
});
afterAll(() => project.remove());

async function run(example: string, provider: string, url: string) {
  const env = { PATH: process.env.PATH, [`${provider}_BASE_URL`]: url, [`${provider}_API_KEY`]: "dummy" };
  return (await promisify(execFile)(process.execPath, COMMAND, { cwd: project.path(example), env })).stdout;
}

test("the examples compile", () => {
  const flags = ["--noEmit", "--strict", "--skipLibCheck", "--module", "nodenext", "--types", "node"];
  const files = EXAMPLES.map((name) => `${name}/main.ts`);
  expect(project.node([join(ROOT, "node_modules/typescript7/bin/tsc"), ...flags, ...files])).toMatchObject({
    status: 0,
    output: "",
  });
});

test("openai-loop", async () => {
  const ask = (city: string) => chatReply([["forecastRain", { city, days: null }]]);
  const { url, requests } = await serve(ask("Bergen"), ask("Oslo"), chatReply());
  expect(await run("openai-loop", "OPENAI", url)).toBe("Done.\n");
  const [, , refusal, , result] = requests[2].messages;
  expect([refusal.content, result.content]).toEqual(["Error: There are forecasts only for Oslo and Cairo.", "[4]"]);
});

test("anthropic-loop", async () => {
  const ask = (args: object) => anthropicReply([["listOrders", args]]);
  const { url, requests } = await serve(
    ask({ customer: "bob" }),
    ask({ status: "shipped" }),
    anthropicReply([], "pause_turn"),
    anthropicReply(),
  );
  expect(await run("anthropic-loop", "ANTHROPIC", url)).toBe("Done.\nDone.\n");
  const [, , refusal, , result] = requests[2].messages;
  expect([refusal.content[0].is_error, result.content[0].content]).toEqual([true, '["kettle"]']);
});

test("ai-sdk-agent", async () => {
  const year = { from: "2032-01-01T00:00:00Z", to: "2033-01-01T00:00:00Z" };
  const { url, requests } = await serve(responsesReply([["daysBetween", year]]), responsesReply());
  expect(await run("ai-sdk-agent", "OPENAI", url)).toBe("Done.\n");
  expect(requests[1].input.at(-1).output).toBe("366");
});

test.for([
  ["2025-11-25", {}],
  ["2026-07-28", { versionNegotiation: { mode: "auto" } }],
] as const)("mcp-server over stdio, revision %s", async ([revision, options]) => {
  const client = new Client({ name: "test", version: "1.0.0" }, { capabilities: { elicitation: {} }, ...options });
  const questions: string[] = [];
  client.setRequestHandler("elicitation/create", ({ params }) => {
    questions.push(params.message);
    return { action: "accept", content: { approve: true } };
  });
  onTestFinished(() => client.close());
  await client.connect(
    new StdioClientTransport({ command: process.execPath, args: COMMAND, cwd: project.path("mcp-server") }),
  );
  const call = (name: string, args = {}) => client.callTool({ name, arguments: args });

  expect(client.getNegotiatedProtocolVersion()).toBe(revision);
  expect((await client.listTools()).tools.map(({ name }) => name)).toEqual([
    "addNote",
    "listNotes",
    "clearNotes",
    "exportNotes",
  ]);
  expect(await call("addNote", { txt: "Milk" })).toMatchObject({
    isError: true,
    content: [{ text: expect.stringContaining('Did you mean "text"?') }],
  });
  expect((await call("addNote", { text: "Milk" })).structuredContent).toEqual({ count: 1 });
  expect((await call("clearNotes")).structuredContent).toEqual({ deleted: 1 });
  expect(questions).toEqual([expect.stringContaining("Run Clear notes")]);
});
