// The order of calls that a model streams one by one, on either version of the AI SDK.
import { setImmediate } from "node:timers/promises";
import { toAiSdk } from "toolsig";
import { expect, test } from "vitest";
import { openShop, REFUND } from "./shop.js";

type Call = [name: string, input: object];

interface Sdk {
  streamText(settings: object): { content: PromiseLike<{ type: string; output?: unknown }[]> };
}

/** The SDK has dealt with each call before the next arrives, as with a real model. */
function trickling(calls: Call[]) {
  const parts = [
    ...calls.map(([toolName, input], index) => ({
      type: "tool-call",
      toolCallId: `call${index}`,
      toolName,
      input: JSON.stringify(input),
    })),
    { type: "finish", finishReason: { unified: "tool-calls" }, usage: { inputTokens: {}, outputTokens: {} } },
  ];
  const stream = new ReadableStream({
    async start(controller) {
      for (const part of parts) controller.enqueue(await setImmediate(part));
      controller.close();
    },
  });
  return { specificationVersion: "v3", provider: "test", modelId: "test", doStream: async () => ({ stream }) };
}

export function testStreamedCalls({ streamText }: Sdk) {
  async function stream(...calls: Call[]) {
    const { tools, log } = openShop();
    const settings = { model: trickling(calls), tools: toAiSdk(tools), prompt: "Go.", telemetry: { isEnabled: false } };
    return { content: await streamText(settings).content, log };
  }

  test("a streamed call does not overtake an earlier one that waits for approval", async () => {
    const { content, log } = await stream(["refund", REFUND], ["save", { item: "a" }]);
    expect(log).toEqual([]);
    expect(content.find(({ type }) => type === "tool-error")).toMatchObject({
      toolName: "save",
      error: { code: "aborted" },
    });
  });

  test("streamed calls run in order, and one that comes before a question runs", async () => {
    const { content } = await stream(["save", { item: "a" }], ["list", {}], ["refund", REFUND]);
    const results = content.filter(({ type }) => type === "tool-result");
    expect(results.map(({ output }) => output)).toEqual([null, ["a"]]);
  });
}
