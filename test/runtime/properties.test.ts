import fc from "fast-check";
import { fromSchema, ToolError } from "toolsig";
import { expect, it } from "vitest";
import { parseLiteral } from "../../runtime/parse/literal.js";
import { meantCall, validCall, withSlips } from "./arbitraries.js";
import { call, refusal, repaired } from "./support.js";

const settings = { seed: 20_270_102, numRuns: 500 };
const echoing = (parameters: object) => fromSchema({ name: "echo", parameters }, (args) => args);
const slippedCall = fc.tuple(validCall, fc.infiniteStream(fc.nat())).map(([{ parameters, text }, dice]) => ({
  parameters,
  text: JSON.stringify(withSlips(JSON.parse(text), dice[Symbol.iterator]())),
}));

function scribble(value: unknown): void {
  if (typeof value !== "object" || value === null) return;
  Object.values(value).forEach(scribble);
  Object.assign(value, { 7: "scribble" });
}

it("runs no proper prefix of a call", async () => {
  const property = fc.asyncProperty(validCall, async ({ parameters, text }) => {
    const echo = echoing(parameters);
    for (let end = 1; end < text.length; end++) {
      expect((await refusal(call(echo, text.slice(0, end)))).code).toBe("truncated");
    }
  });
  await fc.assert(property, { ...settings, numRuns: 200 });
});

it("never changes a valid value, on the fast path or the slow one", async () => {
  const property = fc.asyncProperty(validCall, async ({ parameters, text }) => {
    const echo = echoing(parameters);
    for (const args of [text, JSON.parse(text), JSON.stringify(JSON.parse(text), null, 1), `${text} ok`]) {
      expect(JSON.stringify(await call(echo, args))).toBe(text);
      expect((await repaired(echo, args)).repairs).toEqual(args === `${text} ok` ? ["tail"] : []);
    }
  });
  await fc.assert(property, settings);
});

it("repairs to a value that needs no repair, or explains why it cannot", async () => {
  let repairs = 0;
  const property = fc.asyncProperty(slippedCall, async ({ parameters, text }) => {
    const echo = echoing(parameters);
    const first = await repaired(echo, text).catch((error) => error);
    if (first instanceof ToolError) return void expect(first.issues).not.toHaveLength(0);
    repairs += first.repairs.length;
    expect(first.repairs.length === 0).toBe(JSON.stringify(first.value) === text);
    expect(JSON.stringify(await repaired(echo, first.value))).toBe(JSON.stringify({ value: first.value, repairs: [] }));
  });
  await fc.assert(property, { ...settings, numRuns: 2000 });
  expect(repairs).toBeGreaterThan(100);
});

it("runs a call with the arguments that were meant, or not at all", async () => {
  const kinds = new Set<string>();
  const property = fc.asyncProperty(meantCall, async ({ parameters, meant, text }) => {
    const outcome = await repaired(echoing(parameters), text).catch((error) => error);
    if (outcome instanceof ToolError) return;
    expect(outcome.value).toEqual(meant);
    for (const repair of outcome.repairs) kinds.add(repair.split("@")[0]);
  });
  await fc.assert(property, { ...settings, numRuns: 3000 });
  expect([...kinds].sort().join(" ")).toBe(
    "code_fence enum_spelling json_text lone_item quoted_literal repeat tail wrapper",
  );
});

it("leaves the caller's object untouched, whatever the function does", async () => {
  const property = fc.asyncProperty(fc.oneof(validCall, slippedCall), async ({ parameters, text }) => {
    const args = JSON.parse(text);
    await call(fromSchema({ name: "scribble", parameters }, scribble), args, { unknownKeys: "drop" }).catch(() => {});
    expect(JSON.stringify(args)).toBe(text);
  });
  await fc.assert(property, settings);
});

it("reads strict JSON just as JSON.parse does", () => {
  const isSafe = (_key: string, value: unknown) => (typeof value === "number" && Math.abs(value) > 1e15 ? 0 : value);
  const property = fc.property(fc.jsonValue({ stringUnit: "binary" }), (value) => {
    const text = JSON.stringify(value, isSafe, "\t");
    expect(JSON.stringify(parseLiteral(text), null, "\t")).toBe(text);
  });
  fc.assert(property, settings);
});
