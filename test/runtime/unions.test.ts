import { fromSchema, tool } from "toolsig";
import { describe, expect, it } from "vitest";
import { call, refusal, repaired } from "./support.js";

type Action = { kind: "add"; text: string; due?: Date } | { kind: "drop"; id: number };
const act = tool((action: Action) => action);

describe("a discriminated union", () => {
  it("decodes the branch that its tag names", async () => {
    expect(await call(act, { action: { text: "a", due: "2030-01-01T00:00:00Z", kind: "add" } })).toEqual({
      kind: "add",
      text: "a",
      due: new Date("2030-01-01"),
    });
  });

  it("repairs the tag and the branch, and reports each once", async () => {
    expect(await repaired(act, { action: '{"kind":"DROP","id":"4"}' })).toEqual({
      value: { kind: "drop", id: 4 },
      repairs: ["json_text@action", "enum_spelling@action.kind", "quoted_literal@action.id"],
    });
  });

  it.each([
    [
      { kind: "drop", id: "x" },
      { path: ["action", "id"], expected: "a number" },
    ],
    [
      { kind: "dorp", id: 1 },
      { path: ["action", "kind"], expected: 'one of "add", "drop"' },
    ],
    [{ id: 1 }, { path: ["action", "kind"], received: "nothing" }],
    [5, { path: ["action"], expected: 'an object (with "kind", "text") or an object (with "kind", "id")' }],
  ])("explains %j", async (action, issue) => {
    expect((await refusal(call(act, { action }))).issues).toMatchObject([issue]);
  });
});

describe("any other union", () => {
  it("never repairs a value that some branch takes as it is", async () => {
    const pick = tool((value: { n: number } | { n: string }, id?: number | string) => [value, id]);
    expect(await repaired(pick, { value: { n: "1" }, id: "2" })).toEqual({ value: [{ n: "1" }, "2"], repairs: [] });
  });

  it("repairs only where the branches agree", async () => {
    const agree = tool((value: { n: number; a?: string } | { n: number; b?: string }) => value);
    const differ = tool((value: { n: number } | { n: number[] }) => value);
    expect(await call(agree, { value: { n: "1" } })).toEqual({ n: 1 });
    expect((await refusal(call(differ, { value: { n: "1" } }))).issues).toEqual([
      { path: ["value", "n"], expected: "a number", received: '"1"' },
    ]);
  });

  it("leaves no trace of a branch that failed", async () => {
    const pick = tool((value: { at: Date; a: 1 } | { at: string; b: 1 }) => value);
    expect(await call(pick, '{"value":{"at":"2030-01-01T00:00:00Z","b":1}}')).toEqual({
      at: "2030-01-01T00:00:00Z",
      b: 1,
    });
    expect((await refusal(call(pick, '{"value":{"at":"x","at":"2030-01-01T00:00:00Z","b":1}}'))).code).toBe(
      "invalid_json",
    );
  });

  it("reports the branch with the most keys in common", async () => {
    const find = tool((by: { email: string } | { first: string; last: string }) => by);
    expect((await refusal(call(find, { by: { first: "A" } }))).issues).toMatchObject([{ path: ["by", "last"] }]);
  });

  it("reports the list that the first item suggests", async () => {
    const pick = tool((ids: string[] | number[]) => ids);
    expect((await refusal(call(pick, { ids: [1, "x"] }))).issues).toMatchObject([
      { path: ["ids", 1], expected: "a number" },
    ]);
  });

  it("drops only the keys that no branch declares", async () => {
    const refund = tool((what: { id: string } | { id: string; amount: number }) => what);
    const drop = { unknownKeys: "drop" } as const;
    expect(await call(refund, { what: { id: "a", amount: 5, x: 1 } }, drop)).toEqual({ id: "a", amount: 5 });
    expect(await call(refund, { what: { id: "a", x: 1 } }, drop)).toEqual({ id: "a" });
    expect((await refusal(call(refund, { what: { id: "a", amount: "all" } }, drop))).issues).toMatchObject([
      { path: ["what", "amount"] },
    ]);
  });
});

