import { adapt, type Context, forOpenAI, fromSchema, toolset } from "toolsig";
import { describe, expect, it } from "vitest";
import { z } from "zod";
import * as zod3 from "zod/v3";
import { fromRemoteSchema } from "../../runtime/from-schema/index.js";
import { call, refusal, repaired } from "./support.js";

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

it.each(["inputSchema", "input_schema"])("reads a schema under %s", async (key) => {
  const definition = { name: "get", [key]: { type: "object", properties: { id: { type: "integer" } } } };
  expect(
    await call(
      fromSchema(definition, (args) => args),
      { id: 1 },
    ),
  ).toEqual({ id: 1 });
});

it("keeps an MCP tool's annotations, and so its need for approval", async () => {
  const wipe = fromSchema({ name: "wipe", annotations: { title: "Wipe", destructiveHint: true } }, () => "wiped");
  expect(wipe.hints).toEqual({ title: "Wipe", destructive: true });
  await expect(toolset(wipe).invoke("wipe", {})).rejects.toMatchObject({ code: "denied" });
});

it("refuses a schema under a name that it does not read", () => {
  expect(() => fromSchema({ name: "get", schema: {} }, () => 0)).toThrow('a schema under "schema"');
  expect(fromSchema({ name: "get", outputSchema: {} }, () => 0).schema.parameters.properties).toEqual({});
});

it.each([
  { input_schema: null, schema: { type: "object" } },
  { function: { parameters: { type: "object" } } },
  { parameters: { title: { type: "string" } } },
])("does not take %j for a tool with no parameters", (rest) => {
  expect(() => fromSchema({ name: "t", ...rest }, () => 1)).toThrow("cannot enforce");
});

const tagged = (kind: string) => ({ type: "object", properties: { kind: { const: kind } }, required: ["kind"] });
const having = (key: string) => ({ type: "object", required: [key] });
const ref = (name: string) => ({ $ref: `#/definitions/${name}` });
const definitions = {
  List: { type: "array", items: ref("List") },
  A: tagged("a"),
  B: tagged("b"),
  Either: { oneOf: [having("a"), having("b")] },
  "a/b c": { $anchor: "flag", type: "boolean" },
  Inner: { $id: "urn:inner", $ref: "#/definitions/A", definitions: { A: { type: "null" } } },
  Loop: { anyOf: [{ type: "null" }, ref("Loop")] },
  Unused: { if: {}, else: {} },
};

/** Each schema, with a value that fits and one that does not. */
const SPELLINGS = [
  [{ type: "string", enum: ["a"], nullable: true }, null, "b"],
  [{ nullable: true, allOf: [ref("A")] }, null, {}],
  [{ allOf: [{ type: "integer" }], minimum: 1, description: "A count." }, 1, 0],
  [{ oneOf: [tagged("a"), tagged("b"), { type: "null" }] }, { kind: "b" }, { kind: "c" }],
  [{ type: "object", oneOf: [ref("A"), ref("B")], discriminator: { propertyName: "kind" } }, { kind: "b" }, {}],
  [{ oneOf: [{ type: "number" }, { type: "integer" }] }, 1.5, "1"],
  [{ anyOf: [ref("Either"), { type: "string" }] }, { a: 1, c: 1 }, { a: 1, b: 1 }],
  [{ anyOf: [{ not: {} }, { type: "string" }] }, "a", 1],
  [{ type: "object", properties: { a: true, b: false, c: { not: {} } } }, { a: 1 }, { c: 1 }],
  [ref("List"), [[], [[]]], [[1]]],
  [{ $ref: "#" }, { value: { value: {} } }, { value: 1 }],
  [{ $ref: "#/definitions/A/properties/kind" }, "a", "b"],
  [ref("a~1b%20c"), true, 1],
  [{ $ref: "#flag" }, true, 1],
  [{ $ref: "urn:inner" }, null, { kind: "a" }],
  [{ type: "array", prefixItems: [{}], items: false }, [1], [1, 2]],
  [{ type: "array", items: [{ type: "string" }], additionalItems: { type: "null" } }, ["a", null], ["a", "b"]],
  [{ type: "number", minimum: 0, exclusiveMinimum: true, maximum: 1, exclusiveMaximum: false }, 1, 0],
  [{ type: "integer", format: "int32" }, -(2 ** 31), 2 ** 31],
  [{ type: "integer", format: "uint8", maximum: 9 }, 9, -1],
  [{ type: "integer", format: "uint128" }, 0, -1],
  [{ type: "number", format: "double" }, 0.5, "a"],
  [{ type: "number", format: "decimal", allOf: [true] }, 0.5, "a"],
  [{ type: "array", items: { type: "boolean", allOf: [{ type: "boolean", nullable: true }] } }, [true], [null]],
  [{ type: "string", format: "byte" }, "YQ==", "YQ"],
  [{ type: "string", pattern: "^[\\w-.\\_]+\\@{a}\\-\\d{2}$" }, "a-b.c@{a}-12", "a,b@{a}-12"],
  [{ type: "string", anyOf: [{ format: "uuid" }, { maxLength: 1 }] }, "a", 1],
] as const;

