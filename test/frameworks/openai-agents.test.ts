import {
  Agent,
  defineToolInputGuardrail,
  OpenAIResponsesModel,
  programmaticToolCallingTool,
  RunContext,
  Runner,
  RunState,
  setTracingDisabled,
  type Tool,
  toolNamespace,
  toolSearchTool,
} from "@openai/agents";
import OpenAI from "openai";
import { toStrictJsonSchema } from "openai/lib/transform";
import { toOpenAIAgents, tool, toolset } from "toolsig";
import { expect, test, vi } from "vitest";
import { serve } from "../providers/loopback.js";
import { responsesReply, type Sent } from "../providers/replies.js";
import { BAD_CALL, COMPLAINT, GOOD_CALL, PNG_BASE64, RESULT } from "../providers/weather.js";
import { openShop, openStaging, REFUND, SECRET } from "./shop.js";

setTracingDisabled(true);
const runner = new Runner({ tracingDisabled: true });

async function scripted<Context>(tools: Tool<Context>[], ...turns: Sent[][]) {
  const { url, requests } = await serve(...turns.map((calls) => responsesReply(calls)), responsesReply());
  const model = new OpenAIResponsesModel(new OpenAI({ baseURL: url, apiKey: "dummy" }), "test");
  const outputs = () => [...requests.at(-1).input].flatMap((item) => item.output ?? []);
  const shown = (name: string) => [...requests[0].tools].find((each) => each.name === name);
  return { agent: new Agent<Context>({ name: "Shop", model, tools }), outputs, shown };
}

test("a bad call, our message, the corrected call, the result", async () => {
  const { agent, outputs, shown } = await scripted(toOpenAIAgents(openShop().tools), [BAD_CALL], [GOOD_CALL]);
  expect((await runner.run(agent, "Go.")).finalOutput).toBe("Done.");
  expect(outputs()).toEqual([`Error: ${COMPLAINT}`, JSON.stringify(RESULT)]);
  expect(shown("forecast").strict).toBe(false);
});

test("an exception's text goes to onError, and not to the model", async () => {
  const onError = vi.fn();
  const { agent, outputs } = await scripted(toOpenAIAgents(openShop().tools, { onError }), [["crash", {}]]);
  await runner.run(agent, "Go.");
  expect(outputs()).toEqual(["Error: The tool failed."]);
  expect(onError.mock.calls[0]?.[0].message).toBe(SECRET);
});

test("a private field stays out of a result", async () => {
  const { agent, outputs } = await scripted(toOpenAIAgents(openShop().tools), [["customer", {}]]);
  await runner.run(agent, "Go.");
  expect(outputs()).toEqual(['{"name":"Ann"}']);
});

test("strict mode", async () => {
  const call: Sent = ["search", { $top: null, filter: [{ key: "a", value: "1" }] }];
  const { agent, outputs, shown } = await scripted(toOpenAIAgents(openShop().tools, { strict: true }), [call]);
  await runner.run(agent, "Go.");
  const { strict, parameters } = shown("search");
  expect([strict, toStrictJsonSchema(parameters)]).toEqual([true, parameters]);
  expect(outputs()).toEqual(['{"filter":{"a":1}}']);
});

test("a turn's calls run in order, and a timeout cancels only its own turn", async () => {
  const list: Sent = ["list", {}];
  const tools = toOpenAIAgents(openShop().tools, { timeoutMs: 500 });
  const { agent, outputs } = await scripted(tools, [["save", { item: "a" }], list, ["wait", {}], list], [list]);
  await runner.run(agent, "Go.");
  const [timedOut, cancelled] = ["timed out", "did not run"].map((text) => expect.stringContaining(text));
  expect(outputs()).toEqual(["null", '["a"]', timedOut, cancelled, '["a"]']);
});

test("context is the run's, or a function of it", async () => {
  const direct = await scripted(toOpenAIAgents(openShop().tools), [["whoami", {}]]);
  await runner.run(direct.agent, "Go.", { context: { user: "ann" } });
  expect(direct.outputs()).toEqual(["ann"]);

  const context = (call: { context: { login: string } }) => ({ user: call.context.login });
  const derived = await scripted(toOpenAIAgents(openShop().tools, { context }), [["whoami", {}]]);
  await runner.run(derived.agent, "Go.", { context: { login: "bob" } });
  expect(derived.outputs()).toEqual(["bob"]);
});

