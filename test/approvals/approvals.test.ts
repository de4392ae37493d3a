// Every adapter and MCP, under generated responses, answers, pauses, timeouts, repeats and changes.
import { createOpenAI } from "@ai-sdk/openai";
import * as langGraph from "@langchain/langgraph";
import { ToolNode, toolsCondition } from "@langchain/langgraph/prebuilt";
import { ChatOpenAI } from "@langchain/openai";
import { Agent, OpenAIResponsesModel, Runner, RunState, setTracingDisabled } from "@openai/agents";
import * as ai from "ai";
import OpenAI from "openai";
import * as toolsig from "toolsig";
import { test, vi } from "vitest";
import { connectTo, NEW, OLD, serving } from "../frameworks/mcp-support.js";
import * as replies from "../providers/replies.js";
import { aiSdkHost, graphHost, QUIET, stored } from "./hosts.js";
import { asSent, clientOptions, withIds } from "./model.js";
import { checkHost, type Host, type ModelCall, type World } from "./world.js";

setTracingDisabled(true);
for (const prefix of ["LANGSMITH", "LANGCHAIN"]) {
  for (const suffix of ["TRACING", "TRACING_V2"]) vi.stubEnv(`${prefix}_${suffix}`, undefined);
}

const approver = (world: World) => async (call) => world.ask(call.name, call.arguments) !== "no";

async function eachResponse(world: World, run: (calls: ModelCall[]) => Promise<unknown>) {
  for (let calls = await world.respond(); calls.length > 0; calls = await world.respond()) await run(calls);
}

const provider = (adapter, toReply): Host => ({
  converse: (world) =>
    eachResponse(world, (calls) =>
      adapter(world.tools()).run(withIds(toReply(asSent(calls)), calls), { approve: approver(world) }),
    ),
});

const gorilla: Host = {
  stopsAtFailure: true,
  converse: (world) =>
    eachResponse(world, (calls) =>
      toolsig
        .forGorilla(world.tools())
        .invoke(withIds(replies.chatReply(asSent(calls)), calls), { approve: approver(world) })
        .catch((error) => error instanceof toolsig.ToolError || Promise.reject(error)),
    ),
};

/** A framework that starts all the calls at once, and keeps those that need approval for a later request. */
const adapted: Host = {
  converse: (world) =>
    eachResponse(world, async (calls) => {
      const adapt = () => new Map(toolsig.adapt(world.tools(), QUIET).map((each) => [each.name, each]));
      const before = adapt();
      const pending = await Promise.all(
        calls.map(({ id, name, args }) => before.get(name).needsApproval(args, { id })),
      );
      const approvals = pending.map((call) =>
        call && world.ask(call.name, call.arguments) !== "no" ? stored(call) : undefined,
      );
      const after = adapt();
      await Promise.all(
        calls.map(({ id, name, args }, at) => after.get(name).run(args, { id, approved: approvals[at] })),
      );
    }),
};

const agents = (toolExecution: object): Host => ({
  needsNewIds: true,
  hasAlways: true,
  async converse(world) {
    const model = new OpenAIResponsesModel(new OpenAI(clientOptions(world)), "test");
    const runner = new Runner({ tracingDisabled: true, toolExecution });
    for (let saved: string | undefined; ; ) {
      const agent = new Agent({ name: "Shop", model, tools: toolsig.toOpenAIAgents(world.tools(), QUIET) });
      const { state, interruptions } = await runner.run(agent, saved ? await RunState.fromString(agent, saved) : "Go.");
      if (interruptions.length === 0) return;
      await world.settle();
      for (const item of interruptions) {
        const answer = world.ask(item.name, JSON.parse(item.arguments));
        if (answer === "no") state.reject(item);
        else state.approve(item, { alwaysApprove: answer === "always" });
      }
      saved = state.toString();
    }
  },
});

const toolNode = graphHost(langGraph, ChatOpenAI, ({ model, tools, checkpointer }) =>
  new langGraph.StateGraph(langGraph.MessagesAnnotation)
    .addNode("model", async ({ messages }) => ({ messages: [await model.invoke(messages)] }))
    .addNode("tools", new ToolNode(tools))
    .addEdge("__start__", "model")
    .addConditionalEdges("model", toolsCondition)
    .addEdge("tools", "model")
    .compile({ checkpointer }),
);

/** Over HTTP, each request gets a new server, and only a client that waits for each answer has an order. */
const mcp = (revision: string): Host => ({
  noRepeats: true,
  ...(revision === NEW && { isOneByOne: true }),
  async converse(world) {
    function elicit({ message }) {
      const [, name, args] = /^Run (\w+).*\n([\s\S]*)/.exec(message);
      return { action: "accept", content: { approve: world.ask(name, JSON.parse(args)) !== "no" } } as const;
    }
    const { call, client } = await connectTo(() => serving(world.tools(), { concurrency: 1 })(), { revision, elicit });
    await eachResponse(world, async (calls) => {
      if (revision === OLD) await Promise.all(calls.map(({ name, args }) => call(name, args)));
      else for (const { name, args } of calls) await call(name, args);
    });
    await client.close();
  },
});

test.for<[string, Host, number?]>([
  ["forOpenAI", provider(toolsig.forOpenAI, replies.chatReply), 60],
  ["forOpenAIResponses", provider(toolsig.forOpenAIResponses, replies.responsesReply)],
  ["forAnthropic", provider(toolsig.forAnthropic, replies.anthropicReply)],
  ["forGemini", provider(toolsig.forGemini, replies.geminiReply)],
  ["forBedrock", provider(toolsig.forBedrock, replies.bedrockReply)],
  ["forOllama", { ...provider(toolsig.forOllama, replies.ollamaReply), noRepeats: true }],
  ["forGorilla", gorilla],
  ["adapt", adapted, 60],
  ["the AI SDK", aiSdkHost(ai, createOpenAI)],
  ["OpenAI Agents", agents({})],
  ["OpenAI Agents, one call at a time", agents({ maxFunctionToolConcurrency: 1 })],
  ["LangGraph's ToolNode", toolNode],
  [`MCP ${OLD}`, mcp(OLD)],
  [`MCP ${NEW}`, mcp(NEW), 12],
])("%s runs a function only with its own approval, in order, and at most once", ([, host, runs]) =>
  checkHost(host, runs),
);
