import { runInNewContext } from "node:vm";
import { type Int, tool } from "toolsig";
import { describe, expect, it } from "vitest";
import { call, refusal, repaired } from "./support.js";

enum Level {
  Low = 1,
  High = 2,
}
enum Region {
  Europe = "eu",
  America = "us",
}

interface Options {
  count?: Int;
  purge?: boolean;
  text?: string;
  nullable?: string | null;
  nested?: { deep: boolean };
  ids?: number[];
  tags?: string[];
  grid?: number[][];
  sorts?: ("asc" | "desc")[];
  sort?: "asc" | "desc";
  cased?: "ab" | "AB";
  level?: Level;
  region?: Region;
  filters?: { tag?: string }[];
  limit?: number | null;
  rows?: Record<string, unknown>[];
  orders?: `ord_${string}`[];
  links?: URL[];
  point?: [x: number, y?: number];
}
const echo = tool((options: Options) => options);

describe("repairs to values", () => {
  it.each([
    [{ count: null }, {}, ["null_as_absent@count"]],
    [{ nullable: null }, { nullable: null }, []],
    [{ text: "" }, { text: "" }, []],
    [{ count: "42" }, { count: 42 }, ["quoted_literal@count"]],
    [{ limit: "null" }, { limit: null }, ["quoted_literal@limit"]],
    [{ nullable: "null" }, { nullable: "null" }, []],
    [{ orders: "ord_1" }, { orders: ["ord_1"] }, ["lone_item@orders"]],
    [{ purge: "false" }, { purge: false }, ["quoted_literal@purge"]],
    [{ purge: "False", text: "True" }, { purge: false, text: "True" }, ["quoted_literal@purge"]],
    [{ purge: "TRUE" }, { purge: true }, ["quoted_literal@purge"]],
    [{ text: '{"deep":true}' }, { text: '{"deep":true}' }, []],
    [{ nested: '{"deep":"true"}' }, { nested: { deep: true } }, ["json_text@nested", "quoted_literal@nested.deep"]],
    [{ tags: '["a"]' }, { tags: ["a"] }, ["json_text@tags"]],
    [{ filters: { tag: "a" } }, { filters: [{ tag: "a" }] }, ["lone_item@filters"]],
    [{ ids: 7 }, { ids: [7] }, ["lone_item@ids"]],
    [{ sorts: "ASC" }, { sorts: ["asc"] }, ["lone_item@sorts", "enum_spelling@sorts.0"]],
    [{ sort: "ASC" }, { sort: "asc" }, ["enum_spelling@sort"]],
    [{ level: "High" }, { level: Level.High }, []],
    [{ level: "high" }, { level: Level.High }, ["enum_spelling@level"]],
    [{ level: 2 }, { level: Level.High }, ["enum_spelling@level"]],
    [{ region: "Europe" }, { region: Region.Europe }, ["enum_spelling@region"]],
  ])("reads %j", async (args, value, repairs) => {
    expect(await repaired(echo, args)).toStrictEqual({ value, repairs });
    expect(await call(echo, JSON.stringify(args))).toStrictEqual(value);
  });

  it.each([
    ...["", " 42", "042", "4.0", "1e3", "0x10", "-0", "NaN", "Infinity", "1.5", 1.5, true].map((count) => ({ count })),
    ...["Falsey", "no", "0", 0, 1].map((purge) => ({ purge })),
    { text: 42 },
    { text: ["a"] },
    { tags: "a, b" },
    { ids: "[1, 2" },
    { ids: "[1] and 2" },
    { ids: "x" },
    { cased: "Ab" },
    { level: 3 },
    { filters: {} },
    { rows: { item: [{ a: 1 }, { a: 2 }] } },
    { rows: { 0: { a: 1 } } },
    { orders: "ord_1, ord_2" },
    { links: "https://a.test,https://b.test" },
    { point: 1 },
    { point: [] },
    { point: [1, 2, 3] },
  ])("refuses %j", async (args) => {
    expect((await refusal(call(echo, args))).issues.map(({ path }) => path)).toEqual([Object.keys(args)]);
  });

  it("does not make an item by dropping the list that an object holds", async () => {
    const args = { filters: { item: [{ tag: "a" }] } };
    expect((await refusal(call(echo, args, { unknownKeys: "drop" }))).code).toBe("invalid_arguments");
  });

  it("does not guess the rows of a grid", async () => {
    expect((await refusal(call(echo, { grid: [1, 2] }))).issues).toHaveLength(2);
  });

  it("lets a default stand in for null", async () => {
    const list = tool((max = 20) => max);
    expect(await call(list, '{"max":null}')).toBe(20);
  });
});

describe("unknown keys", () => {
  const refund = tool((orderId: string, amount?: number) => [orderId, amount]);

  it("refuses the call and names the nearest key", async () => {
    expect((await refusal(call(refund, '{"orderId":"o1","amount_cents":500}'))).issues).toMatchObject([
      { path: ["amount_cents"], suggestion: "amount" },
    ]);
    expect((await refusal(call(echo, { nested: { deep: true, depth: 1 } }))).issues[0].path).toEqual([
      "nested",
      "depth",
    ]);
  });

  it("drops them at every depth when asked to", async () => {
    expect(await repaired(echo, { x: 1, nested: { deep: true, y: 2 } }, { unknownKeys: "drop" })).toEqual({
      value: { nested: { deep: true } },
      repairs: ["unknown_key@x", "unknown_key@nested.y"],
    });
  });

  it("treats __proto__ and constructor as ordinary names", async () => {
    // biome-ignore lint/suspicious/noShadowRestrictedNames: a parameter named like an inherited member is the point.
    const store = tool((data: Record<string, Date>, toString?: string) => ({ data, shown: toString }));
    const text = '{"data":{"__proto__":"2030-01-01T00:00:00Z","constructor":"2030-01-02T00:00:00Z"}}';
    for (const args of [text, JSON.parse(text), `${text} ok`]) {
      const { data, shown } = await call(store, args);
      expect(Object.keys(data)).toEqual(["__proto__", "constructor"]);
      expect(Object.getPrototypeOf(data)).toBe(Object.prototype);
      expect(shown).toBeUndefined();
    }
    expect((await refusal(call(refund, '{"orderId":"o","__proto__":{"amount":1}}'))).issues[0].path).toEqual([
      "__proto__",
    ]);
  });
});

