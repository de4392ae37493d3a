// Every way to a model sends the same cut result.
import { Client, InMemoryTransport } from "@modelcontextprotocol/client";
import { McpServer } from "@modelcontextprotocol/server";
import * as toolsig from "toolsig";
import { type AnyTool, type CallOptions, image, registerMcp, tool, toolset } from "toolsig";
import { toLangChain } from "toolsig/langchain";
import { describe, expect, onTestFinished, test } from "vitest";
import { told } from "../runtime/results/told.js";

const row = { id: 1, note: "ok 😀".slice(0, 4), hash: "secret" };
const get = tool((): Omit<typeof row, "hash"> => row);
const tools = toolset(get);
const name = "get";
const SENT = { id: 1, note: "ok \ufffd" };

async function overMcp(only: AnyTool, options?: CallOptions) {
  const server = new McpServer({ name: "test", version: "1" });
  registerMcp(server, toolset(only), options);
  const [near, far] = InMemoryTransport.createLinkedPair();
  const client = new Client({ name: "test", version: "1" });
  await Promise.all([server.connect(far), client.connect(near)]);
  onTestFinished(() => client.close());
  await client.listTools();
  return client.callTool({ name: only.schema.name });
}

test.for<[string, () => Promise<unknown>]>([
  [
    "OpenAI Responses",
    async () =>
      (
        await toolsig
          .forOpenAIResponses(tools)
          .run({ output: [{ type: "function_call", call_id: "1", name, arguments: "{}" }] })
      )[0].output,
  ],
  [
    "Anthropic",
    async () =>
      (
        await toolsig
          .forAnthropic(tools)
          .run({ stop_reason: "tool_use", content: [{ type: "tool_use", id: "1", name, input: {} }] })
      )[0].content[0].content,
  ],
  [
    "Gemini",
    async () =>
      (await toolsig.forGemini(tools).run({ candidates: [{ content: { parts: [{ functionCall: { name } }] } }] }))[0]
        .parts[0].functionResponse.response.output,
  ],
  [
    "Bedrock",
    async () =>
      (
        await toolsig.forBedrock(tools).run({
          stopReason: "tool_use",
          output: { message: { content: [{ toolUse: { toolUseId: "1", name, input: {} } }] } },
        })
      )[0].content[0].toolResult.content[0].text,
  ],
  [
    "Ollama",
    async () => (await toolsig.forOllama(tools).run({ message: { tool_calls: [{ function: { name } }] } }))[0].content,
  ],
  ["the AI SDK", () => toolsig.toAiSdk(tools).get.execute({}, { toolCallId: "1", messages: [] })],
  ["Agents", () => toolsig.toOpenAIAgents(tools)[0].invoke({ context: {}, isToolApproved: () => false }, "{}")],
  ["LangChain", () => toLangChain(tools)[0].invoke({})],
  ["MCP's text", async () => (await overMcp(get)).content[0].text],
  ["MCP's structured content", async () => (await overMcp(get)).structuredContent],
])("through %s", async ([, send]) => {
  const sent = await send();
  expect(typeof sent === "string" ? JSON.parse(sent) : sent).toStrictEqual(SENT);
});

test.for<[string, unknown]>([
  ["numbers and gaps", [-0, Number.NaN, 1n, undefined, () => 1, Array(2), { gone: undefined }]],
  ["dates", [new Date(0), new Date(Number.NaN)]],
  ["odd keys", JSON.parse('{"__proto__":1,"\\ud800":2,"\\ud801":3,"toJSON":4}')],
  ["a list with its own iterator", Object.assign([1], { [Symbol.iterator]: () => ["secret"].values() })],
])("the AI SDK stores what a provider is sent: %s", async ([, value]) => {
  const odd = tool((): unknown => value);
  const stored = await toolsig.toAiSdk(toolset({ odd })).odd.execute({}, { toolCallId: "1", messages: [] });
  expect(stored).toEqual(await told(odd));
});

describe("over MCP", () => {
  test("the limit bounds the whole reply", async () => {
    const rows = tool(() => Array.from({ length: 5000 }, (_, id) => ({ id, name: `Row ${id}` })));
    const text = tool(() => "x".repeat(5000));
    const replies = [
      await overMcp(rows, { limits: { resultLength: 1000 } }),
      await overMcp(text, { limits: { resultLength: 1000 } }),
    ];
    for (const reply of replies) expect(JSON.stringify(reply).length).toBeLessThan(2300);
    expect(replies[0].content[0].text).toContain("ran to its end");
    expect(replies[1].isError).toBeUndefined();
  });

  test("linked records fit the output schema", async () => {
    interface Member {
      name: string;
      team: { members: Member[] };
    }
    const team = { members: [] as Member[] };
    team.members.push({ name: "ann", team }, { name: "cy", team });
    const members = tool(() => ({ rows: team.members }));
    const { isError, structuredContent } = await overMcp(members);
    expect([isError, structuredContent.rows.map((each) => each.name)]).toEqual([undefined, ["ann", "cy"]]);
  });

  test("a result that may be a picture is just the picture", async () => {
    const chart = tool(() => (row.id ? image("iVBORw0KGgo=") : "No data."));
    expect((await overMcp(chart)).content).toEqual([{ type: "image", data: "iVBORw0KGgo=", mimeType: "image/png" }]);
  });
});

describe("image()", () => {
  const bytes = (text: string) => Buffer.from(text, "latin1");

  test.for([
    ["\xff\xd8\xff\xe0", "image/jpeg"],
    ["GIF89a", "image/gif"],
    ["RIFF\n\0\0\0WEBPVP8 ", "image/webp"],
  ])("takes the type of %j from its bytes", ([start, type]) => {
    expect(image(bytes(start), "image/png").mediaType).toBe(type);
  });

  test.for([bytes("<!doctype html>"), "/tmp/charts/abcd", bytes("RIFF\0\0\0\0WAVEfmt "), {} as never])(
    "refuses %o",
    (data) => {
      expect(() => image(data, "image/png")).toThrow("image() takes a PNG");
    },
  );
});
