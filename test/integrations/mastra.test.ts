import { setTimeout } from "node:timers/promises";
import { createOpenAI } from "@ai-sdk/openai";
import { Agent } from "@mastra/core/agent";
import { Mastra } from "@mastra/core/mastra";
import { RequestContext } from "@mastra/core/request-context";
import { InMemoryStore } from "@mastra/core/storage";
import { wrapLanguageModel } from "ai";
import { toAiSdk, tool, toolset } from "toolsig";
import { expect, test, vi } from "vitest";
import { clientOptions } from "../approvals/model.js";
import { chatStream } from "../frameworks/chat-stream.js";
import { openShop, openStaging, REFUND } from "../frameworks/shop.js";
import { serve } from "../providers/loopback.js";
import { chatReply, type Sent } from "../providers/replies.js";
import { BAD_CALL, GOOD_CALL, RESULT } from "../providers/weather.js";

async function generate(tools, ...turns: Sent[][]) {
  const { url, requests } = await serve(...turns.map((calls) => chatReply(calls)), chatReply());
  const model = createOpenAI({ baseURL: url, apiKey: "dummy" }).chat("test");
  const agent = new Agent({
    id: "shop",
    name: "Shop",
    instructions: "Help.",
    model,
    tools,
  });
  new Mastra({ agents: { agent }, storage: new InMemoryStore(), logger: false });
  const { finishReason, runId } = await agent.generate("Go.");
  const outputs = [...requests.at(-1).messages].flatMap(({ role, content }) => (role === "tool" ? content : []));
  return { finishReason, outputs, approve: () => agent.approveToolCallGenerate({ runId }) };
}

test("a bad call, the place of its fault, the corrected call, the result", async () => {
  const { outputs } = await generate(toAiSdk(openShop().tools), [BAD_CALL], [GOOD_CALL]);
  expect(outputs).toEqual([expect.stringContaining("- days:"), JSON.stringify(RESULT)]);
});

test("a result with a property called `output` is whole, and toModel is applied", async () => {
  const run = tool(() => ({ output: "ok", exitCode: 0 }));
  const book = tool(() => ({ at: new Date(0), card: "4242" }), { toModel: ({ at }) => at.getUTCFullYear() });
  const { outputs } = await generate(toAiSdk(toolset({ run, book })), [
    ["run", {}],
    ["book", {}],
  ]);
  expect(outputs).toEqual(['{"output":"ok","exitCode":0}', "1970"]);
});

test("calls run in order", async () => {
  const { outputs } = await generate(toAiSdk(openShop().tools), [
    ["save", { item: "a" }],
    ["list", {}],
  ]);
  expect(outputs[1]).toBe('["a"]');
});

test.for([{ amount: 500 }, { amount: "500" }])("%j waits for approval, and then runs", async (args) => {
  const { tools, paid } = openStaging();
  const { finishReason, approve } = await generate(toAiSdk(tools), [["pay", args]]);
  expect([finishReason, paid]).toEqual(["suspended", []]);
  await approve();
  expect(paid).toEqual([500]);
});

test("a renamed property does not hide a call from its approval rule", async () => {
  const purge = tool(({ $top }: { $top: number }) => $top, { needsApproval: ({ $top }) => $top > 10 });
  const tools = toAiSdk(toolset({ purge }));
  expect((await generate(tools, [["purge", { _top: 1 }]])).outputs).toEqual(["1"]);
  expect((await generate(tools, [["purge", { _top: 11 }]])).finishReason).toBe("suspended");
});

test("nobody is asked about a call whose default Mastra would not show", async () => {
  const { tools, paid } = openStaging();
  const { finishReason, outputs } = await generate(toAiSdk(tools), [["pay", {}]]);
  expect([finishReason, outputs, paid]).toEqual(["stop", [expect.stringContaining("- amount: 500")], []]);
  expect((await generate(toAiSdk(tools, { asWritten: false }), [["pay", {}]])).finishReason).toBe("suspended");
});

test("a call that an earlier one takes over the limit does not run unasked", async () => {
  let spent = 0;
  const pay = tool((amount: number) => (spent += amount), { needsApproval: (amount) => spent + amount > 100 });
  await generate(toAiSdk(toolset({ pay })), [
    ["pay", { amount: 60 }],
    ["pay", { amount: 61 }],
  ]);
  expect(spent).toBe(60);
});

test("a timeout stops the calls after it, and not those of the next response", async () => {
  const { tools, log } = openShop();
  const save: Sent = ["save", { item: "a" }];
  const { outputs } = await generate(toAiSdk(tools, { timeoutMs: 300 }), [["wait", {}], save], [save]);
  expect([outputs[1], log]).toEqual([expect.stringContaining("did not run"), ["a"]]);
});

test("a call that starts while its response streams does not overtake one that needs approval", async () => {
  const { tools, log } = openShop();
  const { url } = await serve(
    chatStream([
      ["refund", REFUND],
      ["save", { item: "a" }],
    ]),
  );
  const model = wrapLanguageModel({
    model: createOpenAI({ baseURL: url, apiKey: "dummy" }).chat("test"),
    middleware: {
      async wrapStream({ doStream }) {
        const result = await doStream();
        const slowEnd = new TransformStream({
          async transform(part, controller) {
            if (part.type === "finish") await setTimeout(200);
            controller.enqueue(part);
          },
        });
        return { ...result, stream: result.stream.pipeThrough(slowEnd) };
      },
    },
  });
  const agent = new Agent({ id: "shop", name: "Shop", instructions: "Help.", model, tools: toAiSdk(tools) });
  new Mastra({ agents: { agent }, storage: new InMemoryStore(), logger: false });
  const { finishReason } = await (await agent.stream("Go.")).getFullOutput();
  expect([finishReason, log]).toEqual(["suspended", []]);
});

/** An agent whose model saves an item in each response, always under one id. */
function saving(tools, ...items: string[]) {
  const respond = async () => items.splice(0, 1).map((item) => ({ id: "call_0", name: "save", args: { item } }));
  const model = createOpenAI(clientOptions({ respond })).chat("test");
  return new Agent({ id: "shop", name: "Shop", instructions: "Help.", model, tools });
}

test("two runs that share a requestContext, a prompt and an id do not share a call", async () => {
  vi.spyOn(Date, "now").mockReturnValue(0);
  const { tools, log } = openShop();
  const [shared, requestContext] = [toAiSdk(tools), new RequestContext()];
  const prompt = { role: "user", content: "Go.", createdAt: new Date(0) };
  await Promise.all([1, 2].map(() => saving(shared, "a").generate([{ ...prompt }], { requestContext })));
  vi.restoreAllMocks();
  expect(log).toEqual(["a", "a"]);
});

test("a call that reuses an id, and so has no known place, is refused at once", async () => {
  const { tools, log } = openShop();
  const { finishReason } = await saving(toAiSdk(tools), "a", "b").generate("Go.");
  expect([finishReason, log]).toEqual(["stop", ["a"]]);
});
