import { getEventListeners } from "node:events";
import { setTimeout } from "node:timers/promises";
import { createOpenAI } from "@ai-sdk/openai";
import { generateText, streamText } from "ai";
import { toStrictJsonSchema } from "openai/lib/transform";
import { type AiSdkTool, toAiSdk, tool, toolset } from "toolsig";
import { expect, test, vi } from "vitest";
import { serve } from "../providers/loopback.js";
import { responsesReply, type Sent } from "../providers/replies.js";
import { BAD_CALL, COMPLAINT, GOOD_CALL, PNG_BASE64, RESULT } from "../providers/weather.js";
import { failure, GO, refused, replying, scripted } from "./ai-sdk-model.js";
import { chatStream } from "./chat-stream.js";
import { openShop, REFUND, SECRET } from "./shop.js";
import { testStreamedCalls } from "./streamed-calls.js";

test("a bad call, our message, the corrected call, the result", async () => {
  const { generate, outputs, shown } = await scripted(toAiSdk(openShop().tools), [BAD_CALL], [GOOD_CALL]);
  const { text, steps } = await generate();
  expect(outputs()).toEqual([refused("forecast", COMPLAINT), JSON.stringify(RESULT)]);
  expect(steps[1]?.toolResults[0]?.output).toEqual(RESULT);
  expect(shown("forecast")).toMatchObject({ description: "Forecasts the weather.", strict: false });
  expect(text).toBe("Done.");
});

test("an exception's text goes to onError, and not to the model", async () => {
  const onError = vi.fn();
  const { generate, outputs } = await scripted(toAiSdk(openShop().tools, { onError }), [["crash", {}]]);
  await generate();
  expect(outputs()).toEqual([failure("The tool failed.")]);
  expect(onError.mock.calls[0]?.[0].message).toBe(SECRET);
});

test("a private field stays out of a result", async () => {
  const { generate, outputs } = await scripted(toAiSdk(openShop().tools), [["customer", {}]]);
  await generate();
  expect(outputs()).toEqual(['{"name":"Ann"}']);
});

test("the SDK neither changes our schemas nor closes open objects", async () => {
  const { tools } = openShop();
  const before = JSON.stringify(tools.schemas);
  const { generate, outputs, shown } = await scripted(toAiSdk(tools), [["search", { _top: "3", filter: { a: 1 } }]]);
  await generate();
  expect(shown("search").parameters.properties.filter).toEqual({ type: "object" });
  expect(JSON.parse(outputs()[0])).toEqual({ $top: 3, filter: { a: 1 } });
  expect(JSON.stringify(tools.schemas)).toBe(before);
});

test("strict mode", async () => {
  const call: Sent = ["search", { _top: null, filter: [{ key: "a", value: "1" }] }];
  const { generate, outputs, shown } = await scripted(toAiSdk(openShop().tools, { strict: true }), [call]);
  await generate();
  const { strict, parameters } = shown("search");
  expect([strict, toStrictJsonSchema(parameters)]).toEqual([true, parameters]);
  expect(outputs()).toEqual(['{"filter":{"a":1}}']);
});

const SAVE_THEN_LIST: Sent[] = [
  ["save", { item: "a" }],
  ["list", {}],
];

test.for([
  [{}, '["a"]'],
  [{ concurrency: 2 }, "[]"],
  [{ timeoutMs: 1 }, failure("The call was cancelled and did not run.")],
] as const)("with %j, a read after a write gives %s", async ([options, expected]) => {
  const { generate, outputs } = await scripted(toAiSdk(openShop().tools, options), SAVE_THEN_LIST);
  await generate();
  expect(outputs()[1]).toBe(expected);
});

test("streamed calls run in order too", async () => {
  const { url } = await serve(chatStream(SAVE_THEN_LIST));
  const model = createOpenAI({ baseURL: url, apiKey: "dummy" }).chat("test");
  const tools = toAiSdk(openShop().tools);
  const { toolResults } = streamText({ model, tools, prompt: "Go.", telemetry: { isEnabled: false } });
  expect((await toolResults).map(({ output }) => output)).toEqual([null, ["a"]]);
});

testStreamedCalls({ streamText });

test("calls run in order where each starts before the next is checked, as under streamText in 6.0.168", async () => {
  const { save, list } = toAiSdk(openShop().tools) as Record<"save" | "list", AiSdkTool>;
  const step = { messages: [GO], experimental_context: undefined };
  async function start(started: AiSdkTool, toolCallId: string, sent: object) {
    const { value } = (await started.inputSchema["~standard"].validate(sent)) as { value: unknown };
    return { output: started.execute(value, { ...step, toolCallId }) };
  }
  const calls = [await start(save, "1", { item: "a" }), await start(list, "2", {})];
  expect(await Promise.all(calls.map(({ output }) => output))).toEqual([null, ["a"]]);
});

