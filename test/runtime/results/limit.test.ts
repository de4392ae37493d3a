// What a model is sent for a result that is past `limits.resultLength`.
import fc from "fast-check";
import { tool } from "toolsig";
import { expect, it, vi } from "vitest";
import { toldText } from "./told.js";

const giving = (value: unknown) => tool((): unknown => value, { name: "get" });
const rowsOf = (length: number) => Array.from({ length }, (_, id) => ({ id, name: `row ${id}`, tags: ["a", "b"] }));

async function shortened(get, resultLength?: number) {
  const onError = vi.fn();
  const [json, note, ...others] = (await toldText(get, { limits: { resultLength }, onError })).split("\n");
  expect(others).toEqual([]);
  expect(json.length).toBeLessThanOrEqual(resultLength ?? 1_000_000);
  expect(onError.mock.calls.map(([error]) => error.message)).toEqual(
    note ? [expect.stringContaining("limits.resultLength")] : [],
  );
  return { value: JSON.parse(json), length: json.length, note };
}

it.for([
  [300, 500],
  [300_000, 500],
  [300_000, undefined],
])("keeps whole rows from the start of %i, and the cursor after them, within %s", async ([count, limit]) => {
  const rows = rowsOf(count);
  const list = tool(() => ({ rows, warnings: ["slow"], nextCursor: "c".repeat(120) }));
  const { value, length, note } = await shortened(list, limit);
  expect(value).toEqual({ rows: rows.slice(0, value.rows.length), warnings: ["slow"], nextCursor: "c".repeat(120) });
  expect(length).toBeGreaterThan((limit ?? 1_000_000) - 50);
  expect(note).toBe(`[Cut off: this shows ${value.rows.length} of ${count} items of result.rows]`);
});

it.for([5_000, 20_000_000])("shares the room between two texts of %i characters", async (length) => {
  const run = tool(() => ({ stdout: "o\n".repeat(length / 2), stderr: "e".repeat(length), exitCode: 2 }));
  const { value, note } = await shortened(run, 1000);
  expect(value).toEqual({
    stdout: expect.stringMatching(/^[o\n]{300,}$/),
    stderr: expect.stringMatching(/^e{450,}$/),
    exitCode: 2,
  });
  expect(note).toContain(`of ${length} characters of result.stderr`);
});

it("keeps the small items of a tuple, and part of a first row that is too long", async () => {
  const text = "x".repeat(5000);
  const [tuple, rows] = [await shortened(giving([text, 0]), 200), await shortened(giving([{ text, id: 1 }, {}]), 200)];
  expect(tuple.value).toEqual([expect.stringMatching(/^x{150,}$/), 0]);
  expect(rows.value).toEqual([{ text: expect.stringMatching(/^x{150,}$/), id: 1 }]);
});

it("leaves entries out of a large record, and keeps the field after it", async () => {
  const byId = Object.fromEntries(rowsOf(100_000).map((row) => [`k${row.id}`, row]));
  const { value, note } = await shortened(giving({ byId, total: 7 }), 2000);
  expect(value.total).toBe(7);
  expect(Object.keys(value.byId).length).toBeGreaterThan(30);
  expect(byId).toMatchObject(value.byId);
  expect(note).toMatch(/\d+ of 100000 keys of result\.byId/);
});

it("cuts plain text at a code point, and says so", async () => {
  const onError = vi.fn();
  const text = await toldText(giving("a😀😀"), { limits: { resultLength: 4 }, onError });
  expect([text, onError.mock.calls.length]).toEqual(["a😀\n[Cut off: 2 more characters]", 1]);
  expect(await toldText(giving("x".repeat(1_000_001)))).toMatch(/x\n\[Cut off: 1 more characters\]$/);
});

it.each([
  ["a sparse array", () => Object.assign([], { 200000000: 1 })],
  ["a few lists that stand for billions", () => Array.from({ length: 40 }).reduce((inner) => [inner, inner], 0)],
  ["a few objects that do", () => Array.from({ length: 40 }).reduce((inner) => ({ first: inner, second: inner }), 0)],
  ["a long string that is shared", () => Array(1e5).fill("x".repeat(1e5))],
])("stops early in %s", async (_, make) => {
  expect((await shortened(giving(make()), 1000)).note).toMatch(/^\[Cut off: this shows .*\]$/);
});

/** Whether one value is the other with only rows, entries and the ends of strings left out. */
function isPartOf(part, whole): boolean {
  if (typeof whole === "string") return whole.startsWith(part);
  if (typeof whole !== "object" || whole === null) return part === whole;
  return (
    Array.isArray(part) === Array.isArray(whole) && Object.keys(part).every((key) => isPartOf(part[key], whole[key]))
  );
}

it("is valid JSON and a part of the result, for any value and limit", async () => {
  const text = fc.string({ unit: "grapheme", maxLength: 200, size: "max" });
  const { value } = fc.letrec((tie) => ({
    value: fc.oneof(
      { maxDepth: 3 },
      text,
      fc.integer(),
      fc.array(tie("value")),
      fc.dictionary(fc.string(), tie("value")),
    ),
  }));
  const fits = fc.asyncProperty(value, value, fc.integer({ min: 60, max: 3000 }), async (first, second, limit) => {
    const whole = JSON.parse(JSON.stringify({ first, second, id: 7, cursor: "abc" }));
    const { value: sent, note } = await shortened(giving(whole), limit);
    expect([sent.id, sent.cursor, isPartOf(sent, whole)]).toEqual([7, "abc", true]);
    expect(note !== undefined).toBe(JSON.stringify(whole).length > limit);
  });
  await fc.assert(fits, { seed: Number(process.env.SEED ?? 20270104), numRuns: Number(process.env.RUNS ?? 150) });
});