test("an abort reaches the running tool", async () => {
  const { tools, waiting } = openShop();
  const controller = new AbortController();
  const { agent } = await scripted(toOpenAIAgents(tools), [["wait", {}]]);
  const running = runner.run(agent, "Go.", { signal: controller.signal });
  const signal = await waiting;
  controller.abort();
  await expect(running).rejects.toThrow();
  expect(signal.aborted).toBe(true);
});

test.for(["approve", "always", "reject"])(
  "a call is interrupted, and resumes from stored state: %s",
  async (choice) => {
    const { tools, log } = openShop();
    const { agent } = await scripted(toOpenAIAgents(tools), [["refund", REFUND]]);
    const paused = await runner.run(agent, "Go.");
    expect([paused.interruptions.length, log]).toEqual([1, []]);

    const state = await RunState.fromString(agent, paused.state.toString());
    for (const item of state.getInterruptions()) {
      if (choice === "reject") state.reject(item);
      else state.approve(item, { alwaysApprove: choice === "always" });
    }
    expect((await runner.run(agent, state)).finalOutput).toBe("Done.");
    expect(log).toEqual(choice === "reject" ? [] : [[2030, 1]]);
  },
);

test("an image is sent as one", async () => {
  const { agent, outputs } = await scripted(toOpenAIAgents(openShop().tools), [["snap", {}]]);
  await runner.run(agent, "Go.");
  expect(outputs()).toMatchObject([{ type: "input_image", image_url: `data:image/png;base64,${PNG_BASE64}` }]);
});

test("a slow approval rule does not let a later call overtake its own", async () => {
  const paid: number[] = [];
  const waive = () => new Promise<boolean>((resolve) => setTimeout(resolve, 10, false));
  const pay = tool((amount: number) => paid.push(amount), { needsApproval: waive });
  const list = tool(() => paid);
  const { agent, outputs } = await scripted(toOpenAIAgents(toolset(pay, list)), [
    ["pay", { amount: 5 }],
    ["list", {}],
  ]);
  await runner.run(agent, "Go.");
  expect(outputs()).toEqual(["1", "[5]"]);
});

test("a guardrail is not passed by a repair or a default, and the model is told what to write", async () => {
  const { tools, deployed } = openStaging();
  const guardrail = defineToolInputGuardrail({
    name: "Not in production",
    run: async ({ toolCall }) => ({
      behavior: toolCall.arguments.includes("production")
        ? { type: "rejectContent", message: "No." }
        : { type: "allow" },
    }),
  });
  const guarded = toOpenAIAgents(tools).map((each) => ({ ...each, inputGuardrails: [guardrail] }));
  const envs = [{ env: "Production" }, {}, { env: "production" }, { env: "staging" }];
  const { agent, outputs } = await scripted(
    guarded,
    envs.map((args): Sent => ["deploy", args]),
  );
  await runner.run(agent, "Go.");
  const fix = expect.stringContaining('with these values:\n- env: "production"');
  expect([outputs(), deployed]).toEqual([[fix, fix, "No.", "null"], ["staging"]]);
});

test("with `asWritten: false`, a call is repaired and runs", async () => {
  const { tools, deployed } = openStaging();
  const onCall = vi.fn();
  const { agent } = await scripted(toOpenAIAgents(tools, { onCall, asWritten: false }), [
    ["deploy", { env: "Staging" }],
  ]);
  await runner.run(agent, "Go.");
  expect([deployed, onCall.mock.calls[0]?.[0].repairs]).toEqual([
    ["staging"],
    [{ kind: "enum_spelling", path: ["env"] }],
  ]);
});

