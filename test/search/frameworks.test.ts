// Each framework's own way of asking must reach the tool that `call_tool` really calls.
import { AIMessage } from "@langchain/core/messages";
import { MemorySaver, MessagesAnnotation, StateGraph } from "@langchain/langgraph";
import { ToolNode } from "@langchain/langgraph/prebuilt";
import { Agent, OpenAIResponsesModel, Runner, RunState, setTracingDisabled } from "@openai/agents";
import OpenAI from "openai";
import { type AnyToolset, toAiSdk, toOpenAIAgents, tool, toolset } from "toolsig";
import { codeMode } from "toolsig/code";
import { askWithInterrupt, toLangChain } from "toolsig/langchain";
import { searchable } from "toolsig/search";
import { describe, expect, test, vi } from "vitest";
import { approving, scripted } from "../frameworks/ai-sdk-model.js";
import { connectTo, NEW, OLD, serving } from "../frameworks/mcp-support.js";
import { serve } from "../providers/loopback.js";
import { responsesReply, type Sent } from "../providers/replies.js";
import { openShop } from "./shop.js";

const context = { user: "ann" };
const refund = (orderId: string) => ({ name: "refund", arguments: { orderId, cents: 500 } });
const LIST = { name: "listOrders", arguments: { limit: 1 } };
const LISTED = '[{"id":"ann0","status":"open","placedAt":"1970-01-01T00:00:00.000Z"}]';
const PROGRAM = { code: "await tools.notify({ text: 'hi' }); await tools.refund({ orderId: 'o1' });" };

describe("the AI SDK", () => {
  test("asks only about a call that needs it, and resumes from stored history", async () => {
    const { tools, log } = openShop();
    const turns: Sent[][] = [[["call_tool", LIST]], [["call_tool", { name: "refund", arguments: { orderId: "o1" } }]]];
    const { generate, outputs } = await scripted(toAiSdk(searchable(tools), { context }), ...turns);
    const paused = await generate();
    const asked = paused.content.flatMap((part) =>
      part.type === "tool-approval-request" ? [part.toolCall.input] : [],
    );
    expect([outputs(), asked, log]).toEqual([[LISTED], [refund("o1")], []]);
    await generate(approving(paused.responseMessages));
    expect(log).toEqual(["refund o1 500"]);
  });

  test("a program's call that needs approval is denied, since the SDK cannot pause a program", async () => {
    const { tools, log } = openShop();
    const { generate, outputs } = await scripted(toAiSdk(codeMode(tools), { context }), [["run_code", PROGRAM]]);
    await generate();
    expect([log, outputs()]).toEqual([["notify hi"], [expect.stringContaining("not approved")]]);
  });
});

describe("OpenAI Agents", () => {
  setTracingDisabled(true);
  const runner = new Runner({ tracingDisabled: true });
  const onError = vi.fn();

  async function agentOver(tools: AnyToolset, ...calls: object[]) {
    const replies = calls.map((call) => responsesReply([["call_tool", call]]));
    const { url } = await serve(...replies, responsesReply());
    const model = new OpenAIResponsesModel(new OpenAI({ baseURL: url, apiKey: "dummy" }), "test");
    return new Agent({ name: "Shop", model, tools: toOpenAIAgents(searchable(tools), { context, onError }) });
  }

  test("interrupts only a call that needs it, and resumes from stored state", async () => {
    const { tools, log } = openShop();
    const agent = await agentOver(tools, LIST, refund("o1"));
    const paused = await runner.run(agent, "Go.");
    expect([paused.interruptions.map((each) => JSON.parse(each.arguments ?? "")), log]).toEqual([[refund("o1")], []]);
    const state = await RunState.fromString(agent, paused.state.toString());
    for (const item of state.getInterruptions()) state.approve(item);
    await runner.run(agent, state);
    expect(log).toEqual(["refund o1 500"]);
  });

  test("to approve call_tool always is not to approve every tool behind it", async () => {
    const { tools, log } = openShop();
    /** @destructive */
    const closeAccount = tool(() => log.push("closed"));
    const agent = await agentOver(toolset(tools, closeAccount), refund("o1"), { name: "closeAccount" });
    const { state, interruptions } = await runner.run(agent, "Go.");
    for (const item of interruptions) state.approve(item, { alwaysApprove: true });
    await runner.run(agent, state);
    expect([log, onError.mock.lastCall?.[0].message]).toEqual([[], expect.stringContaining("Approve each call")]);
  });
});

