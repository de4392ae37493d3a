import { AIMessage, AIMessageChunk } from "@langchain/core/messages";
import { tool as langChainTool } from "@langchain/core/tools";
import { Command, interrupt, MemorySaver, MessagesAnnotation, StateGraph } from "@langchain/langgraph";
import { ToolNode, toolsCondition } from "@langchain/langgraph/prebuilt";
import { ChatOpenAI } from "@langchain/openai";
import { type PendingCall, ToolError, type Toolset, tool, toolset } from "toolsig";
import { askWithInterrupt, toLangChain } from "toolsig/langchain";
import { expect, test, vi } from "vitest";
import { Stream, serve } from "../providers/loopback.js";
import { chatReply, type Sent } from "../providers/replies.js";
import { BAD_CALL, COMPLAINT, GOOD_CALL, PNG_BASE64, RESULT } from "../providers/weather.js";
import { openShop, openStaging, REFUND, SECRET } from "./shop.js";

for (const prefix of ["LANGSMITH", "LANGCHAIN"]) {
  for (const suffix of ["TRACING", "TRACING_V2"]) vi.stubEnv(`${prefix}_${suffix}`, undefined);
}

const GO = { messages: [{ role: "user", content: "Go." }] };
const THREAD = { configurable: { thread_id: "1" } };

async function scripted(tools: ReturnType<typeof toLangChain>, ...turns: Sent[][]) {
  const { url, requests } = await serve(...turns.map((calls) => chatReply(calls)), chatReply());
  const model = new ChatOpenAI({ model: "test", apiKey: "dummy", configuration: { baseURL: url } }).bindTools(tools);
  const graph = new StateGraph(MessagesAnnotation)
    .addNode("model", async ({ messages }) => ({ messages: [await model.invoke(messages)] }))
    .addNode("tools", new ToolNode(tools))
    .addEdge("__start__", "model")
    .addConditionalEdges("model", toolsCondition)
    .addEdge("tools", "model")
    .compile({ checkpointer: new MemorySaver() });
  const outputs = () => [...requests.at(-1).messages].flatMap(({ role, content }) => (role === "tool" ? content : []));
  return { graph, outputs, requests };
}

type Graph = Awaited<ReturnType<typeof scripted>>["graph"] | ReturnType<typeof nodeGraph>;

const questionIn = async (graph: Graph) => (await graph.getState(THREAD)).tasks[0]?.interrupts[0]?.value;

async function answer(graph: Graph, approved: boolean) {
  return graph.invoke(new Command({ resume: { key: (await questionIn(graph)).key, approved } }), THREAD);
}

function only(name: string, options = {}) {
  const found = toLangChain(openShop().tools, options).find((each) => each.name === name);
  if (!found) throw new Error(`No tool is called ${name}.`);
  return found;
}

test("a bad call, our message, the corrected call, the result", async () => {
  const { tools } = openShop();
  const before = JSON.stringify(tools.schemas);
  const { graph, outputs, requests } = await scripted(toLangChain(tools), [BAD_CALL], [GOOD_CALL]);
  const { messages } = await graph.invoke(GO, THREAD);
  const own = Object(tools.openai[0]).function;
  const required = Object.keys(own.parameters.properties);
  expect(requests[0].tools[0].function).toEqual({ ...own, parameters: { ...own.parameters, required } });
  expect(outputs()).toEqual([`Error: ${COMPLAINT}`, JSON.stringify(RESULT)]);
  expect([messages[2], messages[4]]).toMatchObject([{ status: "error" }, { status: "success" }]);
  expect(JSON.stringify(tools.schemas)).toBe(before);
});

test("an exception's text goes to onError, and not to the model", async () => {
  const onError = vi.fn();
  const { graph, outputs } = await scripted(toLangChain(openShop().tools, { onError }), [["crash", {}]]);
  await graph.invoke(GO, THREAD);
  expect(outputs()).toEqual(["Error: The tool failed."]);
  expect(onError.mock.calls[0]?.[0].message).toBe(SECRET);
});

