import type { ElicitResult } from "@modelcontextprotocol/client";
import { inputRequired, McpServer } from "@modelcontextprotocol/server";
import { content, fromSchema, image, type McpOptions, registerMcp, tool, toolset } from "toolsig";
import { describe, expect, test, vi } from "vitest";
import { BAD_CALL, COMPLAINT, GOOD_CALL, PNG, PNG_BASE64, RESULT } from "../providers/weather.js";
import {
  answering,
  connectTo,
  INFO,
  inMemory,
  listen,
  NEW,
  OLD,
  overHttp,
  post,
  serving,
  text,
} from "./mcp-support.js";
import { openShop, REFUND, SECRET } from "./shop.js";

async function connect(
  revision: string,
  transport: typeof overHttp | typeof inMemory,
  options?: McpOptions,
  answer?: (message: string) => ElicitResult,
) {
  const shop = openShop();
  const elicit = answer && (({ message }: { message: string }) => answer(message));
  return { ...shop, ...(await connectTo(serving(shop.tools, options), { revision, transport, elicit })) };
}

const DENIED = { isError: true, content: text(expect.stringContaining("not approved")) };

describe.for([OLD, NEW])("over HTTP, revision %s", (revision) => {
  test("a bad call, our message, the corrected call, the result", async () => {
    const { call } = await connect(revision, overHttp);
    expect(await call(...BAD_CALL)).toMatchObject({ isError: true, content: text(COMPLAINT) });
    expect(await call(...GOOD_CALL)).toMatchObject({
      content: text(JSON.stringify(RESULT)),
      structuredContent: RESULT,
    });
  });

  test("tools have schemas, titles and annotations", async () => {
    const { listed, tools } = await connect(revision, overHttp);
    const forecast = tools.get("forecast");
    expect(listed("forecast")).toEqual({
      name: "forecast",
      description: "Forecasts the weather.",
      inputSchema: { ...forecast?.schema.parameters, additionalProperties: false },
      outputSchema: { type: "object", properties: expect.objectContaining({ city: { type: "string" } }) },
    });
    expect(listed("refund")).toMatchObject({ title: "Refund an order", annotations: { destructiveHint: true } });
    expect(listed("list")?.annotations).toEqual({ readOnlyHint: true });
    expect(listed("save")?.annotations).toEqual({ idempotentHint: true });
  });

  test("results that are no objects", async () => {
    const { call, listed } = await connect(revision, overHttp);
    expect(await call("save", { item: "a" })).toMatchObject({ content: text("null") });
    const { content, structuredContent } = await call("list");
    expect([content, structuredContent]).toEqual([text('["a"]'), revision === OLD ? { result: ["a"] } : ["a"]]);
    expect((await call("snap")).content).toEqual([{ type: "image", data: PNG_BASE64, mimeType: "image/png" }]);
    expect(listed("snap")?.outputSchema).toBeUndefined();
  });

  test("an exception's text goes to onError, and not to the client", async () => {
    const onError = vi.fn();
    const { call } = await connect(revision, overHttp, { onError });
    expect(await call("crash")).toMatchObject({ isError: true, content: text("The tool failed.") });
    expect(onError.mock.calls[0]?.[0].message).toBe(SECRET);
  });

  test("a private field stays out of a result", async () => {
    const { call } = await connect(revision, overHttp);
    const { content, structuredContent } = await call("customer");
    expect([content, structuredContent]).toEqual([text('{"name":"Ann"}'), { name: "Ann" }]);
  });

  test("context can be a function of the request", async () => {
    const { call } = await connect(revision, overHttp, { context: ({ http }) => ({ user: `${http?.req?.method}` }) });
    expect((await call("whoami")).content).toEqual(text("POST"));
  });

  test("a client that cannot ask is denied, unless `approve` decides", async () => {
    const unasked = await connect(revision, overHttp);
    const denial = await unasked.call("refund", REFUND);
    expect(denial).toMatchObject(DENIED);
    expect(denial.content).toEqual(text(expect.stringMatching(/elicitation.*`approve` option.*--yes/)));
    const decided = await connect(revision, overHttp, { approve: () => true });
    await decided.call("refund", REFUND);
    expect([unasked.log, decided.log]).toEqual([[], [[2030, 1]]]);
  });
});

