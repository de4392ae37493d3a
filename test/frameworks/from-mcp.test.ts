import { setTimeout as sleep } from "node:timers/promises";
import { McpServer, ProtocolError, Server } from "@modelcontextprotocol/server";
import { forAnthropic, forOpenAI, fromMcp, ToolError, toAiSdk, tool, toolset } from "toolsig";
import { describe, expect, test, vi } from "vitest";
import { z } from "zod";
import { chatReply } from "../providers/replies.js";
import { PNG_BASE64 } from "../providers/weather.js";
import { connectTo, INFO, NEW, OLD, serving, text } from "./mcp-support.js";

const PICTURE = { type: "image", data: PNG_BASE64, mimeType: "image/png" } as const;

async function importShop(revision: string) {
  const seen = { wiped: 0, signal: undefined as AbortSignal | undefined };
  function factory() {
    const server = new McpServer(INFO);
    const sum = {
      title: "Sum",
      description: "Adds",
      inputSchema: z.object({ a: z.number(), b: z.number().default(1) }),
      outputSchema: z.object({ sum: z.number() }),
      annotations: { readOnlyHint: true, openWorldHint: false },
      _meta: { team: "maths" },
    };
    server.registerTool("maths.sum", sum, ({ a, b }) => ({
      content: text("Added"),
      structuredContent: { sum: a + b },
    }));
    server.registerTool("names", { outputSchema: z.array(z.string()) }, () => ({
      content: [],
      structuredContent: ["a"],
    }));
    server.registerTool("wipe", { annotations: { destructiveHint: true } }, () => ({
      content: text(`${++seen.wiped}`),
    }));
    server.registerTool("fail", {}, () => ({ content: text("No such order"), isError: true }));
    server.registerTool("chart", { outputSchema: z.object({ bars: z.number() }) }, () => ({
      content: [...text("Sales"), PICTURE],
      structuredContent: { bars: 2 },
    }));
    server.registerTool("wait", {}, async ({ mcpReq: { signal, notify, _meta } }) => {
      seen.signal = signal;
      await notify({ method: "notifications/progress", params: { progressToken: _meta.progressToken, progress: 1 } });
      return sleep(60_000, { content: [] }, { signal });
    });
    return server;
  }
  return { seen, tools: await fromMcp((await connectTo(factory, { revision })).client) };
}

describe.for([OLD, NEW])("revision %s", (revision) => {
  test("tools keep their names, hints and result schemas, and are checked before they are sent", async () => {
    const { tools } = await importShop(revision);
    expect({ ...tools.get("maths.sum") }).toMatchObject({
      schema: { name: "maths.sum", description: "Adds" },
      hints: { title: "Sum", readOnly: true, openWorld: false, _meta: { team: "maths" } },
      returns: { properties: { sum: { type: "number" } } },
      needsApproval: false,
    });
    expect(await tools.invoke("maths_sum", { a: 2 })).toEqual({ sum: 3 });
    await expect(tools.invoke("maths.sum", { a: "two" })).rejects.toMatchObject({ code: "invalid_arguments" });
    expect([tools.get("names").returns.type, await tools.invoke("names", {})]).toEqual(
      revision === OLD ? ["object", { result: ["a"] }] : ["array", ["a"]],
    );
  });

  test("a destructive tool needs approval, and a failure stays one", async () => {
    const { tools, seen } = await importShop(revision);
    await expect(tools.invoke("wipe", {})).rejects.toMatchObject({ code: "denied" });
    expect([seen.wiped, await tools.invoke("wipe", {}, { approve: () => true })]).toEqual([0, "1"]);
    await expect(tools.invoke("fail", {})).rejects.toEqual(new ToolError("No such order"));
  });

  test("a picture reaches a model, and another server passes it on with its data", async () => {
    const { tools } = await importShop(revision);
    const reply = { stop_reason: "tool_use", content: [{ type: "tool_use", id: "1", name: "chart", input: {} }] };
    const [message] = await forAnthropic(tools).run(reply);
    expect(message.content[0].content).toMatchObject([
      ...text("Sales"),
      { source: { data: PNG_BASE64 } },
      ...text('{"bars":2}'),
    ]);
    const { call } = await connectTo(serving(tools), { revision });
    expect(await call("chart")).toMatchObject({ content: [...text("Sales"), PICTURE], structuredContent: { bars: 2 } });
    expect((await call("maths.sum", { a: 1 })).structuredContent).toEqual({ sum: 2 });
  });

  test("progress comes back, and an abort goes out", async () => {
    const { tools, seen } = await importShop(revision);
    const controller = new AbortController();
    const options = { signal: controller.signal, caller: { progress: () => controller.abort() } };
    await expect(tools.invoke("wait", {}, options)).rejects.toMatchObject({ code: "aborted" });
    await vi.waitFor(() => expect(seen.signal.aborted).toBe(true), 10_000);
  });
});

