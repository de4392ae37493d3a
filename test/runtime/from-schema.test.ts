import { type Context, fromSchema } from "toolsig";
import { describe, expect, it } from "vitest";
import { call, refusal } from "./support.js";

const taking = (value: unknown, rest = {}) =>
  fromSchema({ name: "t", parameters: { type: "object", properties: { value }, ...rest } }, (args) => args.value);

it("checks, repairs and fills in like any tool", async () => {
  const definition = {
    name: "search",
    description: "Finds things.",
    parameters: {
      type: "object",
      properties: { query: { type: "string", title: "Query" }, top: { type: "integer", default: 5 } },
      required: ["query"],
    },
  };
  const search = fromSchema(definition, (args) => args);
  expect(search.schema).toEqual(definition);
  expect(await call(search, "{query: 'a'}")).toEqual({ query: "a", top: 5 });
  expect((await refusal(call(search, { query: "a", limit: 1 }))).issues).toMatchObject([{ path: ["limit"] }]);
});

it("passes the context and the signal", async () => {
  const who = fromSchema({ name: "who" }, (_args, context: Context<{ user: string }>, signal: AbortSignal) => [
    context.user,
    signal.aborted,
  ]);
  expect(await call(who, "", { context: { user: "ada" } })).toEqual(["ada", false]);
});

it("takes any keys where the schema names none, and none where there is no schema", async () => {
  const open = fromSchema({ name: "open", parameters: { type: "object" } }, (args) => args);
  const closed = fromSchema({ name: "closed" }, (args) => args);
  expect(await call(open, { a: 1 })).toEqual({ a: 1 });
  expect((await refusal(call(closed, { a: 1 }))).issues).toMatchObject([{ expected: "no keys" }]);
});

it("does not supply a default that breaks its own schema", async () => {
  expect(await call(taking({ type: "string", default: null }), {})).toBeUndefined();
});

describe("other spellings", () => {
  const tagged = (kind: string) => ({ type: "object", properties: { kind: { const: kind } }, required: ["kind"] });
  const list = { type: "array", items: { $ref: "#/definitions/List" } };

  it.each([
    [{ type: "string", enum: ["a"], nullable: true }, null, "b"],
    [{ oneOf: [tagged("a"), tagged("b"), { type: "null" }] }, { kind: "b" }, { kind: "c" }],
    [{ $ref: "#/definitions/List" }, [[], [[]]], [[1]]],
    [{ type: "array", prefixItems: [{}], items: false }, [1], [1, 2]],
    [{ type: "string", anyOf: [{ format: "uuid" }, { maxLength: 1 }] }, "a", 1],
  ])("enforces %j", async (schema, good, bad) => {
    const made = taking(schema, { definitions: { List: list } });
    expect(await call(made, { value: good })).toEqual(good);
    expect((await refusal(call(made, { value: bad }))).code).toBe("invalid_arguments");
  });
});

it.each([
  [{ not: { type: "string" } }, '"not"'],
  [{ allOf: [{ minimum: 1 }, { maximum: 2 }] }, '"allOf"'],
  [{ oneOf: [{ type: "number" }, { type: "integer" }] }, '"oneOf"'],
  [{ type: "string", format: "credit-card" }, '"format": "credit-card"'],
  [{ type: "dict" }, '"type": "dict"'],
  [{ minimun: 1 }, '"minimun": 1'],
  [{ exclusiveMinimum: true }, '"exclusiveMinimum": true'],
  [{ pattern: "(" }, '"pattern": "("'],
  [{ enum: [{}] }, '"enum"'],
  [{ items: [{}] }, '"items"'],
  [{ $ref: "https://example.com/a.json" }, "the reference"],
  [{ minimum: 1, anyOf: [{ minimum: 0 }] }, '"minimum" beside "anyOf"'],
  [{ properties: {}, required: ["a"] }, 'the required key "a"'],
  [{ properties: { a: {} }, propertyNames: { pattern: "b" } }, '"propertyNames"'],
  [false, "the schema false"],
])("refuses %j at creation, and says where", (schema, what) => {
  expect(() => taking(schema)).toThrow(`cannot enforce ${what}`);
  expect(() => taking(schema)).toThrow('at #/properties/value in the tool "t"');
});

it("refuses a root that is not an object", () => {
  expect(() => fromSchema({ name: "t", parameters: { type: "string" } }, () => 0)).toThrow(/root/);
});
