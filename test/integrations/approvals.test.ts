// The model of approvals, for the frameworks that have packages of their own.
import { createOpenAI } from "@ai-sdk/openai";
import { createOpenAI as createOpenAI3 } from "@ai-sdk/openai3";
import * as langGraph from "@langchain/langgraph";
import { ChatOpenAI } from "@langchain/openai";
import { Agent } from "@mastra/core/agent";
import { Mastra } from "@mastra/core/mastra";
import { InMemoryStore } from "@mastra/core/storage";
import * as ai6 from "ai6";
import { createAgent } from "langchain";
import { toAiSdk } from "toolsig";
import { test } from "vitest";
import { aiSdkHost, graphHost, QUIET, stored } from "../approvals/hosts.js";
import { clientOptions } from "../approvals/model.js";
import { checkHost, type Host } from "../approvals/world.js";
import { genkitAt, tanStackAt } from "./other-frameworks.js";
import { toGenkit } from "./recipes/genkit.js";
import { toTanStack } from "./recipes/tanstack.js";

const agent = (version: string) =>
  graphHost(langGraph, ChatOpenAI, (settings) => createAgent({ ...settings, version }));

const mastra = (way: "Generate" | "Stream"): Host => ({
  needsNewIds: true,
  // In a stream, Mastra asks about each copy of a call, and runs each that is approved in a request of its own.
  ...(way === "Stream" && { noRepeats: true }),
  async converse(world) {
    const model = createOpenAI(clientOptions(world)).chat("test");
    const storage = new InMemoryStore();
    const finish = async (running) => (way === "Stream" ? (await running).getFullOutput() : running);
    function deploy() {
      const agent = new Agent({
        id: "a",
        name: "A",
        instructions: "Help.",
        model,
        tools: toAiSdk(world.tools(), QUIET),
      });
      new Mastra({ agents: { agent }, storage, logger: false });
      return agent;
    }
    for (let result = await finish(deploy()[way.toLowerCase()]("Go.")); result.finishReason === "suspended"; ) {
      await world.settle();
      const { toolName, args, toolCallId } = result.suspendPayload;
      const resume = world.ask(toolName, args) === "no" ? "declineToolCall" : "approveToolCall";
      result = await finish(deploy()[way === "Stream" ? resume : resume + way]({ runId: result.runId, toolCallId }));
    }
  },
});

const genkit: Host = {
  noRepeats: true,
  async converse(world) {
    const generate = genkitAt(clientOptions(world));
    let reply = await generate({ prompt: "Go.", tools: toGenkit(world.tools()) });
    while (reply.interrupts.length > 0) {
      await world.settle();
      const resume = { restart: [], respond: [] };
      for (const part of stored(reply.interrupts)) {
        const { name, ref } = part.toolRequest;
        const { call } = part.metadata.interrupt;
        if (world.ask(call.name, call.arguments) === "no")
          resume.respond.push({ toolResponse: { name, ref, output: "No." } });
        else resume.restart.push({ ...part, metadata: { resumed: { call } } });
      }
      reply = await generate({ messages: stored(reply.messages), tools: toGenkit(world.tools()), resume });
    }
  },
};

const tanStack: Host = {
  needsNewIds: true,
  noRepeats: true,
  async converse(world) {
    const run = tanStackAt(clientOptions(world));
    for (let interrupts = await run(toTanStack(world.tools())); interrupts.length > 0; ) {
      await world.settle();
      const resume = interrupts.map(({ id, metadata }) => ({
        interruptId: id,
        status: "resolved",
        payload: { approved: world.ask(metadata.toolName, metadata.input) !== "no" },
      }));
      interrupts = await run(toTanStack(world.tools()), resume);
    }
  },
};

test.for<[string, Host]>([
  ["ai 6", aiSdkHost(ai6, createOpenAI3)],
  ["createAgent", agent("v2")],
  ["createAgent, in one task", agent("v1")],
  ["Mastra", mastra("Generate")],
  ["Mastra, streaming", mastra("Stream")],
  ["Genkit", genkit],
  ["TanStack AI", tanStack],
])("%s runs a function only with its own approval, in order, and at most once", ([, host]) => checkHost(host, 30));