/** Each schema, with what `fromSchema` says that it cannot enforce, and a value that fits. */
const UNENFORCED = [
  [{ not: { type: "string" } }, '"not"', 1],
  [{ allOf: [{ minimum: 1 }, { maximum: 2 }] }, '"allOf"', 1],
  [{ minimum: 1, allOf: [{ minimum: 0 }] }, '"allOf"', 1],
  [{ type: "string", format: "credit-card" }, '"format": "credit-card"', "1"],
  [{ type: "dict" }, '"type": "dict"', {}],
  [{ minimun: 1 }, '"minimun": 1', 0],
  [{ exclusiveMinimum: true }, '"exclusiveMinimum": true', 0],
  [{ pattern: "(" }, '"pattern": "("', "a"],
  [{ pattern: "\\Aa\\Z" }, '"pattern"', "a"],
  [{ enum: [{}] }, '"enum"', {}],
  [{ patternProperties: { "^x": {} }, additionalProperties: false }, '"patternProperties"', { x: 1 }],
  [{ $ref: "https://example.com/a.json" }, "the reference", 1],
  [ref("Loop"), "the reference", null],
  [{ minimum: 1, anyOf: [{ minimum: 0 }] }, '"minimum" beside "anyOf"', 1],
  [{ ...ref("A"), type: "string" }, '"type" beside "$ref"', { kind: "a" }],
  [{ properties: {}, required: ["a"] }, 'the required key "a"', { a: 1 }],
  [{ properties: { a: {} }, propertyNames: { pattern: "b" } }, '"propertyNames"', { b: 1 }],
  [5, "the schema 5", 1],
] as const;

it.each(SPELLINGS)("enforces %j", async (schema, good, bad) => {
  const made = taking(schema, { definitions });
  expect(await call(made, JSON.stringify({ value: good }))).toEqual(good);
  expect((await refusal(call(made, { value: bad }))).code).toBe("invalid_arguments");
  expect(() => forOpenAI(toolset(made), { strict: true })).not.toThrow();
});

it.each(UNENFORCED)("refuses %j at creation, and says where", (schema, what) => {
  expect(() => taking(schema, { definitions })).toThrow(`cannot enforce ${what}`);
  expect(() => taking(schema, { definitions })).toThrow('at #/properties/value in the tool "t"');
});

it("puts a root that is a reference in place, and keeps only the definitions in use", () => {
  const { parameters } = fromSchema({ name: "t", parameters: { ...ref("A"), definitions } }, () => 0).schema;
  expect(parameters).toEqual(tagged("a"));
});

it("refuses a root that is not an object", () => {
  expect(() => fromSchema({ name: "t", parameters: { type: "string" } }, () => 0)).toThrow(/root/);
});