test("LangChain asks `approve` about the tool that is really called", async () => {
  const { tools, log } = openShop();
  const approve = vi.fn((call) => call.arguments.orderId === "o2");
  const gateway = toLangChain(searchable(tools), { context, approve }).find(({ name }) => name === "call_tool");
  const call = (args: object) => gateway?.invoke({ type: "tool_call", id: "c1", name: "call_tool", args });
  const told = [await call(LIST), await call(refund("o1")), await call(refund("o2"))];
  expect(told.map(({ content }) => content)).toEqual([LISTED, expect.stringContaining("not approved"), "null"]);
  expect([approve.mock.calls.map(([{ name }]) => name), log]).toEqual([["refund", "refund"], ["refund o2 500"]]);
});

test.for([OLD, NEW])("MCP %s asks the client's user about the tool that is really called", async (revision) => {
  const { tools, log } = openShop();
  const elicit = vi.fn((_: { message: string }) => ({ action: "accept" as const, content: { approve: true } }));
  const searching = await connectTo(serving(searchable(tools), { context }), { revision, elicit });
  await searching.call("call_tool", LIST);
  await searching.call("call_tool", refund("o2"));
  await (await connectTo(serving(codeMode(tools), { context }), { revision, elicit })).call("run_code", PROGRAM);
  expect(elicit.mock.calls.map(([{ message }]) => message.includes("refund"))).toEqual([true, true]);
  expect(log).toEqual(["refund o2 500", "notify hi", "refund o1 500"]);
});

describe("LangGraph", () => {
  for (const prefix of ["LANGSMITH", "LANGCHAIN"]) {
    for (const suffix of ["TRACING", "TRACING_V2"]) vi.stubEnv(`${prefix}_${suffix}`, undefined);
  }

  function answer(tools, ...calls: [name: string, args: object][]) {
    const tool_calls = calls.map(([name, args], id) => ({ id: `${id}`, name, args }));
    return new StateGraph(MessagesAnnotation)
      .addNode("tools", new ToolNode(tools))
      .addEdge("__start__", "tools")
      .compile({ checkpointer: new MemorySaver() })
      .invoke({ messages: [new AIMessage({ content: "", tool_calls })] }, { configurable: { thread_id: "1" } });
  }

  test("asks about the real tool where a response has several calls", async () => {
    const { tools, log } = openShop();
    const adapted = toLangChain(searchable(tools), { context, approve: ({ name }) => name !== "refund" });
    await answer(adapted, ["search_tools", { query: "refund" }], ["call_tool", refund("o1")]);
    expect(log).toEqual([]);
  });

  test("never pauses a program, which would repeat its calls on resuming", async () => {
    const { tools, log } = openShop();
    const onError = vi.fn();
    const adapted = toLangChain(codeMode(tools), { context, onError, approve: askWithInterrupt });
    const state = await answer(adapted, ["run_code", PROGRAM]);
    expect(["__interrupt__" in state, log, onError.mock.calls.length]).toEqual([false, ["notify hi"], 1]);
    expect(state.messages.at(-1)?.content).toContain('notify({"text":"hi"}) ran');
  });
});

test("over MCP, what a program or an `unknown` result holds is never taken for a question", async () => {
  const question = { resultType: "input_required", requestState: "x" };
  const download = tool((): unknown => question);
  const { call } = await connectTo(serving(toolset(download, codeMode(toolset(download)))), { revision: NEW });
  const blocks = { content: [{ type: "text", text: "a", author: "Ann" }] };
  const told = [
    await call("download"),
    await call("run_code", { code: "return tools.download()" }),
    await call("run_code", { code: `return ${JSON.stringify(blocks)}` }),
  ];
  expect(told.map(({ content }) => JSON.parse(content[0].text))).toEqual([question, question, blocks]);
});