test("a private field stays out of a result", async () => {
  expect(await only("customer").invoke({})).toBe('{"name":"Ann"}');
});

test("plain arguments give text, or throw", async () => {
  expect(await only("forecast").invoke({ city: "Oslo", days: "2" })).toBe(JSON.stringify(RESULT));
  await expect(only("forecast").invoke({})).rejects.toMatchObject({ code: "invalid_arguments" });
  await expect(only("refund").invoke(REFUND)).rejects.toMatchObject({ code: "denied" });
});

test("LangChain's callbacks hear of the call", async () => {
  const handleToolEnd = vi.fn();
  await only("list").invoke({}, { callbacks: [{ handleToolEnd, awaitHandlers: true } as object] });
  await vi.waitFor(() => expect(handleToolEnd.mock.calls[0]?.[0]).toBe("[]"));
});

test("a turn's calls run in order, with the graph's context", async () => {
  const calls: Sent[] = [
    ["save", { item: "a" }],
    ["list", {}],
    ["whoami", {}],
  ];
  const { graph, outputs } = await scripted(toLangChain(openShop().tools), calls);
  await graph.invoke(GO, { ...THREAD, context: { user: "ann" } });
  expect(outputs()).toEqual(["null", '["a"]', "ann"]);
});

test("a streamed call that was cut off does not run, though LangChain completes it", async () => {
  const call = { index: 0, id: "a", type: "function", function: { name: "save", arguments: '{"item":"half a wo' } };
  const delta = { role: "assistant", tool_calls: [call] };
  const { url } = await serve(new Stream([{ choices: [{ index: 0, delta, finish_reason: "length" }] }]));
  const model = new ChatOpenAI({ model: "test", apiKey: "dummy", configuration: { baseURL: url } });
  const messages = [];
  for await (const chunk of await model.stream("Go.")) messages.push(chunk);
  expect(messages[0]?.tool_calls).toMatchObject([{ args: { item: "half a wo" } }]);

  const { tools, log } = openShop();
  const answers = await new ToolNode(toLangChain(tools)).invoke({ messages });
  expect([answers.messages[0].content, log]).toEqual([expect.stringContaining("cut off"), []]);
});

test("context can be a function of the config", async () => {
  const [whoami] = toLangChain(openShop().tools, {
    context: (config) => ({ user: config.configurable?.login }),
  }).filter(({ name }) => name === "whoami");
  expect(await whoami?.invoke({}, { configurable: { login: "bob" } })).toBe("bob");
});

test("an abort reaches the running tool", async () => {
  const { tools, waiting } = openShop();
  const controller = new AbortController();
  const { graph } = await scripted(toLangChain(tools), [["wait", {}]]);
  const running = graph.invoke(GO, { ...THREAD, signal: controller.signal });
  const signal = await waiting;
  controller.abort();
  await expect(running).rejects.toThrow();
  expect(signal.aborted).toBe(true);
});

test.for([true, false])("approval through interrupt() holds up the turn, and resumes with %s", async (approved) => {
  const { tools, log } = openShop();
  const onError = vi.fn();
  const adapted = toLangChain(tools, { approve: askWithInterrupt, onError });
  const { graph } = await scripted(adapted, [
    ["refund", REFUND],
    ["save", { item: "a" }],
  ]);
  expect(await graph.invoke(GO, THREAD)).toMatchObject({ __interrupt__: [{ value: { arguments: REFUND } }] });
  await answer(graph, approved);
  expect(log).toEqual(approved ? [[2030, 1], "a"] : ["a"]);
  expect(onError).not.toHaveBeenCalled();
});

test("an image is a content block", async () => {
  expect(await only("snap").invoke({ type: "tool_call", id: "a", name: "snap", args: {} })).toMatchObject({
    content: [{ type: "image_url", image_url: { url: `data:image/png;base64,${PNG_BASE64}` } }],
  });
});

