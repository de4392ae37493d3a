import { forAnthropic, forOpenAIResponses, withoutStaleReferences } from "toolsig";
import { searchable } from "toolsig/search";
import { expect, test } from "vitest";
import { openShop } from "./shop.js";

const context = { user: "ann" };
const tools = searchable(openShop().tools, { always: ["getOrder"], limit: 1 });

test("Anthropic is given every tool to defer, and a search answers with references", async () => {
  const claude = forAnthropic(tools);
  expect(claude.tools.map(({ name, defer_loading }) => `${name} ${defer_loading ?? false}`)).toEqual([
    "getOrder false",
    "search_tools false",
    "listOrders true",
    "notify true",
    "refund true",
  ]);
  const content = [
    { type: "tool_use", id: "1", name: "search_tools", input: { query: "money back" } },
    { type: "tool_use", id: "2", name: "search_tools", input: { query: "zzzz" } },
    { type: "tool_use", id: "3", name: "refund", input: { orderId: "o1" } },
  ];
  const [message] = await claude.run({ stop_reason: "tool_use", content }, { context });
  expect(message.content.map((result) => result.content)).toEqual([
    [{ type: "tool_reference", tool_name: "refund" }],
    expect.stringContaining("No tool matches"),
    expect.stringContaining("not approved"),
  ]);
});

test("a deferred tool has no cache_control", () => {
  const cache_control = { type: "ephemeral" } as const;
  const cached = (set: typeof tools, more = {}) =>
    forAnthropic(set, { fields: () => ({ cache_control, ...more }) }).tools.flatMap((each) =>
      each.cache_control ? each.name : [],
    );
  expect(cached(tools)).toEqual(["getOrder", "search_tools"]);
  expect(cached(openShop().tools as never, { defer_loading: true })).toEqual([]);
});

test("a conversation loses its references to the tools that a filter removed", async () => {
  const content = ["refund", "notify"].map((query) => ({
    type: "tool_use",
    id: query,
    name: "search_tools",
    input: { query },
  }));
  const [results] = await forAnthropic(tools).run({ stop_reason: "tool_use", content }, { context });
  const references = results.content.flatMap((result) => result.content as object[]);
  const hosted = (tool_references: object[]) => ({
    content: [{ type: "tool_search_tool_result", content: { tool_references } }],
  });
  const messages = [{ content: "Hello" }, results, hosted(references)];
  const before = structuredClone(messages);
  const fewer = forAnthropic(tools.filter((each) => each.schema.name !== "refund"));
  expect(withoutStaleReferences(messages, fewer.tools)).toMatchObject([
    { content: "Hello" },
    { content: [{ content: expect.stringContaining("no longer") }, { content: [{ tool_name: "notify" }] }] },
    hosted([{ tool_name: "notify" }]),
  ]);
  expect(withoutStaleReferences(messages, forAnthropic(tools).tools)).toEqual(before);
});

test("the Responses API is given a search that we run, which answers with definitions", async () => {
  const gpt = forOpenAIResponses(tools);
  expect(gpt.tools).toMatchObject([{ name: "getOrder" }, { type: "tool_search", execution: "client" }]);
  const output = [
    { type: "tool_search_call", execution: "client", call_id: "1", arguments: { query: "money back" } },
    { type: "function_call", call_id: "2", name: "listOrders", namespace: "listOrders", arguments: '{"limit":0}' },
  ];
  expect(await gpt.run({ output }, { context })).toMatchObject([
    {
      type: "tool_search_output",
      call_id: "1",
      execution: "client",
      tools: [{ type: "function", name: "refund", defer_loading: true }],
    },
    { type: "function_call_output", call_id: "2", output: "[]" },
  ]);
});

test("a server that cannot defer gets call_tool", () => {
  const plain = searchable(openShop().tools, { defer: false });
  for (const adapter of [forAnthropic, forOpenAIResponses]) {
    expect(adapter(plain).tools.map(({ name }) => name)).toEqual(["search_tools", "call_tool"]);
  }
});

test("a hosted program is told the result's schema, and its call is answered to it", async () => {
  const gpt = forOpenAIResponses(openShop().tools.pick("getOrder"), {
    fields: () => ({ allowed_callers: ["programmatic"] }),
  });
  expect(Object.keys(gpt.tools[0].output_schema.properties)).toEqual(["id", "status", "placedAt"]);
  const caller = { type: "program", caller_id: "p1" };
  const output = [{ type: "function_call", call_id: "1", name: "getOrder", arguments: '{"id":"o1"}', caller }];
  expect(await gpt.run({ output }, { context })).toMatchObject([{ caller }]);
});