describe("a remote server's schema", () => {
  const remote = (inputSchema: object) => fromRemoteSchema({ name: "t", inputSchema }, (args) => args);

  it.each([...SPELLINGS, ...UNENFORCED.map(([schema, , good]) => [schema, good])])(
    "takes what fits %j",
    async (schema, value) => {
      const args = { value, unnamed: 1 };
      expect(await repaired(remote({ properties: { value: schema }, definitions }), args)).toEqual({
        value: args,
        repairs: [],
      });
    },
  );

  it("enforces what it can, and shows the rest", async () => {
    const made = remote({
      properties: { to: { type: "string", description: "Who.", format: "email", maxLength: 3 } },
      oneOf: [{ required: ["to"] }, { required: ["cc"] }],
    });
    expect(made.schema.parameters).toMatchObject({
      description: '{"oneOf":[{"required":["to"]},{"required":["cc"]}]}',
      properties: { to: { description: 'Who. ({"format":"email"})' } },
    });
    expect(await call(made, { to: "ann" })).toEqual({ to: "ann" });
    expect((await refusal(call(made, { to: "anna" }))).issues).toMatchObject([{ path: ["to"] }]);
  });

  it("takes a string that its server may parse itself", async () => {
    const made = remote({ properties: { to: { type: ["string", "array"] } } });
    expect(await call(made, { to: '["ann"]' })).toEqual({ to: '["ann"]' });
  });

  it("never throws, whatever it is", async () => {
    const cyclic = { properties: {} };
    cyclic.properties = { cyclic };
    for (const schema of [cyclic, null, [], "text", { type: "string" }, { properties: 1 }, { $ref: "#" }]) {
      expect(await call(remote(schema), { a: 1 })).toEqual({ a: 1 });
    }
  });
});

describe("another library's schema", () => {
  const parameters = z.object({ name: z.string().trim().describe("Who"), times: z.number().default(2) });

  it("is shown and applied, as a tool's input is", async () => {
    const greet = fromSchema(
      { name: "greet", parameters },
      ({ name, times }, context) => `${name.repeat(times)}${context}`,
    );
    expect(greet.schema.parameters.properties).toEqual({
      name: { type: "string", description: "Who" },
      times: { type: "number", default: 2 },
    });
    expect(await call(greet, { name: " a " }, { context: "!" })).toBe("aa!");
  });

  it.for([
    [zod3.object({}), "Use zod 4.2 or later"],
    [parameters.shape, "Wrap it in z.object()"],
  ])("throws with the fix if it has no JSON Schema", ([inputSchema, message]) => {
    expect(() => fromSchema({ name: "t", inputSchema }, () => 1)).toThrow(message);
  });
});

it.for([
  [z.object({ id: z.number() }), { id: 1 }],
  [z.object({ id: z.number() }).meta({ id: "Row" }), { id: 1 }],
  [z.object({ at: z.date() }), { at: "1970-01-01T00:00:00.000Z" }],
  [{ type: "object", properties: { id: { type: "number" } } }, { id: 1 }],
  [
    { type: "object", properties: { id: {} }, additionalProperties: true },
    { id: 1, at: "1970-01-01T00:00:00.000Z", more: 2 },
  ],
])("an outputSchema is kept, and cuts the result: %#", async ([outputSchema, value]) => {
  const get = fromSchema({ name: "get", outputSchema }, () => ({ id: 1, at: new Date(0), more: 2 }));
  expect(get.returns).toMatchObject({ type: "object", properties: {} });
  expect((await adapt(toolset(get))[0].run({})).value).toEqual(value);
});

it("toModel may stand beside an outputSchema", async () => {
  const outputSchema = z.object({ id: z.number() });
  const get = fromSchema({ name: "get", outputSchema }, () => ({ id: 1 }), { toModel: ({ id }) => ({ number: id }) });
  expect((await adapt(toolset(get))[0].run({})).text).toBe('{"number":1}');
});