const stateOf = (...calls: [name: string, args: Record<string, unknown>][]) => ({
  messages: [
    new AIMessage({ content: "", tool_calls: calls.map(([name, args], id) => ({ id: `${id}`, name, args })) }),
  ],
});

test("resuming from interrupt() runs no call twice, and each answer goes to its own call", async () => {
  const { tools, log } = openShop();
  const refunds = ["2030", "2031", "2032"].map(
    (year): Sent => ["refund", { ...REFUND, due: `${year}-06-01T00:00:00Z` }],
  );
  const adapted = toLangChain(tools, { approve: askWithInterrupt });
  const { graph } = await scripted(adapted, [["save", { item: "a" }], ...refunds]);
  await graph.invoke(GO, THREAD);
  for (const approved of [true, false, true]) {
    expect(log).toEqual([]);
    await answer(graph, approved);
  }
  expect(log).toEqual(["a", [2030, 1], [2032, 1]]);
});

test("an approver that throws fails only its own call, and is asked anew when a state is used again", async () => {
  const { tools, log } = openShop();
  const approve = vi.fn().mockRejectedValueOnce(new Error(SECRET)).mockResolvedValue(true);
  const node = new ToolNode(toLangChain(tools, { approve, onError() {} }));
  const state = stateOf(["refund", REFUND], ["list", {}]);
  expect((await node.invoke(state)).messages).toMatchObject([
    { content: "Error: The tool failed." },
    { content: "[]" },
  ]);
  await node.invoke(state);
  expect([log, approve.mock.calls.length]).toEqual([[[2030, 1]], 2]);
});

test("a call that an earlier one takes over the limit does not run unasked", async () => {
  let spent = 0;
  const pay = tool((amount: number) => (spent += amount), {
    needsApproval: (amount) => spent + amount > 100,
  });
  const node = new ToolNode(toLangChain(toolset(pay), { approve: () => true }));
  const { messages } = await node.invoke(stateOf(["pay", { amount: 60 }], ["pay", { amount: 60 }]));
  expect(messages).toMatchObject([{ content: "60" }, { content: expect.stringContaining("not approved") }]);
});

test("a slow callback does not let a later call overtake its own", async () => {
  const handleToolStart = vi.fn().mockReturnValueOnce(new Promise((resolve) => setTimeout(resolve, 30)));
  const callbacks = [{ handleToolStart, awaitHandlers: true } as object];
  const node = new ToolNode(toLangChain(openShop().tools));
  const { messages } = await node.invoke(stateOf(["save", { item: "a" }], ["list", {}]), { callbacks });
  expect(messages[1].content).toBe('["a"]');
});

test.for([
  [['{"item":"half a wo'], "cut off"],
  [['{"item":"a","item":"b"}'], "two values"],
  [['{"item":', '"a"}'], "null"],
] as const)("the chunks %j with no stop reason give %s", async ([pieces, expected]) => {
  const tool_call_chunks = pieces.map((args, at) => ({ index: 0, args, ...(at === 0 && { id: "a", name: "save" }) }));
  const messages = [new AIMessageChunk({ content: "", tool_call_chunks })];
  const answers = await new ToolNode(toLangChain(openShop().tools)).invoke({ messages });
  expect(answers.messages[0].content).toContain(expected);
});

test("a key with two values is refused, though LangChain keeps the last", async () => {
  const { graph, outputs } = await scripted(toLangChain(openShop().tools), [["save", '{"item":"a","item":"b"}']]);
  await graph.invoke(GO, THREAD);
  expect(outputs()).toEqual([expect.stringContaining("two values")]);
});