describe("arguments given as an object", () => {
  const keep = tool((data: unknown, when?: Date) => [data, when]);

  it("gives the function its own copy", async () => {
    const spoil = tool((args: { list: { n: number }[]; any: unknown }) => {
      args.list[0].n = 9;
      (args.any as number[][])[0].push(9);
    });
    const args = { list: [{ n: 1 }], any: [[]] };
    await call(spoil, args);
    expect(args).toEqual({ list: [{ n: 1 }], any: [[]] });
  });

  it("gives each call its own copy of a default", async () => {
    const push = tool((args: { /** @default ["a"] */ tags?: string[] }) => args.tags?.push("b"));
    expect([await call(push, {}), await call(push, "{}")]).toEqual([2, 2]);
    expect(push.schema.parameters.properties.tags.default).toEqual(["a"]);
  });

  it.each([[new Date()], [new Map()], [() => 1], [5n], [Number.NaN], [Symbol("x")], [[undefined]], [new Array(1)]])(
    "refuses what JSON cannot hold: %o",
    async (data) => {
      expect((await refusal(call(keep, { data }))).code).toBe("invalid_arguments");
    },
  );

  it("takes objects from another realm or with no prototype, and skips undefined", async () => {
    expect(await call(keep, runInNewContext("({ data: [{ a: 1 }] })"))).toEqual([[{ a: 1 }], undefined]);
    expect(await call(keep, Object.assign(Object.create(null), { data: 1, when: undefined }))).toEqual([1, undefined]);
  });

  it("passes on the value that it checked, however a getter changes", async () => {
    const answers = [1, "evil"];
    expect(
      await call(echo, {
        get count() {
          return answers.shift();
        },
      }),
    ).toEqual({ count: 1 });
  });
});

describe("declared types", () => {
  const receive = tool(
    (args: {
      date?: Date | null;
      big?: bigint;
      url?: URL;
      bytes?: Uint8Array;
      set?: Set<Level>;
      byName?: Map<string, Date>;
      byNumber?: Map<number, string>;
      byRegion?: Partial<Record<Region, number>>;
    }) => args,
  );

  it.each([
    ["date", "2024-02-29T12:00:00+02:00", new Date("2024-02-29T10:00:00Z")],
    ["date", null, null],
    ["big", "-9007199254740993", -9007199254740993n],
    ["big", 5, 5n],
    ["url", "https://é.example/é", new URL("https://é.example/é")],
    ["url", `https://${"a".repeat(999)}@b.test`, new URL(`https://${"a".repeat(999)}@b.test`)],
    ["url", "https://example.com/a?b", new URL("https://example.com/a?b")],
    ["bytes", "AP8=", new Uint8Array([0, 255])],
    ["set", ["Low", "High"], new Set([Level.Low, Level.High])],
    ["byName", { a: "2030-01-01T00:00:00Z" }, new Map([["a", new Date("2030-01-01")]])],
    ["byNumber", [[1, "a"]], new Map([[1, "a"]])],
    ["byRegion", { eu: 1 }, { eu: 1 }],
  ])("gives %s from %j", async (key, sent, received) => {
    expect(await call(receive, { [key]: sent })).toStrictEqual({ [key]: received });
    expect(await call(receive, JSON.stringify({ [key]: sent }))).toStrictEqual({ [key]: received });
  });

  it.each([
    { date: "2023-02-29T12:00:00Z" },
    { date: "2024-01-01T12:00:00" },
    { date: "2024-01-01" },
    { date: 1700000000 },
    { big: 1.5 },
    { big: 1e16 },
    { url: "https://" },
    { url: `https://${"a".repeat(300)}` },
    { big: "1.5" },
    { url: "example.com" },
    { bytes: "AP8" },
    { set: ["Low", "low"] },
    { byNumber: JSON.parse('[[1,"a"],[1,"b"]]') },
    { byRegion: { mars: 1 } },
  ])("refuses %j", async (args) => {
    expect((await refusal(call(receive, args))).code).toBe("invalid_arguments");
  });

  it("lays out rest and destructured parameters", async () => {
    const sum = tool((label: string, ...rows: number[][]) => [label, rows]);
    const page = tool((query: string, { size = 10, after }: { size?: number; after?: Date } = {}) => [
      query,
      size,
      after,
    ]);
    expect(await call(sum, { label: "a", rows: [[1], [2]] })).toEqual(["a", [[1], [2]]]);
    expect(await call(sum, { label: "a" })).toEqual(["a", []]);
    expect(await call(page, { query: "q" })).toEqual(["q", 10, undefined]);
    expect(await call(page, { size: 2, query: "q" })).toEqual(["q", 2, undefined]);
  });
});
