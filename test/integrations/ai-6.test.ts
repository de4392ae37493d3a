import { createOpenAI } from "@ai-sdk/openai3";
import { convertToModelMessages, generateText, stepCountIs, streamText, validateUIMessages } from "ai6";
import { toAiSdk, tool, toolset } from "toolsig";
import { expect, test } from "vitest";
import { approving, GO } from "../frameworks/ai-sdk-model.js";
import { chatStream } from "../frameworks/chat-stream.js";
import { openShop, openStaging } from "../frameworks/shop.js";
import { testStoredChats } from "../frameworks/stored-chats.js";
import { testStreamedCalls } from "../frameworks/streamed-calls.js";
import { serve } from "../providers/loopback.js";
import { responsesReply, type Sent } from "../providers/replies.js";
import { BAD_CALL, COMPLAINT, GOOD_CALL, PNG_BASE64, RESULT } from "../providers/weather.js";

async function scripted(tools, ...turns: Sent[][]) {
  const { url, requests } = await serve(...turns.map((calls) => responsesReply(calls)), responsesReply());
  const model = createOpenAI({ baseURL: url, apiKey: "dummy" })("test");
  const generate = (more = {}) => generateText({ model, tools, messages: [GO], stopWhen: stepCountIs(5), ...more });
  return { generate, outputs: () => [...requests.at(-1).input].flatMap((item) => item.output ?? []) };
}

test("a bad call, our message, the result and the context", async () => {
  const { generate, outputs } = await scripted(toAiSdk(openShop().tools), [BAD_CALL], [GOOD_CALL, ["whoami", {}]]);
  await generate({ experimental_context: { user: "ann" } });
  expect(outputs()).toEqual([expect.stringContaining(COMPLAINT), JSON.stringify(RESULT), "ann"]);
});

test.for([false, true])(
  "approval shows the default, and resumes from stored history with strict %s",
  async (strict) => {
    const { tools, paid } = openStaging();
    const { generate } = await scripted(toAiSdk(tools, { strict }), [["pay", strict ? { amount: null } : {}]]);
    const { content, response } = await generate();
    expect([content.at(-1), paid]).toMatchObject([{ toolCall: { input: { amount: 500 } } }, []]);
    await generate({ messages: approving(response.messages) });
    expect(paid).toEqual([500]);
  },
);

test("a picture is sent as one, also from stored history in another process", async () => {
  const picture = [{ type: "input_image", image_url: `data:image/png;base64,${PNG_BASE64}` }];
  const live = await scripted(toAiSdk(openShop().tools), [["snap", {}]]);
  const { output } = (await live.generate()).steps[0].toolResults[0];
  expect(live.outputs()).toMatchObject(picture);

  const tools = toAiSdk(openShop().tools);
  const parts = [{ type: "tool-snap", toolCallId: "a", state: "output-available", input: {}, output }];
  const stored = await scripted(tools);
  await stored.generate({ messages: await convertToModelMessages([{ role: "assistant", parts }], { tools }) });
  expect(stored.outputs()).toMatchObject(picture);
});

test("a stream gives preliminary results", async () => {
  async function* counting() {
    yield* [1, 2];
  }
  const count = tool(() => counting());
  const { url } = await serve(chatStream([["count", {}]]));
  const model = createOpenAI({ baseURL: url, apiKey: "dummy" }).chat("test");
  const results = [];
  for await (const part of streamText({ model, tools: toAiSdk(toolset({ count })), prompt: "Go." }).fullStream) {
    if (part.type === "tool-result") results.push([part.output, !!part.preliminary]);
  }
  expect(results).toEqual([
    [1, true],
    [2, true],
    [2, false],
  ]);
});

testStoredChats({ validateUIMessages, convertToModelMessages });
testStreamedCalls({ streamText });
