import { AsyncLocalStorage } from "node:async_hooks";
import { setTimeout } from "node:timers/promises";
import { type AnyToolset, adapt, type Context, content, image, tool, toolset } from "toolsig";
import { searchable } from "toolsig/search";
import { expect, test, vi } from "vitest";
import { COMPLAINT, PNG, PNG_BASE64, RESULT } from "../providers/weather.js";
import { openShop, openStaging, REFUND, SECRET } from "./shop.js";

const byName = (tools: AnyToolset, options = {}) =>
  Object.fromEntries(adapt(tools, options).map((each) => [each.name, each]));

test("an item describes its tool, in copies that a framework may change", () => {
  const { tools } = openShop();
  const { forecast, refund, list } = byName(tools, { fields: ({ hints }) => ({ isSafe: !!hints.readOnly }) });
  const { description, parameters } = tools.get("forecast").schema;
  expect(forecast).toMatchObject({ description, jsonSchema: parameters, returns: tools.get("forecast").returns });
  expect(forecast.jsonSchema).not.toBe(parameters);
  expect([refund, list]).toMatchObject([
    { hints: { destructive: true }, mayNeedApproval: true, isSafe: false },
    { description: "", mayNeedApproval: false, isSafe: true },
  ]);
});

test("a result is cut to its type in every form, and a failure is an answer too", async () => {
  const onError = vi.fn();
  const { customer, crash, forecast } = byName(openShop().tools, { onError });
  const text = '{"name":"Ann"}';
  expect(await customer.run("{}")).toEqual({
    text,
    value: { name: "Ann" },
    parts: [{ type: "text", text }],
    isError: false,
  });
  expect(await crash.run({})).toMatchObject({ text: "Error: The tool failed.", value: undefined, isError: true });
  expect(await forecast.run({ city: "Oslo", days: "soon" })).toMatchObject({
    text: `Error: ${COMPLAINT}`,
    isError: true,
  });
  expect(onError.mock.calls.map(([{ message }]) => message)).toEqual([SECRET]);
});

test("the value is what toModel gives, and parts hold pictures", async () => {
  const toModel = vi.fn(({ at }: { at: Date }): { year: number } => ({ year: at.getUTCFullYear() }));
  const book = tool(() => ({ at: new Date(0), card: "4242" }), { toModel: (value) => toModel(value) });
  const chart = tool(() => content("Sales", image(PNG)));
  const adapted = byName(toolset({ book, chart }));
  expect([await adapted.book.run({}), toModel.mock.calls.length]).toMatchObject([
    { text: '{"year":1970}', value: { year: 1970 } },
    1,
  ]);
  expect((await adapted.chart.run({})).parts).toMatchObject([{ text: "Sales" }, { type: "image", data: PNG_BASE64 }]);
});

test.for([false, true])("what `input` gives can be run, with strict %s", async (strict) => {
  const { forecast, search } = byName(openShop().tools, { strict });
  const through = (each, args) => each.run(each.input["~standard"].validate(args).value);
  expect((await through(forecast, { city: "Oslo", days: "2" })).value).toEqual(RESULT);
  const filter = strict ? [{ key: "a", value: '"12"' }] : { a: "12" };
  expect((await through(search, { _top: 1, filter })).value).toEqual({ $top: 1, filter: { a: "12" } });
  expect(forecast.input["~standard"].validate({}).issues[0].path).toEqual(["city"]);
});

test("an approval covers only its own tool, id and arguments", async () => {
  const { tools, paid } = openStaging();
  const { pay } = byName(tools);
  const approved = await pay.needsApproval({}, { id: "a" });
  expect([approved, await pay.needsApproval({ amount: 1 })]).toEqual([
    { name: "pay", id: "a", arguments: { amount: 500 } },
    undefined,
  ]);
  const others = [
    await pay.run({}, { id: "a" }),
    await pay.run({}, { id: "b", approved }),
    await pay.run({ amount: 501 }, { id: "a", approved }),
    await pay.run({}, { id: "a", approved: { ...approved, name: "deploy" } }),
    await pay.run({}, { id: "a", approved: true as never }),
  ];
  expect([others.map(({ text }) => text), paid]).toEqual([Array(5).fill(expect.stringContaining("not approved")), []]);
  await pay.run({ amount: "500" }, { id: "a", approved });
  expect(paid).toEqual([500]);
});