test("context comes from a value or from a function of the call, whose failure is masked", async () => {
  const fail = () => Promise.reject(new Error(SECRET));
  const fromCall = async ({ toolCallId }: { toolCallId: string }) => ({ user: toolCallId.slice(0, 4) });
  const answers = [];
  for (const context of [{ user: "ann" }, fromCall, fail]) {
    const { generate, outputs } = await scripted(toAiSdk(openShop().tools, { context, onError() {} }), [
      ["whoami", {}],
    ]);
    await generate();
    answers.push(...outputs());
  }
  expect(answers).toEqual(["ann", "call", failure("The tool failed.")]);
});

test("an abort reaches the running tool", async () => {
  const { tools, waiting } = openShop();
  const controller = new AbortController();
  const running = (await scripted(toAiSdk(tools), [["wait", {}]])).generate(undefined, controller.signal);
  const signal = await waiting;
  controller.abort();
  await expect(running).rejects.toThrow();
  expect(signal.aborted).toBe(true);
});

test.for([true, false])(
  "a call awaits approval, and resumes from stored history when approved is %s",
  async (approved) => {
    const { tools, log } = openShop();
    const { generate } = await scripted(toAiSdk(tools), [["refund", REFUND]]);
    const first = await generate();
    const request = first.content.find((part) => part.type === "tool-approval-request");
    expect(log).toEqual([]);

    await generate([
      { role: "user", content: "Go." },
      ...JSON.parse(JSON.stringify(first.responseMessages)),
      { role: "tool", content: [{ type: "tool-approval-response", approvalId: `${request?.approvalId}`, approved }] },
    ]);
    expect(log).toEqual(approved ? [[2030, 1]] : []);
  },
);

test("nobody is asked about a call that will be refused, or that `approve` decides", async () => {
  const tools = toAiSdk(openShop().tools, { approve: () => false });
  const decided = await scripted(tools, [["refund", REFUND]]);
  await decided.generate();
  expect(decided.outputs()).toEqual([expect.stringContaining("not approved")]);

  const invalid = await scripted(toAiSdk(openShop().tools), [["refund", { ...REFUND, due: "soon" }]]);
  await invalid.generate();
  expect(invalid.outputs()).toEqual([expect.stringContaining("- due: expected")]);
});

test("an approval rule that throws waives nothing", async () => {
  const pay = tool((amount: number) => amount, { needsApproval: () => Promise.reject(new Error(SECRET)) });
  const { generate } = await scripted(toAiSdk(toolset(pay), { onError() {} }), [["pay", { amount: 1 }]]);
  expect((await generate()).content.map((part) => part.type)).toEqual(["tool-call", "tool-approval-request"]);
});

test.for([{ amount: 60 }, JSON.stringify('{"amount":60}')])(
  "%j, which an earlier call takes over the limit, does not run unasked",
  async (args) => {
    let spent = 0;
    const pay = tool((amount: number) => (spent += amount), {
      needsApproval: (amount) => spent + amount > 100,
    });
    const call: Sent = ["pay", args];
    const { generate, outputs } = await scripted(toAiSdk(toolset(pay)), [call, call]);
    await generate();
    expect(outputs()).toEqual(["60", expect.stringContaining("not approved")]);
  },
);

test("the history holds data as JSON, as for the SDK's own tools, unless Gemini would misread it", async () => {
  const withRef = { filter: { $ref: "#/a" } };
  const { generate } = await scripted(toAiSdk(openShop().tools), [GOOD_CALL, ["whoami", {}], ["search", withRef]]);
  expect((await generate()).responseMessages[1]?.content).toMatchObject([
    { output: { type: "json", value: RESULT } },
    { output: { type: "text", value: "nobody" } },
    { output: { type: "text", value: JSON.stringify(withRef) } },
  ]);
});

test("an image is sent as one", async () => {
  const { generate, outputs } = await scripted(toAiSdk(openShop().tools), [["snap", {}]]);
  await generate();
  expect(outputs()).toMatchObject([{ type: "input_image", image_url: `data:image/png;base64,${PNG_BASE64}` }]);
});