test.for([false, true])("an interruption holds what will run, with strict %s", async (strict) => {
  const { tools, paid } = openStaging();
  const turns = [strict ? { amount: null } : {}, { amount: "500" }, { amount: 500 }].map((args): Sent[] => [
    ["pay", args],
  ]);
  const { agent, outputs } = await scripted(toOpenAIAgents(tools, { strict }), ...turns);
  const { interruptions } = await runner.run(agent, "Go.");
  const fix = expect.stringContaining("- amount: 500");
  expect([outputs(), interruptions.map((each) => each.arguments), paid]).toEqual([[fix, fix], ['{"amount":500}'], []]);
});

test("a later call does not overtake one that waits for approval", async () => {
  const { tools, log } = openShop();
  const list: Sent = ["list", {}];
  const { agent, outputs } = await scripted(
    toOpenAIAgents(tools),
    [list, ["refund", REFUND], ["save", { item: "a" }]],
    [list],
  );
  const { state, interruptions } = await runner.run(agent, "Go.");
  expect(log).toEqual([]);
  for (const item of interruptions) state.approve(item);
  await runner.run(agent, state);
  expect(outputs().sort()).toEqual([expect.stringContaining("still waiting"), '["2030,1"]', "[]", "null"]);
});

test("a call that came twice runs once", async () => {
  const { tools, log } = openShop();
  const reply = responsesReply([["save", { item: "a" }]]);
  const { url } = await serve({ ...reply, output: [...reply.output, ...reply.output] }, responsesReply());
  const model = new OpenAIResponsesModel(new OpenAI({ baseURL: url, apiKey: "dummy" }), "test");
  await runner.run(new Agent({ name: "Shop", model, tools: toOpenAIAgents(tools) }), "Go.");
  expect(log).toEqual(["a"]);
});