test("the call to show is that of the tool behind call_tool, and `approve` leaves nothing to ask", async () => {
  const { tools, log } = openShop();
  const args = { name: "refund", arguments: REFUND };
  const { call_tool } = byName(searchable(tools));
  const approved = await call_tool.needsApproval(args);
  await call_tool.run(args, { approved });
  const { refund } = byName(tools, { approve: () => true });
  expect([approved, await refund.needsApproval(REFUND)]).toEqual([args, undefined]);
  await refund.run(REFUND);
  expect(log).toHaveLength(2);
});

test("calls that are handed over at once run in order, and a repeat runs once", async () => {
  const { save, list } = byName(openShop().tools);
  const saving = () => save.run({ item: "a" }, { id: "1", context: { user: "ann" } });
  const [, , listed] = await Promise.all([saving(), saving(), list.run({}, { context: { user: "ann" } })]);
  expect(listed.value).toEqual(["a"]);
});

test("two users' calls with one id do not share a result", async () => {
  const whoami = tool(async (ms: number, { user }: Context<{ user: { id: string } }>) => setTimeout(ms, user.id));
  const [each] = adapt(toolset({ whoami }));
  const as = (id: string) => each.run({ ms: 1 }, { id: "call_0", context: { user: { id } } });
  expect((await Promise.all([as("ann"), as("bob")])).map(({ text }) => text)).toEqual(["ann", "bob"]);
});

test("a `context` function tells two users' calls from one user's repeat", async () => {
  const session = new AsyncLocalStorage<string>();
  const onCall = vi.fn();
  const { whoami } = byName(openShop().tools, { context: async () => ({ user: session.getStore() }), onCall });
  const users = ["ann", "bob", "ann"];
  const results = await Promise.all(users.map((user) => session.run(user, () => whoami.run({}, { id: "call_0" }))));
  expect([results.map(({ text }) => text), onCall.mock.calls.length]).toEqual([users, 2]);
});

test("a tool can run another of the same list", async () => {
  const inner = tool(() => "inner");
  const outer = tool(async (): Promise<string> => (await adapted.inner.run({})).text);
  const adapted = byName(toolset({ inner, outer }));
  expect((await adapted.outer.run({})).text).toBe("inner");
});

test("a `concurrency` holds among all calls, whenever they come", async () => {
  const { save, list } = byName(openShop().tools, { concurrency: 1 });
  const saving = save.run({ item: "a" });
  await setTimeout(5);
  expect([(await list.run({})).value, (await saving).isError]).toEqual([["a"], false]);
});

test.for([2, Infinity])(
  "with a `concurrency` of %d, an abort cancels no call that comes after it",
  async (concurrency) => {
    const wait = tool((ms: number, signal: AbortSignal) => setTimeout(ms, "done", { signal }));
    const [each] = adapt(toolset({ wait }), { concurrency });
    const slow = new AbortController();
    const running = each.run({ ms: 60_000 }, { signal: slow.signal });
    await setTimeout(5);
    expect((await each.run({ ms: 60_000 }, { signal: AbortSignal.timeout(50) })).isError).toBe(true);
    await setTimeout(5);
    const later = await each.run({ ms: 0 });
    slow.abort();
    await running;
    expect(later.text).toBe("done");
  },
);

test("with no order to keep, a call starts before any timer fires, and a repeat still runs once", async () => {
  const events: string[] = [];
  const note = tool(() => events.push("call"));
  const [each] = adapt(toolset({ note }), { concurrency: Infinity });
  const timer = setTimeout(0).then(() => events.push("timer"));
  await Promise.all([timer, each.run({}, { id: "1" }), each.run({}, { id: "1" })]);
  expect(events).toEqual(["call", "timer"]);
});

test("it rejects only for a pause", async () => {
  class Suspended extends Error {}
  const errors = [Object.assign(new Error(), { is_bubble_up: true }), new Suspended()];
  const pause = tool((at: number): string => {
    throw errors[at];
  });
  const [each] = adapt(toolset({ pause }), { isPause: (error) => error instanceof Suspended });
  for (const at of [0, 1]) await expect(each.run({ at })).rejects.toBe(errors[at]);
});
