import { describe, expect, test } from "vitest";
import { z } from "zod";
import { brief, changesBetween, changesOfArguments, object } from "./support.js";

const [STRING, NUMBER, INTEGER] = [{ type: "string" }, { type: "number" }, { type: "integer" }];
const changesOf = (old, now) => changesOfArguments(object({ v: old }), object({ v: now }));
const variant = (kind, more = {}) => object({ kind: { const: kind }, ...more }, ["kind"]);

describe("an argument", () => {
  test.for([
    [{ ...NUMBER, maximum: 1000 }, { ...NUMBER, maximum: 500 }, ": maximum 1000 → maximum 500", 501],
    [{ ...NUMBER, minimum: 0 }, { ...NUMBER, exclusiveMinimum: 0 }, ": minimum 0 → exclusiveMinimum 0", 0],
    [NUMBER, INTEGER, ": number → integer", 1.5],
    [STRING, { ...STRING, maxLength: 3 }, ": (none) → maxLength 3", "aaaa"],
    [STRING, { ...STRING, format: "uuid" }, ': (none) → format "uuid"', "a"],
    [STRING, NUMBER, ": string → number", "a"],
    [{ type: ["string", "null"] }, STRING, ": string | null → string", null],
    [{ enum: ["c", "f", "k"] }, { enum: ["c", "f"] }, ': "c" | "f" | "k" → "c" | "f"', "k"],
    [{ type: "array" }, { type: "array", uniqueItems: true }, ": (none) → uniqueItems true", [true, true]],
    [{ type: "array", items: NUMBER }, { type: "array", items: INTEGER }, "[]: number → integer", [1.5]],
    [object({ a: STRING }), object({}), ".a: optional string → (none)", { a: "a" }],
    [object({ a: STRING }), object({ a: STRING }, ["a"]), ".a: optional string → required string", {}],
    [object({}), object({ "a b": STRING }, ["a b"]), '["a b"]: (none) → required string', {}],
    [
      { ...STRING, pattern: "^ord_[0-9]{3}$" },
      { ...STRING, pattern: "^ord_[0-9]{4}$" },
      ': pattern "^ord_[0-9]{3}$" → pattern "^ord_[0-9]{4}$"',
      "ord_000",
    ],
    [
      { anyOf: [variant("a"), variant("b")] },
      { anyOf: [variant("a")] },
      ': { kind: "a" } | { kind: "b" } → { kind: "a" }',
      { kind: "b" },
    ],
    [
      { oneOf: [variant("a", { n: NUMBER }), variant("b")] },
      { oneOf: [variant("b"), variant("a", { n: INTEGER })] },
      ".n: number → integer",
      { kind: "a", n: 1.5 },
    ],
  ])("breaks from %j to %j, with a call that used to work", ([old, now, line, v]) => {
    const changes = changesOf(old, now);
    expect(changes.map(brief)).toEqual([`breaking arguments.v${line}`]);
    expect(changes[0].call).toEqual({ v });
  });

  test.for([
    [{ ...NUMBER, maximum: 5 }, NUMBER, ": maximum 5 → (none)"],
    [{ ...INTEGER, multipleOf: 4 }, { ...INTEGER, multipleOf: 2 }, ": multipleOf 4 → multipleOf 2"],
    [{ enum: ["a"] }, { ...STRING, maxLength: 1 }, ': "a" → string'],
    [{ ...STRING, description: "A city" }, STRING, ': description "A city" → (none)'],
    [{ ...NUMBER, default: 5 }, NUMBER, ": default 5 → (none)"],
    [object({}), object({ a: STRING }), ".a: (none) → optional string"],
    [{ ...STRING, not: { const: "a" } }, STRING, ': not {"const":"a"} → (none)'],
  ])("is shown as compatible from %j to %j", ([old, now, line]) => {
    expect(changesOf(old, now).map(brief)).toEqual([`compatible arguments.v${line}`]);
  });

  test.for([
    [{ type: ["string", "null"] }, { anyOf: [{ type: "null" }, STRING] }],
    [{ type: ["string", "null"] }, { type: "STRING", nullable: true }],
    [{ enum: ["a", "b"] }, { oneOf: [{ const: "b" }, { type: "string", const: "a" }] }],
    [
      { ...INTEGER, minimum: 1 },
      { ...INTEGER, exclusiveMinimum: 0, maximum: Number.MAX_SAFE_INTEGER },
    ],
    [
      { ...STRING, description: "One\r\n  two\n" },
      { description: "One two", ...STRING },
    ],
    [
      { type: "array", items: [STRING], additionalItems: false },
      { type: "array", prefixItems: [STRING], maxItems: 1 },
    ],
    [object({ a: STRING, b: NUMBER }, ["a"]), { allOf: [object({ b: NUMBER }), object({ a: STRING }, ["a"])] }],
    [{ type: "object" }, { type: "object", additionalProperties: {}, propertyNames: STRING }],
  ])("means the same as %j and as %j", ([a, b]) => {
    expect([changesOf(a, b), changesOf(b, a)]).toEqual([[], []]);
  });

  test("doubt is breaking", () => {
    const overlapping = (maximum) => ({
      oneOf: [
        { ...NUMBER, maximum },
        { ...NUMBER, minimum: 5 },
      ],
    });
    expect(changesOf(overlapping(1), overlapping(9))[0].severity).toBe("breaking");
    expect(changesOf({ $ref: "a.json" }, { $ref: "b.json" })[0].severity).toBe("breaking");
  });

  test("a change within a recursive type is one line, whichever draft zod writes", () => {
    const tree = (name, target) => {
      const Tree = z.object({
        name,
        get children() {
          return z.array(Tree);
        },
      });
      return z.toJSONSchema(z.object({ from: Tree, to: Tree }), { target });
    };
    expect(changesOfArguments(tree(z.string(), "draft-7"), tree(z.string(), "draft-2020-12"))).toEqual([]);
    expect(changesOfArguments(tree(z.string(), "draft-7"), tree(z.string().max(1), "draft-7")).map(brief)).toEqual([
      "breaking arguments.from.name: (none) → maxLength 1",
    ]);
  });

  test("a tool with no arguments may be written in either way, but refusing unknown keys is breaking", () => {
    expect(changesOfArguments({ type: "object" }, object({}))).toEqual([]);
    expect(changesOfArguments(object({}), object({}, [], { additionalProperties: false }))).toMatchObject([
      { severity: "breaking", call: { other: 1 } },
    ]);
  });
});