test("a tool that programs may call has its result's schema, and a stream gives its last value", async () => {
  async function* counting(to: number) {
    for (let at = 1; at <= to; at++) yield { at };
  }
  const count = tool((to: number) => counting(to));
  const tools = toOpenAIAgents(toolset(count), { fields: () => ({ allowedCallers: ["direct", "programmatic"] }) });
  const { agent, outputs, shown } = await scripted(tools, [
    ["count", { to: 2 }],
    ["count", {}],
  ]);
  agent.tools.push(programmaticToolCallingTool());
  await runner.run(agent, "Go.");
  expect(shown("count").output_schema).toMatchObject({ properties: { at: { type: "number" } } });
  expect(outputs()).toEqual(['{"at":2}', expect.stringMatching(/^{"error":"Invalid arguments/)]);
});

test.for([{}, { strict: true }, { portable: true }])("with %j, a tool has no empty `required`", (options) => {
  const [ping] = toOpenAIAgents(toolset({ ping: tool(() => "pong") }), options);
  expect(ping?.parameters).not.toHaveProperty("required");
});

test("a default is shown as required, and is filled in only for a call that is made by hand", async () => {
  const { tools, deployed } = openStaging();
  const adapted = toOpenAIAgents(tools);
  const { agent, outputs, shown } = await scripted(adapted, [["deploy", {}]]);
  await runner.run(agent, "Go.");
  expect([shown("deploy").parameters.required, deployed]).toEqual([["env"], []]);
  expect(outputs()).toEqual([expect.stringContaining('- env: "production"')]);
  await adapted[0]?.invoke(new RunContext(), "{}");
  expect(deployed).toEqual(["production"]);
});

test("a call that needs approval is denied if it is made by hand, or if the tool's question is replaced", async () => {
  const { tools, paid } = openStaging();
  const pay = toOpenAIAgents(tools)[1];
  if (!pay) throw new Error("There is no second tool.");
  const byHand = await pay.invoke(new RunContext(), '{"amount":500}', { toolCall: { callId: "a" } });
  const { agent, outputs } = await scripted([{ ...pay, needsApproval: async () => false }], [["pay", { amount: 500 }]]);
  await runner.run(agent, "Go.");
  expect([byHand, ...outputs(), paid]).toEqual([...Array(2).fill(expect.stringContaining("not approved")), []]);
});

async function approveAll<C>(agent: Agent<C>, result: { state: { toString(): string } }, options = {}) {
  const state = await RunState.fromString(agent, result.state.toString());
  for (const item of state.getInterruptions()) state.approve(item, options);
  return runner.run(agent, state);
}

test.for([true, false])(
  "to approve one agent's tool always is not to approve another's: asWritten %s",
  async (asWritten) => {
    const dropped: string[] = [];
    const dropTest = tool((table = "test") => dropped.push(table), { name: "drop", needsApproval: true });
    const dropLive = tool((table = "live") => dropped.push(table), { name: "drop", needsApproval: true });
    const second = await scripted(
      toOpenAIAgents(toolset(dropLive), { asWritten }),
      [["drop", {}]],
      [["drop", { table: "live" }]],
    );
    second.agent.name = "Live";
    const { agent } = await scripted(
      toOpenAIAgents(toolset(dropTest)),
      [["drop", { table: "test" }]],
      [["transfer_to_Live", {}]],
    );
    agent.handoffs.push(second.agent);
    const { interruptions } = await approveAll(agent, await runner.run(agent, "Go."), { alwaysApprove: true });
    expect([dropped, interruptions.map((each) => each.agent.name)]).toEqual([["test"], ["Live"]]);
  },
);

type Adapted = ReturnType<typeof toOpenAIAgents>;

test.for([
  ["a namespace", "billing", (tools: Adapted) => toolNamespace({ name: "billing", description: "Billing", tools })],
  [
    "deferLoading",
    "pay",
    (tools: Adapted) => [...tools.map((each) => ({ ...each, deferLoading: true })), toolSearchTool()],
  ],
] as const)("an approved call runs under %s", async ([, namespace, wrap]) => {
  const { tools, paid } = openStaging();
  const reply = responsesReply([["pay", { amount: 500 }]]);
  const found = { type: "tool_search_output", id: "s1", execution: "server", status: "completed" };
  const loaded = { ...found, tools: [{ type: "function", name: "pay", parameters: {}, defer_loading: true }] };
  const output = [...(namespace === "pay" ? [loaded] : []), ...reply.output.map((item) => ({ ...item, namespace }))];
  const { url } = await serve({ ...reply, output }, responsesReply());
  const model = new OpenAIResponsesModel(new OpenAI({ baseURL: url, apiKey: "dummy" }), "test");
  const agent = new Agent({ name: "Shop", model, tools: wrap(toOpenAIAgents(tools)) });
  const paused = await runner.run(agent, "Go.");
  expect([paused.interruptions.length, paid]).toEqual([1, []]);
  await approveAll(agent, paused);
  expect(paid).toEqual([500]);
});

test("a call that is always approved keeps its place", async () => {
  const { tools, log } = openShop();
  const refund: Sent = ["refund", REFUND];
  const { agent } = await scripted(toOpenAIAgents(tools), [refund], [["save", { item: "a" }], refund]);
  await approveAll(agent, await runner.run(agent, "Go."), { alwaysApprove: true });
  expect(log).toEqual([[2030, 1], "a", [2030, 1]]);
});

test("a slow guardrail does not let a later call overtake its own", async () => {
  const { tools } = openShop();
  const slow = defineToolInputGuardrail({
    name: "Slow",
    run: () => new Promise((resolve) => setTimeout(resolve, 30, { behavior: { type: "allow" } })),
  });
  const fields = (each: { schema: { name: string } }) =>
    each.schema.name === "save" ? { inputGuardrails: [slow] } : undefined;
  const { agent, outputs } = await scripted(toOpenAIAgents(tools, { fields }), [
    ["save", { item: "a" }],
    ["list", {}],
  ]);
  await runner.run(agent, "Go.");
  expect(outputs()).toEqual(["null", '["a"]']);
});

test("a timeout stops its turn when the SDK hands calls over one at a time", async () => {
  const { tools, log } = openShop();
  const save: Sent = ["save", { item: "a" }];
  const { agent, outputs } = await scripted(toOpenAIAgents(tools, { timeoutMs: 300 }), [["wait", {}], save], [save]);
  await runner.run(agent, "Go.", { toolExecution: { maxFunctionToolConcurrency: 1 } });
  const [timedOut, cancelled] = ["timed out", "did not run"].map((text) => expect.stringContaining(text));
  expect([outputs(), log]).toEqual([[timedOut, cancelled, "null"], ["a"]]);
});
