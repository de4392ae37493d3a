import { once } from "node:events";
import { createServer } from "node:http";
import { json } from "node:stream/consumers";
import { expect, onTestFinished, test } from "vitest";
import { createMcpProject, fixture } from "./support.js";

const withFixtures = (...names: string[]) => Object.fromEntries(names.map((name) => [name, fixture(name)]));
const REGISTER = ["--import", "toolsig/register"];
const text = (value: unknown) => [{ type: "text", text: value }];

test("the SDKs' servers and clients fit our types", () => {
  const compilerOptions = { strict: true, module: "nodenext", skipLibCheck: true, types: ["node"] };
  const files = withFixtures("shop.ts", "sdk-1.ts", "agent.ts", "server.ts", "tools.ts");
  const project = createMcpProject({ ...files, "tsconfig.json": { compilerOptions } });
  const { status, output } = project.toolsig(["check"]);
  // Some of these tools have no description, on purpose.
  expect([status, output.replace(/^.* warning TS77074: .*\n/gm, "")]).toEqual([0, ""]);
});

test("on SDK 1, our tools sit beside its own, ask, log, change, and can be imported", () => {
  const { stdout, stderr } = createMcpProject(withFixtures("shop.ts", "sdk-1.ts")).node([...REGISTER, "sdk-1.ts"]);
  expect(stderr).toBe("");
  expect(JSON.parse(stdout)).toMatchObject({
    tools: [
      { name: "before", inputSchema: { required: ["text"] } },
      {
        name: "add",
        description: "Adds two numbers",
        inputSchema: { properties: { b: { default: 1 } }, required: ["a"], additionalProperties: false },
        outputSchema: { properties: { sum: { type: "number" } } },
        annotations: { readOnlyHint: true },
        icons: [{ src: "https://example.com/a.png" }],
      },
      { name: "people.list", outputSchema: { type: "object", properties: { result: { type: "array" } } } },
      { name: "wipe" },
      { name: "after" },
    ],
    results: [
      { structuredContent: { sum: 3 } },
      { isError: true, content: text(expect.stringContaining("expected a number")) },
      { content: text('["ann"]'), structuredContent: { result: ["ann"] } },
      { content: text("Wiped b") },
      { content: text("own") },
    ],
    logs: ["Wiping"],
    imported: { sum: 5 },
    updated: ["before", "after", "add"],
    changes: 1,
    union: { sum: 1 },
  });
});

/** A Messages API on loopback, whose model calls `add` once and then stops. */
async function startModel() {
  const requests = [];
  const server = createServer(async (request, response) => {
    if (!/^\/v1\/messages(\?|$)/.test(request.url)) return void response.writeHead(404).end();
    const body = await json(request);
    requests.push(body);
    const calls = body.tools?.length > 0 && !JSON.stringify(body.messages).includes("tool_result");
    const [content_block, delta] = calls
      ? [
          { type: "tool_use", id: "toolu_1", name: "mcp__shop__add", input: {} },
          { type: "input_json_delta", partial_json: '{"a":2}' },
        ]
      : [
          { type: "text", text: "" },
          { type: "text_delta", text: "Three." },
        ];
    const usage = { input_tokens: 1, output_tokens: 1 };
    const events = [
      {
        type: "message_start",
        message: {
          id: `msg_${requests.length}`,
          type: "message",
          role: "assistant",
          model: body.model,
          content: [],
          usage,
        },
      },
      { type: "content_block_start", index: 0, content_block },
      { type: "content_block_delta", index: 0, delta },
      { type: "content_block_stop", index: 0 },
      { type: "message_delta", delta: { stop_reason: calls ? "tool_use" : "end_turn" }, usage },
      { type: "message_stop" },
    ];
    response.writeHead(200, { "content-type": "text/event-stream" });
    response.end(events.map((event) => `event: ${event.type}\ndata: ${JSON.stringify(event)}\n\n`).join(""));
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => void server.close());
  return { requests, url: `http://127.0.0.1:${server.address().port}` };
}

test("the Claude Agent SDK offers our tools to its model, and sends back the result", async () => {
  const { requests, url } = await startModel();
  const project = createMcpProject(withFixtures("shop.ts", "agent.ts"));
  const env = {
    ANTHROPIC_BASE_URL: url,
    ANTHROPIC_API_KEY: "dummy",
    CLAUDE_CONFIG_DIR: project.path("config"),
    CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: "1",
    DISABLE_TELEMETRY: "1",
    // Any other request ends at our own server too.
    HTTP_PROXY: url,
    HTTPS_PROXY: url,
    NO_PROXY: "127.0.0.1",
  };
  const { done } = project.startProgram(process.execPath, [...REGISTER, "agent.ts"], { env });
  expect(await done).toMatchObject({ status: 0, stdout: "success\n" });
  const { tools, messages } = requests.findLast((each) => each.tools?.length > 0);
  expect(tools.find(({ name }) => name === "mcp__shop__add").input_schema).toMatchObject({ required: ["a"] });
  const result = messages.flatMap(({ content }) => content).find(({ type }) => type === "tool_result");
  expect(JSON.stringify(result.content)).toContain('{\\"sum\\":3}');
});