test.for([
  [object({ a: STRING }), object({}), "breaking result.a: optional string → (none)"],
  [object({ a: STRING }, ["a"]), object({ a: STRING }), "breaking result.a: required string → optional string"],
  [STRING, { type: ["string", "null"] }, "breaking result: string → string | null"],
  [{}, object({ a: STRING }), "breaking result: any → { a }"],
  [object({}), object({ hash: STRING }, ["hash"]), "less safe result.hash: (none) → required string"],
  [object({ a: STRING }), {}, "less safe result: { a } → any"],
  [
    variant("a"),
    { anyOf: [variant("a"), variant("b")] },
    'less safe result: { kind: "a" } → { kind: "a" } | { kind: "b" }',
  ],
  [{ type: "array", minItems: 2 }, { type: "array", minItems: 1 }, "breaking result: minItems 2 → minItems 1"],
  [{ type: "array", maxItems: 1 }, { type: "array", maxItems: 2 }, "less safe result: maxItems 1 → maxItems 2"],
  [{ type: ["string", "null"] }, STRING, "compatible result: string | null → string"],
  [{ enum: ["a"] }, { enum: ["a", "b"] }, 'compatible result: "a" → "a" | "b"'],
  [object({ a: STRING }), undefined, "breaking result: { a } → (none)"],
])("a result from %j to %j", ([old, now, line]) => {
  const [before, after] = [old, now].map((outputSchema) => [{ name: "t", inputSchema: object({}), outputSchema }]);
  expect(changesBetween(before, after).map(brief)).toEqual([line]);
});

test("a result whose branch is split by its tag sends no more", () => {
  const either = object({ kind: { enum: ["a", "b"] } }, ["kind"]);
  const [before, after] = [either, { anyOf: [variant("a"), variant("b")] }].map((outputSchema) => [
    { name: "t", inputSchema: object({}), outputSchema },
  ]);
  expect(changesBetween(before, after).map(({ severity }) => severity)).toEqual(["compatible", "compatible"]);
});
