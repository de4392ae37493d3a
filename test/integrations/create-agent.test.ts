import { setTimeout } from "node:timers/promises";
import { Command, interrupt, MemorySaver } from "@langchain/langgraph";
import { ChatOpenAI } from "@langchain/openai";
import { createAgent, createMiddleware, humanInTheLoopMiddleware } from "langchain";
import { tool, toolset } from "toolsig";
import { askWithInterrupt, toLangChain } from "toolsig/langchain";
import { expect, test } from "vitest";
import { openStaging } from "../frameworks/shop.js";
import { serve } from "../providers/loopback.js";
import { chatReply, type Sent } from "../providers/replies.js";

const GO = { messages: [{ role: "user", content: "Go." }] };
const THREAD = { configurable: { thread_id: "1" } };

async function scripted(settings, ...turns: (Sent[] | object)[]) {
  const { url, requests } = await serve(
    ...turns.map((turn) => (Array.isArray(turn) ? chatReply(turn) : turn)),
    chatReply(),
  );
  const model = new ChatOpenAI({ model: "test", apiKey: "dummy", configuration: { baseURL: url } });
  const agent = createAgent({ model, checkpointer: new MemorySaver(), ...settings });
  return {
    start: () => agent.invoke(GO, THREAD),
    resume: (resume: unknown) => agent.invoke(new Command({ resume }), THREAD),
    shown: () => requests[0].tools[0].function.parameters,
    outputs: () => [...requests.at(-1).messages].flatMap(({ role, content }) => (role === "tool" ? content : [])),
  };
}

function openBank() {
  const log: string[] = [];
  const deposit = tool(
    async (amount: number) => {
      await setTimeout(20);
      log.push(`deposit ${amount}`);
    },
    { needsApproval: (amount) => amount > 100 },
  );
  const read = tool(() => void log.push("read"));
  const confirm = tool(() => void log.push(`confirm ${interrupt("Sure?")}`));
  return { log, tools: toolset({ deposit, read, confirm }) };
}

const deposit = (amount: number): Sent => ["deposit", { amount }];
const READ: Sent = ["read", {}];
const APPROVE = { decisions: [{ type: "approve" }] };
const wrapping = (wrapToolCall) => createMiddleware({ name: "Wrap", wrapToolCall });
const slowDeposits = wrapping(async (request, handler) => {
  if (request.toolCall.name === "deposit") await setTimeout(30);
  return handler(request);
});

test.for([
  ["no middleware", {}],
  ["middleware that delays the first", { middleware: [slowDeposits] }],
  ["all calls in one task", { version: "v1" }],
] as const)("calls run in order, with %s", async ([, settings]) => {
  const { tools, log } = openBank();
  await (await scripted({ tools: toLangChain(tools), ...settings }, [deposit(1), READ])).start();
  expect(log).toEqual(["deposit 1", "read"]);
});

test.for(["v1", "v2"])(
  "nothing runs until every approval is settled, and each has its own answer: %s",
  async (version) => {
    const { tools, log } = openBank();
    const adapted = toLangChain(tools, { approve: askWithInterrupt });
    const agent = await scripted({ tools: adapted, version }, [READ, deposit(200), deposit(300), READ]);
    const first = (await agent.start()).__interrupt__;
    expect(first).toMatchObject([{ value: { arguments: { amount: 200 } } }]);
    const second = (await agent.resume({ key: first[0].value.key, approved: true })).__interrupt__;
    expect([second, log]).toMatchObject([[{ value: { arguments: { amount: 300 } } }], []]);
    await agent.resume({ key: second[0].value.key, approved: false });
    expect(log).toEqual(["read", "deposit 200", "read"]);
  },
);

test.for(["v1", "v2"])("a tool's own interrupt() repeats no earlier call: %s", async (version) => {
  const { tools, log } = openBank();
  const agent = await scripted({ tools: toLangChain(tools), version }, [deposit(1), ["confirm", {}]]);
  await agent.start();
  await agent.resume("yes");
  expect(log).toEqual(["deposit 1", "confirm yes"]);
});

test("a call that a person reviewed keeps its place", async () => {
  const { tools, log } = openBank();
  const middleware = [humanInTheLoopMiddleware({ interruptOn: { deposit: true } })];
  const agent = await scripted({ tools: toLangChain(tools), middleware }, [deposit(1), READ]);
  await agent.start();
  await agent.resume(APPROVE);
  expect(log).toEqual(["deposit 1", "read"]);
});