describe.for([
  [OLD, inMemory],
  [NEW, overHttp],
] as const)("where the server can reach the client, revision %s", ([revision, transport]) => {
  test("the user is asked once, and sees what will run", async () => {
    const elicit = vi.fn((_message: string): ElicitResult => ({ action: "accept", content: { approve: true } }));
    const onCall = vi.fn();
    const { call, log } = await connect(revision, transport, { onCall }, elicit);
    await call("refund", { ...REFUND, level: "high" });
    expect(elicit.mock.calls).toEqual([
      [`Run Refund an order with these arguments?\n${JSON.stringify(REFUND, null, 2)}`],
    ]);
    expect(log).toEqual([[2030, 1]]);
    expect(onCall).toHaveBeenCalledOnce();
  });

  test.for<ElicitResult>([
    { action: "decline" },
    { action: "cancel" },
    { action: "accept", content: { approve: false } },
  ])("%j denies the call", async (answer) => {
    const { call, log } = await connect(revision, transport, {}, () => answer);
    expect(await call("refund", REFUND)).toMatchObject(DENIED);
    expect(log).toEqual([]);
  });

  test("a cancellation reaches the running tool", async () => {
    const { call, waiting } = await connect(revision, transport);
    const controller = new AbortController();
    const running = call("wait", {}, { signal: controller.signal });
    const signal = await waiting;
    controller.abort();
    await expect(running).rejects.toThrow();
    await vi.waitFor(() => expect(signal.aborted).toBe(true), 10_000);
  });
});

test("stateless HTTP in the old revision cannot ask, so it denies", async () => {
  const { call } = await connect(OLD, overHttp, {}, () => ({ action: "accept", content: { approve: true } }));
  expect(await call("refund", REFUND)).toMatchObject(DENIED);
});

test("the low-level server is refused by name", () => {
  expect(() => registerMcp(new McpServer(INFO).server as never, toolset())).toThrow("takes an McpServer");
});

test("an approval does not carry over to other arguments", async () => {
  const { tools, log } = openShop();
  const url = await listen(serving(tools));
  const retry = answering(await post(url, "refund", { arguments: REFUND }), { approve: true });
  const other = await post(url, "refund", { ...retry, arguments: { ...REFUND, level: "Low" } });
  expect([other.resultType, log]).toEqual(["input_required", []]);
  await post(url, "refund", { ...retry, arguments: REFUND });
  expect(log).toEqual([[2030, 1]]);
});