/** A server that lists these tools as they are, and gives whatever `answer` does. */
function rawServer(listed: object[], answer: (name: string) => unknown) {
  return () => {
    const server = new Server(INFO, { capabilities: { tools: {} } });
    const tools = listed.map((each) => ({ inputSchema: { type: "object" }, ...each }));
    server.setRequestHandler("tools/list", () => ({ tools }) as never);
    server.setRequestHandler("tools/call", ({ params }) => answer(params.name) as never);
    return server as never;
  };
}

const told = async (tools, ...names: string[]) =>
  (await forOpenAI(tools).run(chatReply(names.map((name) => [name, {}])))).map(({ content }) => content);

const outputSchema = { type: "object", properties: { id: { type: "string" } }, required: ["id"] };
const data = { id: "p1", token: "t" };
const JSON_TEXT = JSON.stringify(data);
const forUser = (block: object) => ({ ...block, annotations: { audience: ["user"] } });

describe.for([OLD, NEW])("in revision %s, a result with", (revision) => {
  test.for([
    ["a summary", true, { content: text("Paid."), structuredContent: data }, data, `Paid.\n${JSON_TEXT}`],
    [
      "a summary and no schema",
      false,
      { content: text("Paid."), structuredContent: data },
      "Paid.",
      `Paid.\n${JSON_TEXT}`,
    ],
    [
      "a warning",
      true,
      { content: [...text(JSON_TEXT), ...text("Stale!")], structuredContent: data },
      data,
      `Stale!\n${JSON_TEXT}`,
    ],
    [
      "its data as text",
      true,
      { content: text(JSON.stringify(data, null, 2)), structuredContent: data },
      data,
      JSON_TEXT,
    ],
    ["its text as data", false, { content: text("Hi"), structuredContent: { result: "Hi" } }, "Hi", "Hi"],
    ["two texts", false, { content: [...text("a"), ...text("b")], _meta: { key: "k" } }, "a\nb", "a\nb"],
    ["_meta", true, { content: text(JSON_TEXT), structuredContent: data, _meta: { key: "k" } }, data, JSON_TEXT],
    ["a block for the user", false, { content: [...text("a"), forUser(text("b")[0])] }, "a\nb", "a"],
    [
      "only a picture for the user",
      false,
      { content: [forUser(PICTURE)] },
      expect.anything(),
      "[The result is only for the user]",
    ],
    [
      "a failure",
      true,
      {
        content: [...text("No."), forUser(text("Call us")[0])],
        structuredContent: data,
        _meta: { key: "k" },
        isError: true,
      },
      new ToolError(`No.\n${JSON_TEXT}`),
      `Error: No.\n${JSON_TEXT}`,
    ],
  ] as const)("%s reaches a program, a model and a client", async ([, hasSchema, result, value, shown]) => {
    const direct = await connectTo(
      rawServer([{ name: "pay", ...(hasSchema && { outputSchema }) }], () => result),
      { revision },
    );
    const tools = await fromMcp(direct.client);
    expect(await tools.invoke("pay", {}).catch((error) => error)).toEqual(value);
    expect(await told(tools, "pay")).toEqual([shown]);
    const proxy = await connectTo(serving(tools.use((_, next) => next())), { revision });
    expect(await proxy.call("pay")).toEqual(await direct.call("pay"));
  });

  test.for([{ structuredContent: { id: 7 } }, {}])(
    "%j, which breaks its schema, is given with word that it ran",
    async (rest) => {
      const server = rawServer([{ name: "pay", outputSchema }], () => ({ content: text('{"id":7}'), ...rest }));
      const tools = await fromMcp((await connectTo(server, { revision })).client);
      expect(await told(tools, "pay")).toEqual([expect.stringMatching(/^The tool ran to its end.*\n\{"id":7\}$/)]);
    },
  );
});