test("callbacks see the call that runs, and a refused one reaches only onCall", async () => {
  const handleToolStart = vi.fn();
  const onCall = vi.fn();
  const node = new ToolNode(toLangChain(openStaging().tools, { onCall }));
  const state = stateOf(["deploy", { env: "Staging" }], ["deploy", {}], ["deploy", { env: 1 }]);
  await node.invoke(state, { callbacks: [{ handleToolStart, awaitHandlers: true } as object] });
  const inputs = handleToolStart.mock.calls.map(([, input]) => (typeof input === "string" ? JSON.parse(input) : input));
  expect(inputs).toEqual([{ env: "staging" }, { env: "production" }]);
  expect(onCall.mock.calls.map(([{ repairs, outcome }]) => [repairs.length, outcome.ok])).toEqual([
    [1, true],
    [0, true],
    [0, false],
  ]);
});

test.for([
  { stop_reason: "server_timeout" },
  { messageStop: { stopReason: "max_tokens" } },
  { finishReason: "OTHER" },
  { finishReason: "LANGUAGE" },
  { finishReason: "MODEL_ARMOR" },
])("no call runs after the ending %j", async (ending) => {
  const { tools, log } = openShop();
  const state = stateOf(["save", { item: "a" }]);
  Object.assign(state.messages[0]?.response_metadata ?? {}, ending);
  const { messages } = await new ToolNode(toLangChain(tools)).invoke(state);
  expect([messages[0].status, log]).toEqual(["error", []]);
});

test("a call that came twice runs once", async () => {
  const { tools, log } = openShop();
  const call = { id: "a", name: "save", args: { item: "a" } };
  const messages = [new AIMessage({ content: "", tool_calls: [call, { ...call }, { ...call, id: "b" }] })];
  await new ToolNode(toLangChain(tools)).invoke({ messages });
  expect(log).toEqual(["a", "a"]);
});

test("with `asWritten`, a call that needs a default is refused outside an agent too", async () => {
  const { tools, deployed } = openStaging();
  const [deploy] = toLangChain(tools, { asWritten: true });
  const message = await deploy?.invoke({ type: "tool_call", id: "a", name: "deploy", args: {} });
  expect([message.content, deployed]).toEqual([expect.stringContaining('- env: "production"'), []]);
});

test("with `asWritten: false`, a default is shown as optional", () => {
  const shown = (options: object) => Object(toLangChain(openStaging().tools, options)[0]).schema.required;
  expect([shown({}), shown({ asWritten: false })]).toEqual([["env"], undefined]);
});

test("a default is shown as required at every depth, unless it is recursive", () => {
  interface Folder {
    /** @default "new" */
    name?: string;
    /** @default [] */
    children?: Folder[];
  }
  const create = tool((folder: Folder, depth = 1) => [folder, depth]);
  const { schema } = Object(toLangChain(toolset({ create }))[0]);
  expect([schema.required, schema.$defs.Folder.required]).toEqual([["folder", "depth"], ["name"]]);
});

/** A graph of one `ToolNode`. Another made with the same `checkpointer` stands for the same one after a deploy. */
const nodeGraph = (tools: ConstructorParameters<typeof ToolNode>[0], checkpointer = new MemorySaver()) =>
  new StateGraph(MessagesAnnotation)
    .addNode("tools", new ToolNode(tools))
    .addEdge("__start__", "tools")
    .compile({ checkpointer });

const asking = <C>(tools: Toolset<C>, options = {}) => toLangChain(tools, { approve: askWithInterrupt, ...options });

test("a call whose `check` fails on resuming does not pass its approval on to the next", async () => {
  const ran: string[] = [];
  let isLocked = false;
  const drop = tool((table: string) => ran.push(table), {
    needsApproval: true,
    check(table) {
      if (isLocked && table === "a") throw new ToolError("Locked.");
    },
  });
  const graph = nodeGraph(asking(toolset({ drop })));
  await graph.invoke(stateOf(["drop", { table: "a" }], ["drop", { table: "b" }]), THREAD);
  isLocked = true;
  await answer(graph, true);
  expect([ran, (await questionIn(graph)).arguments]).toEqual([[], { table: "b" }]);
  await answer(graph, true);
  expect(ran).toEqual(["b"]);
});