test("a later call does not overtake one that middleware has paused", async () => {
  const { tools, log } = openBank();
  const middleware = [humanInTheLoopMiddleware({ interruptOn: { deposit: true }, interruptMode: "per_call" })];
  const agent = await scripted({ tools: toLangChain(tools), middleware }, [deposit(1), READ]);
  await agent.start();
  expect(log).toEqual([]);
  await agent.resume({ type: "approve" });
  expect([log, agent.outputs()]).toEqual([["deposit 1"], ["null", expect.stringContaining("still waiting")]]);
});

test("with a `concurrency`, a later call does not wait for one that middleware has paused", async () => {
  const { tools, log } = openBank();
  const middleware = [humanInTheLoopMiddleware({ interruptOn: { deposit: true }, interruptMode: "per_call" })];
  await (await scripted({ tools: toLangChain(tools, { concurrency: 2 }), middleware }, [deposit(1), READ])).start();
  expect(log).toEqual(["read"]);
});

test("a call that middleware has paused runs after the one that ended before the pause", async () => {
  const { tools, log } = openBank();
  const middleware = [humanInTheLoopMiddleware({ interruptOn: { deposit: true }, interruptMode: "per_call" })];
  const agent = await scripted({ tools: toLangChain(tools), middleware }, [READ, deposit(1)]);
  await agent.start();
  await agent.resume({ type: "approve" });
  expect(log).toEqual(["read", "deposit 1"]);
});

test("a call that came twice runs once", async () => {
  const { tools, log } = openBank();
  const reply = chatReply([deposit(1)]);
  const calls = reply.choices[0].message.tool_calls;
  calls.push(...calls);
  await (await scripted({ tools: toLangChain(tools) }, reply)).start();
  expect(log).toEqual(["deposit 1"]);
});

const isProduction = ({ toolCall }) => toolCall.args.env === "production";
const GUARDS = {
  wrapToolCall: wrapping((request, handler) => (isProduction(request) ? interrupt("Sure?") : handler(request))),
  "human-in-the-loop": humanInTheLoopMiddleware({
    interruptOn: { deploy: { allowedDecisions: ["approve"], when: isProduction } },
  }),
};

test.for(Object.entries(GUARDS))("%s is not passed by a repair or a default", async ([, guard]) => {
  const { tools, deployed } = openStaging();
  const envs = [{ env: "Production" }, {}, { env: "staging" }, { env: "production" }];
  const agent = await scripted(
    { tools: toLangChain(tools), middleware: [guard] },
    ...envs.map((args) => [["deploy", args]]),
  );
  expect((await agent.start()).__interrupt__).toHaveLength(1);
  const fix = expect.stringContaining('- env: "production"');
  expect([agent.outputs(), deployed]).toEqual([[fix, fix, "null"], ["staging"]]);
});

const seeing = (seen: unknown[], message) => void seen.push(...(message.tool_calls ?? []).map(({ args }) => args));

test.for([
  ["afterModel", (seen) => ({ afterModel: ({ messages }) => seeing(seen, messages.at(-1)) })],
  [
    "wrapModelCall",
    (seen) => ({
      async wrapModelCall(request, handler) {
        const message = await handler(request);
        seeing(seen, message);
        return message;
      },
    }),
  ],
] as const)("nothing runs that %s has not seen", async ([, hook]) => {
  const { tools, deployed } = openStaging();
  const seen: unknown[] = [];
  const middleware = [createMiddleware({ name: "Review", ...hook(seen) })];
  const turns = [{}, { env: "staging" }].map((args) => [["deploy", args]]);
  await (await scripted({ tools: toLangChain(tools), middleware }, ...turns)).start();
  expect([seen, deployed]).toEqual([[{}, { env: "staging" }], ["staging"]]);
});

test("a default is shown as required, so that writing it costs no retry", async () => {
  const { tools, deployed } = openStaging();
  const agent = await scripted({ tools: toLangChain(tools) }, [["deploy", { env: "production" }]]);
  await agent.start();
  expect([agent.shown().required, deployed]).toEqual([["env"], ["production"]]);
});

test("with `asWritten: false`, a default or a repair costs no retry", async () => {
  const { tools, deployed } = openStaging();
  const calls = [{}, { env: "Staging" }].map((args) => ["deploy", args]);
  await (await scripted({ tools: toLangChain(tools, { asWritten: false }) }, calls)).start();
  expect(deployed).toEqual(["production", "staging"]);
});
