import { setTimeout as sleep } from "node:timers/promises";
import { ToolError, tool, toolset } from "toolsig";
import { beforeEach, expect, it, vi } from "vitest";
import { answerCalls as answerChecked } from "../../runtime/call/answer.js";
import { checkCall } from "../../runtime/tools/check-call.js";

const answerCalls = (tools, calls, settings = {}) =>
  answerChecked(
    calls.map((call) => checkCall(tools, call, settings)),
    settings,
  );

let events: string[] = [];
beforeEach(() => {
  events = [];
});

const step = tool(async (label: string, ms = 0) => {
  events.push(`+${label}`);
  await (ms > 0 && sleep(ms));
  events.push(`-${label}`);
  return label;
});
const fail = tool((deliberate: boolean): void => {
  throw deliberate ? new ToolError("Out of stock.") : new Error("postgres://secret");
});
const tools = toolset(step, fail);
const steps = [30, 0, 0].map((ms, index) => ({ name: "step", arguments: { label: "abc"[index], ms } }));
const summarise = (answers) => answers.map(({ error, text }) => error?.code ?? text);

it.each([
  [undefined, "+a -a +b -b +c -c"],
  [0, "+a -a +b -b +c -c"],
  [2, "+a +b -b +c -c -a"],
  [Infinity, "+a +b +c -b -c -a"],
])("answers in call order with a concurrency of %s", async (concurrency, order) => {
  expect(summarise(await answerCalls(tools, steps, { concurrency }))).toEqual(["a", "b", "c"]);
  expect(events.join(" ")).toBe(order);
});

it("shows a model only the message of a ToolError, and goes on after a failure", async () => {
  const onError = vi.fn();
  const calls = [true, false].map((deliberate) => ({ name: "fail", id: "c", arguments: { deliberate } }));
  const [shown, hidden, last] = await answerCalls(tools, [...calls, steps[1]], { onError });
  expect([shown.error.message, hidden.error.message, hidden.error.cause]).toEqual([
    "Out of stock.",
    "The tool failed.",
    undefined,
  ]);
  expect(last).toMatchObject({ failed: false, text: "b" });
  expect(onError.mock.calls).toEqual([[new Error("postgres://secret"), { name: "fail", id: "c" }]]);
});

it("logs a hidden error by default, and survives an onError that throws", async () => {
  const log = vi.spyOn(console, "error").mockImplementation(() => {});
  const calls = [{ name: "fail", arguments: { deliberate: false } }];
  await answerCalls(tools, calls);
  expect(summarise(await answerCalls(tools, calls, { onError: () => JSON.parse("{") }))).toEqual(["failed"]);
  expect(log).toHaveBeenCalledTimes(2);
  log.mockRestore();
});

it("answers a call that was cut off without running it", async () => {
  const onCall = vi.fn();
  expect(summarise(await answerCalls(tools, [{ ...steps[0], truncated: true }], { onCall }))).toEqual(["truncated"]);
  expect([events, onCall.mock.calls.length]).toEqual([[], 1]);
});

it("undoes a restorer, and words problems as the model saw them", async () => {
  const restorer = {
    restore: ({ shown, ...rest }) => ({ label: shown, ...rest }),
    path: (path) => path.map((key) => (key === "label" ? "shown" : key)),
  };
  const calls = ['{"shown":"x",}', { shwon: "x" }].map((args) => ({ name: "step", arguments: args, restorer }));
  const [good, bad] = await answerCalls(tools, calls);
  expect(good.text).toBe("x");
  expect(bad.error.issues).toMatchObject([
    { path: ["shwon"], expected: 'one of the keys "shown", "ms"', suggestion: "shown" },
    { path: ["shown"] },
  ]);
});

it("starts nothing after a timeout, since that call may still be running", async () => {
  expect(summarise(await answerCalls(tools, steps, { timeoutMs: 1 }))).toEqual(["timeout", "aborted", "aborted"]);
  await vi.waitFor(() => expect(events).toEqual(["+a", "-a"]));
  expect(events).not.toContain("+b");
});

/** @readOnly */
const look = tool((label: string, ms = 0) => step(label, ms));
/** @readOnly */
const peek = tool((label: string, ms = 0) => step(label, ms), { needsApproval: true });

it.each([
  ["look look step look look", undefined, "+0 +1 -1 -0 +2 -2 +3 +4 -4 -3"],
  ["look peek look", undefined, "+0 -0 +1 -1 +2 -2"],
  ["look look", 1, "+0 -0 +1 -1"],
])("runs %s with a concurrency of %s as %s", async (names, concurrency, order) => {
  const calls = names.split(" ").map((name, at) => ({ name, arguments: { label: `${at}`, ms: at % 3 ? 1 : 40 } }));
  await answerCalls(toolset({ look, peek, step }), calls, { concurrency, approve: () => true });
  expect(events.join(" ")).toBe(order);
});
