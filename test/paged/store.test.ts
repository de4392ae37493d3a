import { toolset } from "toolsig";
import { paged } from "toolsig/paged";
import { afterEach, expect, test, vi } from "vitest";
import { handleIn, issues, log, open } from "./support.js";

afterEach(() => void vi.useRealTimers());

const TEXT = log(99);
const EXPIRED = "Error: That result has expired.";

test("equal results have one handle and one preview, in any process and order of keys", async () => {
  const send = (value: unknown) => open({ tokens: 100 }).send(value);
  const [first, second] = [await send({ a: TEXT, b: 1 }), await send({ a: TEXT, b: 1 })];
  expect([second, handleIn(await send({ b: 1, a: TEXT }))]).toEqual([first, handleIn(first)]);
  expect(handleIn(await send({ a: TEXT, b: 2 }))).not.toBe(handleIn(first));
});

test.for<[object, string]>([
  [{ readOnlyHint: true }, "The tool that gave it is safe to call again."],
  [{ idempotentHint: true }, "The tool that gave it is safe to call again."],
  [{}, "The tool that gave it may have changed something, so repeating the call is not safe."],
])("after an hour, a result of a tool with the hints %j has expired", async ([hints, advice]) => {
  vi.useFakeTimers({ toFake: ["Date"] });
  const { send, read } = open({ tokens: 100 }, hints);
  const handle = handleIn(await send(TEXT));
  vi.setSystemTime(Date.now() + 3_599_000);
  expect(await read({ handle })).toContain("request 0");
  vi.setSystemTime(Date.now() + 1000);
  expect(await read({ handle })).toBe(`${EXPIRED} ${advice}`);
});

test("the default store forgets its oldest results past 64 MB", async () => {
  const { send, read } = open({ tokens: 100 });
  const handles: string[] = [];
  for (const letter of "abcde") handles.push(handleIn(await send(letter.repeat(7_000_000))));
  const expired = await Promise.all(handles.map(async (handle) => (await read({ handle })).startsWith(EXPIRED)));
  expect(expired).toEqual([true, false, false, false, false]);
});

test("a store is given its own lifetime, or an hour, and a small result never reaches it", async () => {
  const set = vi.fn();
  await open({ tokens: 100, store: { get() {}, set } }).send("small");
  for (const ttl of [undefined, 50]) await open({ tokens: 100, store: { get() {}, set, ttl } }).send(TEXT);
  expect(set.mock.calls.map(([, text, ttl]) => [text, ttl])).toEqual([
    [TEXT, 3_600_000],
    [TEXT, 50],
  ]);
});

test.for<[string, object]>([
  ["throws", { store: { get() {}, set: () => Promise.reject(new Error("password=hunter2")) } }],
  ["gives false", { store: { get() {}, set: async () => false } }],
  ["has no owner for the call", { owner: (context) => context?.user }],
])("where the store %s, the call still succeeds, with no handle, and onError is told", async ([, options]) => {
  const onError = vi.fn();
  const preview = await open({ tokens: 300, ...options }).send(issues(99), { onError });
  expect(preview).toMatch(/^\[Preview\. It shows \d+ of 99 rows\. The rest could not be stored\.\]\n<table/);
  expect(onError).toHaveBeenCalledOnce();
});

test("a store that never answers is given up on, and its errors are hidden", async () => {
  const handle = handleIn(await open({ tokens: 100 }).send(TEXT));
  vi.useFakeTimers();
  const onError = vi.fn();
  const reading = open({ store: { get: () => new Promise(() => {}), set() {} } }).read({ handle }, { onError });
  await vi.advanceTimersByTimeAsync(10_000);
  expect([await reading, onError.mock.lastCall?.[0].message]).toEqual([
    "Error: The tool failed.",
    expect.stringContaining("store"),
  ]);
});

test("wrong options, and paging twice, throw at once", () => {
  for (const tokens of [99, Number.NaN, Infinity, "4000" as never])
    expect(() => paged(toolset(), { tokens })).toThrow("at least 100");
  expect(() => paged(toolset(), { store: {} as never })).toThrow("get and set");
  expect(() => paged({} as never)).toThrow("takes a toolset");
  expect(() => paged(paged(toolset()))).toThrow("paged already");
});
