import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import {
  Client,
  type ElicitResult,
  InMemoryTransport,
  StreamableHTTPClientTransport,
} from "@modelcontextprotocol/client";
import { toNodeHandler } from "@modelcontextprotocol/node";
import { createMcpHandler, McpServer } from "@modelcontextprotocol/server";
import { type FrameworkOptions, type McpCall, registerMcp, tool, toolset } from "toolsig";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { BAD_CALL, COMPLAINT, GOOD_CALL, PNG_BASE64, RESULT } from "../providers/weather.js";
import { openShop, REFUND, SECRET } from "./shop.js";

const INFO = { name: "test", version: "1.0.0" };
const OLD = "2025-11-25";
const NEW = "2026-07-28";

async function overHttp(factory: () => McpServer) {
  const server = createServer(toNodeHandler(createMcpHandler(factory)));
  await new Promise<void>((resolve) => server.listen(0, "127.0.0.1", resolve));
  onTestFinished(() => {
    server.closeAllConnections();
    server.close();
  });
  return new StreamableHTTPClientTransport(new URL(`http://127.0.0.1:${(server.address() as AddressInfo).port}`));
}

async function inMemory(factory: () => McpServer) {
  const [client, server] = InMemoryTransport.createLinkedPair();
  await factory().connect(server);
  return client;
}

type Options = FrameworkOptions<{ user: string } | undefined, McpCall>;

async function connect(
  revision: string,
  transport: typeof overHttp | typeof inMemory,
  options?: Options,
  elicit?: (message: string) => ElicitResult,
) {
  const shop = openShop();
  const client = new Client(INFO, {
    capabilities: elicit && { elicitation: {} },
    ...(revision === NEW && { versionNegotiation: { mode: "auto" } }),
  });
  if (elicit) client.setRequestHandler("elicitation/create", ({ params }) => elicit(params.message));
  await client.connect(
    await transport(() => {
      const server = new McpServer(INFO);
      registerMcp(server, shop.tools, options);
      return server;
    }),
  );
  onTestFinished(() => client.close());
  expect(client.getNegotiatedProtocolVersion()).toBe(revision);
  // Having listed the tools, the client checks each result against its output schema.
  const { tools } = await client.listTools();
  const call = (name: string, args: unknown = {}, signal?: AbortSignal) =>
    client.callTool({ name, arguments: args as Record<string, unknown> }, { signal });
  return { ...shop, call, listed: (name: string) => tools.find((tool) => tool.name === name) };
}

const text = (value: unknown) => [{ type: "text", text: value }];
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
      inputSchema: forecast?.schema.parameters,
      outputSchema: forecast?.returns,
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
    expect(await unasked.call("refund", REFUND)).toMatchObject(DENIED);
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
    const running = call("wait", {}, controller.signal);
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

test("an approval does not carry over to other arguments", async () => {
  const { tools, log } = openShop();
  const server = new McpServer(INFO);
  vi.spyOn(server.server, "getClientCapabilities").mockReturnValue({ elicitation: {} });
  const registerTool = vi.fn();
  registerMcp({ server: server.server, registerTool }, tools);
  const handler = registerTool.mock.calls.find(([name]) => name === "refund")?.[2];

  const [key = ""] = Object.keys((await handler(REFUND, { mcpReq: { id: 1 } })).inputRequests);
  const mcpReq = { id: 2, inputResponses: { [key]: { action: "accept", content: { approve: true } } } };
  expect(await handler({ ...REFUND, level: "Low" }, { mcpReq })).toMatchObject({ resultType: "input_required" });
  expect(log).toEqual([]);
  await handler(REFUND, { mcpReq });
  expect(log).toEqual([[2030, 1]]);
});

describe("a result and its output schema", () => {
  type Report = { mean: number; link?: URL; parts?: Report[] };

  async function give(result: object) {
    const onError = vi.fn();
    const report = tool(() => result as Report);
    const server = new McpServer(INFO);
    registerMcp(server, toolset(report), { onError });
    const client = new Client(INFO);
    await client.connect(await inMemory(() => server));
    onTestFinished(() => client.close());
    await client.listTools();
    return {
      answer: await client.callTool({ name: "report" }),
      errors: onError.mock.calls.map(([error]) => `${error}`),
    };
  }

  test.for([{ mean: Number.NaN }, {}])("%o breaks it, and the client learns that the tool ran", async (result) => {
    const { answer, errors } = await give(result);
    expect(answer.content).toEqual([
      ...text(expect.stringContaining("ran to its end")),
      ...text(JSON.stringify(result)),
    ]);
    expect(errors).toEqual([expect.stringContaining("result.mean: expected a number")]);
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
