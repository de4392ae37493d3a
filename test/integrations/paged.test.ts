import { createOpenAI } from "@ai-sdk/openai";
import { Agent } from "@mastra/core/agent";
import { createAgent, FakeToolCallingModel } from "langchain";
import { toAiSdk, tool, toolset } from "toolsig";
import { toLangChain } from "toolsig/langchain";
import { expect, test } from "vitest";
import { paged } from "../../runtime/paged/index.js";
import { searchable } from "../../runtime/search/index.js";
import { handleIn, issues } from "../paged/pages.js";
import { serve } from "../providers/loopback.js";
import { chatReply } from "../providers/replies.js";

const list = tool(() => issues(2000));

/** Each runs an agent whose model makes one call, and gives what that model was told. */
const agents = {
  async Mastra(tools, name: string, args: object): Promise<string> {
    const { url, requests } = await serve(chatReply([[name, args]]), chatReply());
    const model = createOpenAI({ baseURL: url, apiKey: "dummy" }).chat("test");
    await new Agent({ id: "a", name: "A", instructions: "Help.", model, tools: toAiSdk(tools) }).generate("Go.");
    return requests[1].messages.at(-1).content;
  },
  async createAgent(tools, name: string, args: object): Promise<string> {
    const model = new FakeToolCallingModel({ toolCalls: [[{ id: "1", name, args }], []] });
    const { messages } = await createAgent({ model, tools: toLangChain(tools) }).invoke({ messages: ["Go."] });
    return messages.find(({ type }) => type === "tool").content;
  },
};

test.for(Object.keys(agents))("%s sends a preview that can be read, also through call_tool", async (framework) => {
  for (const [tools, name, args] of [
    [paged(toolset({ list })), "list", {}],
    [paged(searchable(toolset({ list }))), "call_tool", { name: "list" }],
  ] as const) {
    const preview = await agents[framework](tools, name, args);
    expect(preview).toMatch(/^\[Preview\. It shows \d+ of 2000 rows/);
    const page = await agents[framework](tools, "read_result", { handle: handleIn(preview), path: "/1999/title" });
    expect(page).toContain("Issue number 1999");
  }
});