describe("text in a union", () => {
  const save = tool(
    (args: {
      data?: Uint8Array | string;
      id?: bigint | string | null;
      link?: URL | string;
      parts?: Uint8Array[] | string[];
      file?: { body: Uint8Array } | { body: string };
    }) => args,
  );

  it.each([{ data: "test" }, { id: "12" }, { link: "TODO:fix" }, { parts: ["test"] }, { file: { body: "test" } }])(
    "stays text: %j",
    async (args) => expect(await call(save, JSON.stringify(args))).toStrictEqual(args),
  );

  it("becomes bytes where no branch takes it as text", async () => {
    const load = tool((data: Uint8Array | "none" | number) => data);
    expect(await call(load, { data: "AQI=" })).toEqual(new Uint8Array([1, 2]));
    expect(await call(load, { data: "none" })).toBe("none");
  });

  type Json = string | number | boolean | null | Json[] | { [key: string]: Json };
  const send = tool(
    (args: {
      to?: string | string[];
      by?: string | { id: number };
      body?: string | Record<string, unknown>;
      any?: unknown;
      json?: Json;
    }) => args,
  );

  it.each([{ to: '["ann","bo"]' }, { to: " ['ann'] " }, { to: "[]" }, { by: '{"id":"1"}' }])(
    "is refused where it spells a value that another branch takes: %j",
    async (args) => {
      for (const sent of [args, JSON.stringify(args)]) {
        expect((await refusal(call(send, sent))).issues).toMatchObject([
          { path: Object.keys(args), expected: "the array or object itself, not its JSON in a string" },
        ]);
      }
    },
  );

  it.each([
    { to: "[draft] ann" },
    { to: "[1]" },
    { to: ['["a"]'] },
    { by: '{"a":1}' },
    { body: '{"a":1}' },
    { any: "[1]" },
    { json: "[1]" },
  ])("is taken otherwise: %j", async (args) =>
    expect(await repaired(send, args)).toEqual({ value: args, repairs: [] }),
  );

  it("is refused in a list of types too, but not as a default", async () => {
    const properties = { to: { type: ["string", "array"], default: "[]" } };
    const typed = fromSchema({ name: "typed", parameters: { properties } }, (args) => args.to);
    expect((await refusal(call(typed, { to: '["ann"]' }))).code).toBe("invalid_arguments");
    expect(await call(typed, {})).toBe("[]");
  });
});

// Each of these would never end if it took exponential time.
describe("a recursive union", () => {
  type Tagged = { next?: Tagged; kind: "foo" } | { next?: Tagged; kind: "bar" };
  type Untagged = { next?: Untagged; a: number } | { next?: Untagged; b: number };
  type Nest = Nest[] | number;
  const tagged = tool((node: Tagged) => node);
  const untagged = tool((node: Untagged) => node);
  const chain = (own: object, last = own, depth = 200): object =>
    depth === 0 ? last : { next: chain(own, last, depth - 1), ...own };

  it.each([
    [tagged, { kind: "bar" }, { kind: "BAR" }, { kind: "c" }],
    [untagged, { b: 1 }, { b: "1" }, { b: "x" }],
  ])("is decoded, repaired and refused in linear time", async (recursive, good, slipped, bad) => {
    expect(await call(recursive, JSON.stringify({ node: chain(good) }))).toEqual(chain(good));
    const { value, repairs } = await repaired(recursive, { node: chain(slipped) });
    expect([value, repairs.length]).toEqual([chain(good), 201]);
    expect((await refusal(call(recursive, { node: chain(good, bad) }))).issues[0].path).toHaveLength(202);
  });

  it("does not wrap a lone item for ever", async () => {
    const nest = tool((value: Nest) => value);
    expect((await refusal(call(nest, { value: true }))).code).toBe("invalid_arguments");
  });
});
