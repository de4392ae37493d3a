import { setMaxWorkers } from "run";
import { forOllama, fromSchema, ToolError, tool, toolset } from "toolsig";
import { codeMode } from "toolsig/code";
import { searchable } from "toolsig/search";
import { expect, onTestFinished, test, vi } from "vitest";
import { connectTo, NEW, serving } from "../frameworks/mcp-support.js";
import { ask, openShop } from "./shop.js";

const running = (code: string, options?, settings?) => {
  const { tools, log } = openShop();
  return ask(codeMode(tools, options), "run_code", { code }, settings).then((text) => ({ text, log }));
};

test("a program calls tools with the context, and sees only what their types declare", async () => {
  const onCall = vi.fn();
  const { text } = await running(
    "const rows = await tools.listOrders({ limit: 2 }); return [rows.length, rows[1]];",
    {},
    { onCall },
  );
  expect(JSON.parse(text)).toEqual([2, { id: "ann1", status: "open", placedAt: "1970-01-01T00:00:00.000Z" }]);
  expect(onCall.mock.calls.map(([{ name, id }]) => `${name} ${id}`)).toEqual(["listOrders c1.1", "run_code c1"]);
});

test("the declarations are in the description, or behind a search for a large or searchable set", async () => {
  const { tools } = openShop();
  expect(codeMode(tools).schemas).toMatchObject([
    { name: "run_code", description: expect.stringContaining("Promise<Order[]>") },
  ]);
  const many = Array.from({ length: 60 }, (_, index) => fromSchema({ name: `filler${index}` }, () => 0));
  for (const large of [codeMode(toolset(tools, many)), codeMode(searchable(tools))]) {
    expect(large.schemas.map(({ name }) => name)).toEqual(["search_tools", "run_code"]);
    expect(large.schemas[1].description).not.toContain("listOrders");
    expect(await ask(large, "search_tools", { query: "list orders" })).toContain("Promise<Order[]>");
    expect(await ask(large, "run_code", { code: "return (await tools.listOrders()).length" })).toBe("2");
  }
});

test.for([
  ["tools.listOrders({ limit: 99 })", "invalid_arguments", "limit: expected an integer (<= 50)"],
  ["tools.refund({ orderId: 'o1' })", "denied", "not approved"],
  ["tools.getOrdr({})", "unknown_tool", 'Did you mean "getOrder"?'],
  ["tools.notify({ text: 'crash' })", "failed", "The tool failed."],
])("a program can catch the refusal of %s", async ([call, code, message]) => {
  const { text, log } = await running(`try { await ${call} } catch (error) { return [error.code, error.message] }`);
  expect([JSON.parse(text), log]).toEqual([[code, expect.stringContaining(message)], []]);
});

test("each call is approved on its own, and calls run in order", async () => {
  const code = `await Promise.allSettled([tools.notify({ text: "slow" }), ...[1, 900].map((cents) => tools.refund({ orderId: "o1", cents }))])`;
  const { log } = await running(code, {}, { approve: (call) => call.arguments.cents < 100 });
  expect(log).toEqual(["notify slow", "refund o1 1"]);
});

test("a failure says where it was, and which calls had run", async () => {
  const { text } = await running(
    'await tools.notify({ text: "hi" });\nawait tools.getOrder({}).catch(() => {});\nconsole.log("so far", { n: 1 });\nnull.x',
  );
  expect(text).toMatch(
    /^Error: The program failed: TypeError.* at line 4\nso far \{"n":1\}\n.*\n- notify\(\{"text":"hi"\}\) ran$/,
  );
  expect((await running("return (")).text).toMatch(/The program failed: [\s\S]*No call ran/);
});