test.for([undefined, 1])(
  "a call that came twice runs once, with toolCallConcurrency %s",
  async (toolCallConcurrency) => {
    const { tools, log } = openShop();
    const reply = responsesReply([["save", { item: "a" }]]);
    const { settings } = await replying(
      toAiSdk(tools),
      { ...reply, output: [...reply.output, ...reply.output] },
      reply,
    );
    await generateText({ ...settings, messages: [GO], toolCallConcurrency });
    // The second is the next response's, which has the same id.
    expect(log).toEqual(["a", "a"]);
  },
);

test("the next response's call runs, though every step has the same array of messages", async () => {
  const { tools, log } = openShop();
  const save = toAiSdk(tools).save as AiSdkTool;
  // Version 7.0 passes on the very array that `prepareStep` gives.
  const messages = [GO];
  const execute: typeof save.execute = (input, call) => save.execute(input, { ...call, messages });
  const reply = responsesReply([["save", { item: "a" }]]);
  const { generate } = await replying({ save: { ...save, execute } }, reply, reply);
  await generate();
  expect(log).toEqual(["a", "a"]);
});

test("with toolCallConcurrency 1, no call overtakes one that timed out", async () => {
  const { settings, outputs } = await scripted(toAiSdk(openShop().tools, { timeoutMs: 1 }), SAVE_THEN_LIST);
  await generateText({ ...settings, messages: [GO], toolCallConcurrency: 1 });
  expect(outputs()[1]).toBe(failure("The call was cancelled and did not run."));
});

test("a wrapper of `execute` can retry a call that failed", async () => {
  let tries = 0;
  const { flaky } = toAiSdk(toolset({ flaky: tool(async () => (++tries > 1 ? tries : Promise.reject())) }), {
    onError() {},
  });
  const execute: typeof flaky.execute = (...args) => flaky.execute(...args).catch(() => flaky.execute(...args));
  const { generate, outputs } = await scripted({ flaky: { ...flaky, execute } }, [["flaky", {}]]);
  await generate();
  expect(outputs()).toEqual(["2"]);
});

test("many calls on one `signal` option leave no listener on it, and Node does not warn", async () => {
  const { signal } = new AbortController();
  const warn = vi.spyOn(process, "emitWarning");
  let mostListeners = 0;
  const count = tool(async () => {
    await setTimeout(1);
    mostListeners = Math.max(mostListeners, getEventListeners(signal, "abort").length);
  });
  const tools = toAiSdk(toolset({ count }), { signal });
  const call = () => ({ toolCallId: "a", messages: [], abortSignal: new AbortController().signal });
  await Promise.all(Array.from({ length: 50 }, () => tools.count.execute({}, call())));
  // `AbortSignal.any` would leave a set of its dependants under a symbol.
  const dependants = Object.getOwnPropertySymbols(signal).filter((key) => /dependant/i.test(String(key)));
  expect([mostListeners, getEventListeners(signal, "abort"), dependants, warn.mock.calls]).toEqual([1, [], [], []]);
});

test("`portable` and `fields` reach the provider, and a title is metadata", async () => {
  const fields = () => ({ providerOptions: { openai: { deferLoading: true } } });
  const tools = toAiSdk(openShop().tools, { portable: true, fields });
  const { generate, shown, outputs } = await scripted(tools, [["search", { filter: [{ key: "a", value: "1" }] }]]);
  await generate();
  expect(shown("search")).toMatchObject({
    defer_loading: true,
    parameters: { properties: { filter: { type: "array" } } },
  });
  expect([outputs(), tools.refund?.metadata]).toEqual([['{"filter":{"a":1}}'], { title: "Refund an order" }]);
});

test("examples are passed on, unless the model is shown another form of the arguments", () => {
  /** @example { "city": "Oslo" } */
  const find = tool((city: string, days?: number) => city + days);
  expect(toAiSdk(toolset({ find })).find.inputExamples).toEqual([{ input: { city: "Oslo" } }]);
  expect(toAiSdk(toolset({ find }), { strict: true }).find.inputExamples).toBeUndefined();
});

test("a name that the types cannot know is refused, with the fix", () => {
  const find = tool((id: string) => id);
  /** @name lookUp */
  const tagged = tool((id: string) => id);
  const named = tool((id: string) => id, { name: "notes.find" });
  expect(() => toAiSdk(toolset({ other: find }))).toThrow(
    'a tool "other", but a model sees "find". Give it the option',
  );
  expect(() => toAiSdk(toolset({ tagged }))).toThrow('{ name: "lookUp" }');
  expect(Object.keys(toAiSdk(toolset(...toolset({ other: find, tagged }))))).toEqual(["find", "lookUp"]);
  expect(Object.keys(toAiSdk(toolset({ named, find }).prefix("my_")))).toEqual(["my_find", "my_notes_find"]);
});