test("a default that changes during the pause is asked about again", async () => {
  const paid: number[] = [];
  const before = toolset({ pay: tool((cents = 500) => paid.push(cents), { needsApproval: true }) });
  const after = toolset({ pay: tool((cents = 9000) => paid.push(cents), { needsApproval: true }) });
  const checkpointer = new MemorySaver();
  await nodeGraph(asking(before), checkpointer).invoke(stateOf(["pay", {}]), THREAD);
  const graph = nodeGraph(asking(after), checkpointer);
  await answer(graph, true);
  expect([paid, (await questionIn(graph)).arguments]).toEqual([[], { cents: 9000 }]);
});

test.for([true, { approved: true }, { key: "other", approved: true }, "yes"])(
  "the answer %j asks again",
  async (resume) => {
    const { tools, log } = openShop();
    const graph = nodeGraph(asking(tools));
    await graph.invoke(stateOf(["refund", REFUND]), THREAD);
    const question = await questionIn(graph);
    await graph.invoke(new Command({ resume }), THREAD);
    expect([log, await questionIn(graph)]).toEqual([[], question]);
    await answer(graph, true);
    expect(log).toHaveLength(1);
  },
);

const confirm = langChainTool(() => JSON.stringify(interrupt("Sure?")), { name: "confirm", schema: {} });

test("the answer to another tool's interrupt() is not taken for ours", async () => {
  const { tools, log } = openShop();
  const graph = nodeGraph([confirm, ...asking(tools)]);
  await graph.invoke(stateOf(["confirm", {}], ["refund", REFUND]), THREAD);
  expect(await questionIn(graph)).toBe("Sure?");
  await graph.invoke(new Command({ resume: { approved: true } }), THREAD);
  expect([log, (await questionIn(graph)).name]).toEqual([[], "refund"]);
  await answer(graph, true);
  expect(log).toHaveLength(1);
});

test("a pause by another tool, or by a function, runs no call twice", async () => {
  const { tools, log } = openShop();
  const ask = tool(() => `${interrupt("Really?")}`);
  const graph = nodeGraph([confirm, ...toLangChain(toolset(tools, { ask }))]);
  await graph.invoke(stateOf(["save", { item: "a" }], ["confirm", {}], ["ask", {}]), THREAD);
  await graph.invoke(new Command({ resume: "yes" }), THREAD);
  const { messages } = await graph.invoke(new Command({ resume: "yes" }), THREAD);
  expect([log, messages.slice(1).map(({ content }) => content)]).toEqual([["a"], ["null", '"yes"', "yes"]]);
});

test.for([1, 2])("an approver that calls interrupt() itself throws, and names the fix: %d calls", async (count) => {
  const { tools, log } = openShop();
  const onError = vi.fn();
  const adapted = toLangChain(tools, { approve: (call) => interrupt(call).approved, onError });
  const state = await nodeGraph(adapted).invoke(stateOf(...Array(count).fill(["refund", REFUND])), THREAD);
  expect([log, "__interrupt__" in state]).toEqual([[], false]);
  expect(onError.mock.calls[0]?.[0].message).toContain("approve: askWithInterrupt");
  expect(state.messages[1]?.content).toContain("approve: askWithInterrupt");
});

test("an approver can decide some calls itself, and ask about the others", async () => {
  const { tools, paid } = openStaging();
  const approve = async (call: PendingCall) => {
    const noted = { ...call, note: "Large" };
    return Number(call.arguments.amount) < 1000 || askWithInterrupt(noted);
  };
  const graph = nodeGraph(toLangChain(tools, { approve }));
  await graph.invoke(stateOf(["pay", {}], ["pay", { amount: 5000 }]), THREAD);
  expect(await questionIn(graph)).toMatchObject({ arguments: { amount: 5000 }, note: "Large" });
  await answer(graph, true);
  expect(paid).toEqual([500, 5000]);
});