describe("the text beside data", () => {
  async function importPay() {
    const result = { content: [...text("Paid."), ...text(JSON_TEXT)], structuredContent: data };
    return fromMcp((await connectTo(rawServer([{ name: "pay", outputSchema }], () => result))).client);
  }

  test("does not undo what middleware or another tool's type takes out", async () => {
    const tools = await importPay();
    const redacted = tools.use(async (_, next) => Object.assign((await next()) as object, { token: undefined }));
    const pay = tool(async (): Promise<{ id: string }> => (await tools.invoke("pay", {})) as never);
    for (const set of [redacted, toolset(pay)]) {
      expect(await told(set, "pay")).toEqual(['{"id":"p1"}']);
      expect(await (await connectTo(serving(set))).call("pay")).toEqual({
        content: text('{"id":"p1"}'),
        structuredContent: { id: "p1" },
      });
    }
  });

  test("leaves data that is too long as valid JSON", async () => {
    const structuredContent = { rows: Array(500).fill("row"), next: "c2" };
    const server = rawServer([{ name: "list" }], () => ({ content: text("Listed."), structuredContent }));
    const gpt = forOpenAI(await fromMcp((await connectTo(server)).client));
    const [{ content }] = await gpt.run(chatReply([["list", {}]]), { limits: { resultLength: 400 }, onError() {} });
    const [summary, json, note] = content.split("\n");
    expect([summary, JSON.parse(json).next, note]).toEqual(["Listed.", "c2", expect.stringMatching(/^\[.*\]$/)]);
  });

  test("is stored by the AI SDK, beside the data", async () => {
    const { pay } = toAiSdk(await importPay()) as Record<string, never>;
    const { execute, toModelOutput } = pay;
    const output = JSON.parse(JSON.stringify(await execute({}, { toolCallId: "1", messages: [] })));
    expect(output).toMatchObject(data);
    expect(await toModelOutput({ toolCallId: "1", input: {}, output })).toEqual({
      type: "text",
      value: `Paid.\n${JSON_TEXT}`,
    });
  });
});

test("a call that meets the SDK's timeout stops the rest of the response", async () => {
  const answer = vi.fn(() => new Promise(() => {}));
  const { client } = await connectTo(rawServer([{ name: "backup" }, { name: "delete" }], answer));
  const onCall = vi.fn();
  await forOpenAI(await fromMcp(client, { timeout: 20 })).run(
    chatReply([
      ["backup", {}],
      ["delete", {}],
    ]),
    { onCall },
  );
  expect(onCall.mock.calls.map(([{ outcome }]) => outcome.error.code)).toEqual(["timeout", "aborted"]);
  expect(answer.mock.calls.flat()).not.toContain("delete");
});

test.for([
  [undefined, false],
  [{ title: "Only a title" }, false],
  [{ readOnlyHint: false }, true],
  [{ openWorldHint: false }, true],
  [{ readOnlyHint: false, destructiveHint: false }, false],
  [{ readOnlyHint: true, destructiveHint: true }, false],
] as const)(
  "the hints %j need approval: %s, and a proxy lists them as they are",
  async ([annotations, needsApproval]) => {
    const direct = await connectTo(rawServer([{ name: "act", annotations }], () => ({ content: [] })));
    const tools = await fromMcp(direct.client);
    expect(tools.get("act").needsApproval).toBe(needsApproval);
    expect((await connectTo(serving(tools))).listed("act")).toEqual(direct.listed("act"));
  },
);

