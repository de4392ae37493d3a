import { ChatAnthropic } from "@langchain/anthropic";
import { ChatBedrockConverse } from "@langchain/aws";
import { tool, toolset } from "toolsig";
import { toLangChain } from "toolsig/langchain";
import { expect, test } from "vitest";
import { serve } from "../providers/loopback.js";
import { anthropicReply } from "../providers/replies.js";

test("Bedrock gets a description for a tool that has no comment", () => {
  const ping = tool(() => "pong");
  const credentials = { accessKeyId: "dummy", secretAccessKey: "dummy" };
  const clientOptions = { endpoint: "http://127.0.0.1:1" };
  const model = new ChatBedrockConverse({ model: "test", region: "us-east-1", credentials, clientOptions });
  const { toolConfig } = model.invocationParams({ tools: toLangChain(toolset(ping)) });
  expect(toolConfig?.tools).toMatchObject([{ toolSpec: { name: "ping", description: "ping" } }]);
});

test("Anthropic gets a tool's examples, and its own fields", async () => {
  /** @example { "city": "Oslo" } */
  const find = tool((city: string) => city);
  const { url, requests } = await serve(anthropicReply());
  const tools = toLangChain(toolset(find), { fields: () => ({ extras: { cache_control: { type: "ephemeral" } } }) });
  await new ChatAnthropic({ model: "test", apiKey: "dummy", anthropicApiUrl: url }).bindTools(tools).invoke("Go.");
  expect(requests[0].tools).toMatchObject([
    { input_examples: [{ city: "Oslo" }], cache_control: { type: "ephemeral" } },
  ]);
});