describe("what is listed", () => {
  test("every annotation", async () => {
    const icons = [{ src: "https://example.com/a.svg", sizes: ["any"] }];
    /**
     * @readOnly
     * @openWorld false
     */
    const find = tool(() => 1, { hints: { title: "Find", idempotent: true, icons, _meta: { "ui/uri": "ui://a" } } });
    expect((await connectTo(serving(toolset(find).prefix("a_")))).listed("a_find")).toMatchObject({
      title: "Find",
      annotations: { readOnlyHint: true, idempotentHint: true, openWorldHint: false },
      icons,
      _meta: { "ui/uri": "ui://a" },
    });
  });

  test("a destructive hint brings approval, and no hint takes it away", () => {
    const hinted = tool(() => 1, { hints: { destructive: true } });
    /** @destructive */
    const tagged = tool(() => 1, { hints: { destructive: false } });
    const renamed = tool(hinted, { name: "renamed" });
    expect([hinted, tagged, renamed].map((each) => each.needsApproval)).toEqual([true, true, true]);
    expect(renamed.hints).toEqual({ destructive: true });
  });

  test.for([
    ["notes.create", {}, "notes.create"],
    ["2fa-reset", {}, "2fa-reset"],
    ["a".repeat(100), {}, "a".repeat(100)],
    ["notes create", {}, "notes_create"],
    ["notes.create", { portable: true }, "notes_create"],
  ] as const)("the name %s with %j", async ([name, options, listedAs]) => {
    const { call } = await connectTo(serving(toolset(tool(() => "done", { name })), options));
    expect((await call(listedAs)).content).toEqual(text("done"));
  });

  test("update() replaces the tools, with one notification, and leaves the server's others", async () => {
    const [first, second, third] = [
      tool(() => 1, { name: "a" }),
      tool(() => 2, { name: "a" }),
      tool(() => 3, { name: "b" }),
    ];
    const server = new McpServer(INFO);
    const registration = registerMcp(server, toolset());
    const { client, call } = await connectTo(() => server);
    server.registerTool("own", {}, () => ({ content: [] }));
    registration.update(toolset(first));
    const names = async () => (await client.listTools()).tools.map(({ name }) => name);
    expect(await names()).toEqual(["own", "a"]);
    const changed = vi.fn();
    client.setNotificationHandler("notifications/tools/list_changed", changed);
    registration.update(toolset(second, third));
    expect((await call("a")).content).toEqual(text("2"));
    expect(changed).toHaveBeenCalledOnce();
    expect(() =>
      registration.update(
        toolset(
          first,
          tool(() => 4, { name: "own" }),
        ),
      ),
    ).toThrow("already registered");
    expect(await names()).toEqual(["own", "a", "b"]);
  });
});

describe("keys that a tool does not list", () => {
  const tools = toolset(
    tool((input: { item: { id: number }; tags?: Record<string, string> }) => input, { name: "save" }),
    tool((traceId: string) => traceId, { name: "trace" }),
  );
  const args = { item: { id: 1 }, traceId: "t" };

  test("are refused, as the schema says at every depth", async () => {
    const { call, listed } = await connectTo(serving(tools));
    expect(listed("save")?.inputSchema).toMatchObject({
      additionalProperties: false,
      properties: { item: { additionalProperties: false }, tags: { additionalProperties: { type: "string" } } },
    });
    expect(await call("save", args)).toMatchObject({ isError: true });
  });

  test("can be ignored by name", async () => {
    const { call } = await connectTo(serving(tools, { ignoreKeys: ["traceId"] }));
    expect((await call("save", args)).structuredContent).toEqual({ item: { id: 1 } });
    expect(await call("save", { ...args, other: 1 })).toMatchObject({ isError: true });
    expect((await call("trace", { traceId: "t" })).content).toEqual(text("t"));
  });

  test("leave the schema open where all are dropped", async () => {
    const { listed } = await connectTo(serving(tools, { unknownKeys: "drop" }));
    expect(listed("save")?.inputSchema).not.toHaveProperty("additionalProperties");
  });
});

