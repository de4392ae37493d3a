import { setTimeout as sleep } from "node:timers/promises";
import { McpServer, ProtocolError, Server } from "@modelcontextprotocol/server";
import { forAnthropic, fromMcp, ToolError } from "toolsig";
import { describe, expect, test, vi } from "vitest";
import { z } from "zod";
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
    expect(message.content[0].content).toMatchObject([...text("Sales"), { source: { data: PNG_BASE64 } }]);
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