test.for([
  ["time", "for (;;) {}", { timeoutMs: 300 }, /timed out after 300 ms/],
  ["memory", "const all = []; for (;;) all.push(new Array(1e6).fill(0));", { memoryBytes: 2 ** 24 }, /memory/],
  ["calls", "for (;;) await tools.getOrder({ id: 'o' })", { calls: 3 }, /at most 3 calls/],
  ["output", "return 'x'.repeat(500)", { outputLength: 10 }, /^x{10}\n\[Cut off: 490 more/],
] as const)("a program's %s is bounded", async ([, code, limits, expected]) => {
  expect((await running(code, limits)).text).toMatch(expected);
});

const NOTIFY = 'await tools.notify({ text: "hi" })';

test.for([
  `async () => { return ${NOTIFY} }`,
  `(async function () { return ${NOTIFY} });`,
  `async function main() { return ${NOTIFY} } // main`,
  `const main = async () => ${NOTIFY}`,
  `async function main() { return ${NOTIFY} }\nmain();`,
  `main().catch(console.error)\nasync function main() { return ${NOTIFY} }`,
  `let n\nasync function send() { n = ${NOTIFY} }\nsend()\nreturn n`,
  `(async () => ${NOTIFY})();`,
  `\`\`\`js\r\nreturn ${NOTIFY}\r\n\`\`\`\n`,
  `const n = ${NOTIFY}\nn * 2 - 1 // the count`,
  'tools.notify({ text: "hi" })',
  `async function unused() { ${NOTIFY} }\nreturn ${NOTIFY}`,
])("a program runs once and gives its value, written as %j", async (code) => {
  expect(await running(code)).toEqual({ text: "1", log: ["notify hi"] });
});

test.for([
  [`async function send() { ${NOTIFY} }`, "never calls it"],
  [`async function main(text: string): Promise<void> { ${NOTIFY} }`, "never calls it"],
  [`async function main() { ${NOTIFY} }\nconsole.log("Done")`, "never calls it"],
  [`return async () => { ${NOTIFY} }`, "did not call it"],
  ["tools.notify", "did not call it"],
  [`class Job { async run() { ${NOTIFY} } }`, "called no tool and returned nothing"],
  [`${NOTIFY}; new Date().toLocaleDateString("en-GB", { timeZone: "Asia/Tokyo" })`, "no locales"],
  ['return [1].map((n) => n?.toLocaleString("de"))', "no locales"],
  ['return "a".localeCompare("b", undefined, { numeric: true })', "no locales"],
  ["return new Intl.NumberFormat().format(1)", "no locales"],
])("the model is told why %j did not run", async ([code, reason]) => {
  expect(await running(code)).toEqual({ text: expect.stringMatching(`${reason}.*\nNo call ran`), log: [] });
});

test("a script's own failure, and a call that it leaves running, are told", async () => {
  expect((await running("```js\nasync function main() {\n  await 0; null.x\n}\nmain()\nreturn 1\n```")).text).toContain(
    "at line 3",
  );
  expect((await running('["slow"].forEach((text) => tools.notify({ text }))')).text).toContain("Await every call");
  expect((await running('return ["b", "a"].sort((a, b) => a.localeCompare(b))')).text).toBe('["a","b"]');
});

test("programs wait for a worker, for up to half of their time", async () => {
  setMaxWorkers(2);
  onTestFinished(() => setMaxWorkers());
  const all = await Promise.all(Array.from({ length: 8 }, () => running(`return ${NOTIFY}`)));
  expect(all).toEqual(Array(8).fill({ text: "1", log: ["notify hi"] }));

  setMaxWorkers(1);
  const [controller, onError] = [new AbortController(), vi.fn()];
  const approve = vi.fn(() => new Promise(() => {}));
  const holding = running('await tools.refund({ orderId: "o1" })', {}, { approve, signal: controller.signal });
  await vi.waitFor(() => expect(approve).toHaveBeenCalled(), 10_000);
  expect((await running(NOTIFY, { timeoutMs: 1000 }, { onError })).text).toContain("No call ran");
  expect(onError.mock.calls).toMatchObject([[{ message: expect.stringContaining("came free within 500 ms") }, {}]]);
  controller.abort();
  await holding;
});

test("a program with more approvals than an MCP client has rounds is told which calls ran", async () => {
  const { tools, log } = openShop();
  const elicit = () => ({ action: "accept", content: { approve: true } }) as const;
  const { call } = await connectTo(serving(codeMode(tools), { context: {} }), { revision: NEW, elicit });
  const { content } = await call("run_code", {
    code: "for (let n = 1; n <= 12; n++) await tools.refund({ orderId: 'o' + n })",
  });
  expect(log).toHaveLength(10);
  expect(content).toMatchObject([{ text: expect.stringMatching(/at most 10 questions.*"o10"\}\) ran$/s) }]);
});

test("a program has nothing of the host's", async () => {
  const { text } = await running("return [typeof process, typeof require, typeof fetch]");
  expect(JSON.parse(text)).toEqual(Array(3).fill("undefined"));
});

test("no call starts once the caller has aborted", async () => {
  const controller = new AbortController();
  const settings = { signal: controller.signal, onCall: () => controller.abort() };
  const { text, log } = await running(
    'for (const text of "abc") await tools.notify({ text }).catch(() => {})',
    {},
    settings,
  );
  await new Promise((resolve) => setTimeout(resolve, 50));
  expect([text, log]).toEqual([expect.stringContaining("cancelled"), ["notify a"]]);
});

test("middleware and filters reach the calls of a program", async () => {
  const { tools, log } = openShop();
  const forbid = (call, next) => (call.name === "notify" ? Promise.reject(new ToolError("Forbidden.")) : next());
  const code = 'await tools.notify({ text: "hi" })';
  for (const guarded of [codeMode(tools).use(forbid), toolset(codeMode(tools)).use(forbid)]) {
    expect(await ask(guarded, "run_code", { code })).toContain("Forbidden.");
  }
  expect(
    await ask(
      codeMode(tools).filter(({ hints }) => hints.readOnly),
      "run_code",
      { code },
    ),
  ).toContain("Unknown tool");
  expect(log).toEqual([]);
});