describe.for([OLD, NEW])("results of several parts, revision %s", (revision) => {
  const BLOCKS = [
    { type: "audio", data: "UklGRg==", mimeType: "audio/wav" },
    { type: "resource", resource: { uri: "file:///a.txt", text: "a" }, annotations: { priority: 1 } },
    { type: "resource_link", uri: "file:///b.txt", name: "b" },
  ] as const;
  const give = async (value: unknown) =>
    (await connectTo(serving(toolset(fromSchema({ name: "give" }, () => value))), { revision })).call("give");

  test("content() is sent as its blocks", async () => {
    const show = tool(() => content("Look", image(PNG), ...BLOCKS));
    const { call, listed } = await connectTo(serving(toolset(show)), { revision });
    const picture = { type: "image", data: PNG_BASE64, mimeType: "image/png" };
    expect((await call("show")).content).toEqual([...text("Look"), picture, ...BLOCKS]);
    expect(listed("show")).not.toHaveProperty("outputSchema");
  });

  test.for([
    { content: text("No such order"), isError: true },
    { content: BLOCKS, structuredContent: { count: 3 } },
    { content: [], structuredContent: { count: 3 }, _meta: { "ui/id": 1 } },
  ])("the protocol's own result is passed on where no type showed it", async (own) => {
    expect(await give(own)).toMatchObject(own);
  });

  test("its failure is one under any type that hides it", async () => {
    const failure: Record<string, unknown> = { content: text("No such order"), isError: true };
    const tools = toolset({
      record: tool(() => failure),
      either: tool((): Record<string, unknown> | string => failure),
      converted: tool(() => 1, { toModel: (): unknown => failure }),
      logged: tool(() => ({ id: 1, content: text("No such order"), isError: true })),
    });
    const { call } = await connectTo(serving(tools), { revision });
    for (const name of ["record", "either", "converted"]) expect(await call(name)).toMatchObject(failure);
    expect((await call("logged")).isError).toBeUndefined();
  });

  test.for([
    { resultType: "complete", content: text("No such order") },
    { content: text("No such order"), code: 404 },
    { content: [{ type: "text" }] },
    { structuredContent: { code: 404 } },
  ])("so is %j with isError", async (rest) => {
    expect((await give({ ...rest, isError: true })).isError).toBe(true);
  });

  test("its structured content keeps to the limit on length", async () => {
    const result = await give({ content: text("Done"), structuredContent: { rows: "x".repeat(1_000_000) } });
    expect(result.content).toEqual([...text("Done"), ...text(expect.stringContaining("characters of result.rows"))]);
    expect(JSON.stringify(result.structuredContent)).toHaveLength(1_000_000);
  });

  test.for([{ content: [{ type: "heading" }] }, { content: ["a"] }, { content: text("a"), id: 1 }])(
    "%j is only data",
    async (data) => {
      expect((await give(data)).content).toEqual(text(JSON.stringify(data)));
    },
  );

  test("the SDK's question is passed on too", async () => {
    const requestedSchema = { type: "object", properties: {} } as const;
    const question = inputRequired({
      inputRequests: { go: inputRequired.elicit({ message: "Go?", requestedSchema }) },
    });
    const ask = fromSchema({ name: "ask" }, (_args, responses?: object) => responses ?? question);
    const factory = serving(toolset(ask), { context: ({ mcpReq }) => mcpReq.inputResponses });
    const { call } = await connectTo(factory, { revision, elicit: () => ({ action: "decline" }) });
    expect((await call("ask")).content).toEqual(text('{"go":{"action":"decline"}}'));
  });
});

describe("a result and its output schema", () => {
  type Report = { mean: number; link?: URL; parts?: Report[] };

  async function give(result: object) {
    const onError = vi.fn();
    const report = tool(() => result as Report);
    const { call } = await connectTo(serving(toolset(report), { onError, returns: true }));
    return {
      answer: await call("report"),
      errors: onError.mock.calls.map(([error]) => `${error}`),
    };
  }

  test.for([{ mean: Number.NaN }, {}])("%o breaks it, and the client learns that the tool ran", async (result) => {
    const { answer, errors } = await give(result);
    expect(answer.content).toEqual([
      ...text(expect.stringContaining("ran to its end")),
      ...text(JSON.stringify(result)),
    ]);
    expect(errors).toContainEqual(expect.stringContaining("result.mean: expected a number"));
  });

  test.for([
    { mean: 1, parts: [{ mean: 2 }] },
    { mean: 2 ** 70 },
    { mean: 1, link: new URL("https://example.com/?ids[]=1|2") },
  ])("%j fits it", async (result) => {
    const { answer, errors } = await give(result);
    expect([answer.structuredContent, answer.isError, errors]).toEqual([
      JSON.parse(JSON.stringify(result)),
      undefined,
      [],
    ]);
  });
});

test.for([OLD, NEW])("in %s, `concurrency` holds among calls that come at once", async (revision) => {
  let running = 0;
  const work = tool(async () => {
    const seen = ++running;
    await new Promise((resolve) => setTimeout(resolve, 20));
    running--;
    return seen;
  });
  const { call } = await connectTo(serving(toolset({ work }), { concurrency: 1 }), { revision });
  const results = await Promise.all([call("work"), call("work"), call("work")]);
  expect(results.map(({ content }) => content)).toEqual(Array(3).fill(text("1")));
});