test("a tool of ours that needs approval is listed as destructive, unless it says otherwise", async () => {
  const always = tool(() => 1, { needsApproval: true });
  const sometimes = tool((cents: number) => cents, { needsApproval: (cents) => cents > 5 });
  const harmless = tool(() => 1, { needsApproval: true, hints: { destructive: false } });
  const reading = tool(() => 1, { needsApproval: true, hints: { readOnly: true } });
  const free = tool(() => 1);
  const { client } = await connectTo(serving(toolset(always, sometimes, harmless, reading, free)));
  const { tools } = await client.listTools();
  expect(tools.map(({ annotations }) => annotations?.destructiveHint)).toEqual([
    true,
    true,
    false,
    undefined,
    undefined,
  ]);
});

test("a tool for an app is hidden from models, but not from a proxy's client", async () => {
  const listed = [["app"], ["model", "app"]].map((visibility) => ({
    name: visibility.join("_"),
    _meta: { ui: { visibility } },
  }));
  const tools = await fromMcp((await connectTo(rawServer(listed, (name) => ({ content: text(name) })))).client);
  expect(await told(tools, "app", "model_app")).toEqual([expect.stringContaining("Unknown tool"), "model_app"]);
  expect(await (await connectTo(serving(tools))).call("app")).toEqual({ content: text("app") });
});

test("a tool that needs a task or a visit to a URL says so", async () => {
  const elicitations = [{ mode: "url", elicitationId: "1", message: "Sign in.", url: "https://example.com/in" }];
  const server = rawServer([{ name: "research", execution: { taskSupport: "required" } }, { name: "mail" }], () => {
    throw new ProtocolError(-32_042, "URL elicitation required", { elicitations });
  });
  const tools = await fromMcp((await connectTo(server)).client);
  expect(await told(tools, "research", "mail")).toEqual([
    expect.stringContaining("only as a task"),
    expect.stringMatching(/sign in.*URL.*https:\/\/example.com\/in/s),
  ]);
  await expect((await connectTo(serving(tools))).call("mail")).rejects.toMatchObject({
    code: -32_042,
    data: { elicitations },
  });
});

test("odd tools lose none of the rest, on any page", async () => {
  const odd = { type: "object", properties: { a: { not: { const: 1 } }, b: { $ref: "other.json" } } };
  const pages = [
    ["a.b", "a_b"],
    ["a.b", ""],
  ].map((names) => names.map((name) => ({ name, inputSchema: odd })));
  const server = new Server(INFO, { capabilities: { tools: {} } });
  server.setRequestHandler("tools/list", ({ params }) =>
    params?.cursor ? { tools: pages[1] } : { tools: pages[0], nextCursor: "2" },
  );
  server.setRequestHandler("tools/call", ({ params }) => {
    if (params.arguments.a === 1) throw new ProtocolError(-32_602, "a must not be 1");
    return { content: text(params.name) };
  });
  const tools = await fromMcp((await connectTo(() => server)).client);
  const names = tools.schemas.map(({ name }) => name);
  expect(names).toEqual(["a.b", "a_b_2", "a.b_3", "tool"]);
  expect(await Promise.all(names.map((name) => tools.invoke(name, { a: 2 })))).toEqual(["a.b", "a_b", "a.b", ""]);
  await expect(tools.invoke("a.b", { a: 1 })).rejects.toMatchObject({
    name: "ToolError",
    message: expect.stringContaining("not be 1"),
  });
});

test("a list whose cursor repeats ends", async () => {
  const listTools = vi.fn(async () => ({ tools: [], nextCursor: "same" }));
  expect([...(await fromMcp({ listTools, callTool: vi.fn() }))]).toEqual([]);
  expect(listTools).toHaveBeenCalledTimes(2);
});