test("the executor can be replaced, and its own errors stay hidden", async () => {
  const executor = async ({ code, tools }) =>
    code === "crash" ? JSON.parse("secret") : (await tools.getOrder({ id: code })).id;
  expect((await running("o7", { executor })).text).toBe("o7");
  expect((await running("crash", { executor })).text).not.toContain("secret");
});

test.for([
  ["{ orderId: 'o1', cents: {}.totl * 0.1 }", "cents is NaN"],
  ["{ orderId: 'o1', cents: 1 / 0 }", "cents is Infinity"],
  ["{ orderId: 'o1', cents: new Date('last week') }", "cents is Invalid Date"],
  ["{ orderId: 'o1', cents: (row) => row.cents }", "cents is a Function"],
  ["{ orderId: 'o1', cents: Promise.resolve(5) }", "cents is a Promise"],
  ["{ orderId: 'o1', cents: [undefined] }", "0 is undefined"],
  ["Promise.resolve({})", "the argument is a Promise"],
  ["{ orderId: 'o1' }, { cents: 5 }", "one object of arguments"],
  ["undefined", "one object of arguments"],
])("arguments that JSON would lose are refused: %s", async ([args, reason]) => {
  const { text, log } = await running(`await tools.refund(${args})`, {}, { approve: () => true });
  expect([text, log]).toEqual([expect.stringContaining(reason), []]);
});

test.for([
  [
    'tools.refund({ orderId: "o1" }); await tools.notify({ text: "hi" });',
    "refund was not awaited, and failed: The call was not approved",
  ],
  ["tools.refund({ cents: NaN });", "refund was not awaited, and failed: The call did not run: cents is NaN"],
])("the model is told of a failure that the program never awaits: %s", async ([code, reason]) => {
  expect((await running(`${code} return "done"`)).text).toContain(`The program failed: ${reason}`);
});

test.for(["{ orderId: 'o1', cents: order.cents }", "{ orderId: 'id ' + order }"])(
  "a result that was not awaited never becomes an argument: %s",
  async (args) => {
    const code = `const order = tools.getOrder({ id: "o1" }); await tools.refund(${args})`;
    const { text, log } = await running(code, {}, { approve: () => true });
    expect([text, log]).toEqual([expect.stringContaining("used without await"), []]);
  },
);

test("a promise in a program's output is named, and not sent as an empty object", async () => {
  expect((await running("return [1].map(async (each) => each)")).text).toBe('["[a promise that was not awaited]"]');
});

test("nor is an iterator, or an object that is thrown", async () => {
  expect((await running("return [new Map([[1, 2]]).entries(), new Uint8Array([3])]")).text).toBe("[[[1,2]],[3]]");
  expect((await running("console.table([1]); throw { why: 'late' }")).text).toContain('{"why":"late"}\n[1]');
});

test("a failure that is awaited late, or caught with catch(), is the program's own affair", async () => {
  const code = `const late = tools.getOrder({}); tools.getOrder({}).catch(() => {});
await tools.notify({ text: "hi" }); try { await late } catch {} return "done"`;
  expect((await running(code)).text).toBe("done");
});

test("a failure beside pending calls gives its own error", async () => {
  const { text } = await running('await Promise.all([tools.getOrder({}), tools.notify({ text: "slow" })])');
  expect(text).toContain("id: expected a string");
});

test("a call that times out in a program stops the rest of the response, even if it is caught", async () => {
  const slow = tool(() => new Promise<void>(() => {}), { timeoutMs: 10 });
  const read = vi.fn(() => 1);
  const tools = codeMode(toolset(slow, fromSchema({ name: "read" }, read)));
  const tool_calls = ["await tools.slow().catch(() => {}); return 7", "return tools.read()"].map((code) => ({
    function: { name: "run_code", arguments: { code } },
  }));
  const told = await forOllama(tools).run({ message: { tool_calls } });
  expect(told.map(({ content }) => content)).toEqual([
    expect.stringMatching(/returned 7[\s\S]*slow\(\{\}\) was still running/),
    expect.stringContaining("did not run"),
  ]);
  expect(read).not.toHaveBeenCalled();
});

test("middleware around a nested or prefixed set wraps each call once, and not the program", async () => {
  const seen: string[] = [];
  const tools = codeMode(openShop().tools)
    .prefix("x_")
    .use(({ name }, next) => seen.push(name) && next());
  await ask(tools, "x_run_code", { code: "await tools.listOrders()" });
  expect(seen).toEqual(["listOrders"]);
});

test("pick reaches the tools behind a search or a program", async () => {
  const { tools } = openShop();
  const hi = { text: "hi" };
  expect(await ask(searchable(tools).pick("getOrder"), "call_tool", { name: "notify", arguments: hi })).toContain(
    "Unknown tool",
  );
  expect(await ask(codeMode(tools).pick("getOrder"), "run_code", { code: "await tools.notify({})" })).toContain(
    "Unknown tool",
  );
});
