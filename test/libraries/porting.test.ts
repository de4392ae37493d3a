// Schemas, generated types and functions that an application already has.
import { Ajv2020 } from "ajv/dist/2020.js";
import { adapt, forAnthropic, forGemini, forOpenAI, toolset } from "toolsig";
import { describe, expect, test } from "vitest";
import { declarations } from "../../runtime/search/index.js";
import { once } from "../../transformer/memoise.js";
import { compile } from "./compile.js";
import { generatePrismaClient } from "./prisma.js";

const IMPORTS = `import { fromSchema, tool } from "toolsig";
import { z } from "zod"; import * as v from "valibot"; import { type } from "arktype"; import { Effect as E, Schema as S } from "effect";
import { toStandardJsonSchema } from "@valibot/to-json-schema";\n`;

/** The same arguments in each library. */
const INPUTS = {
  zod: `z.object({
    name: z.string().trim().describe("Who"), limit: z.number().max(50).default(10), note: z.string().optional(),
    to: z.discriminatedUnion("by", [z.object({ by: z.literal("id"), id: z.number() }), z.object({ by: z.literal("tag"), tag: z.string() })]),
    range: z.tuple([z.number(), z.string()]), labels: z.record(z.string(), z.number()) })`,
  valibot: `toStandardJsonSchema(v.object({
    name: v.pipe(v.string(), v.description("Who"), v.trim()), limit: v.optional(v.pipe(v.number(), v.maxValue(50)), 10), note: v.optional(v.string()),
    to: v.variant("by", [v.object({ by: v.literal("id"), id: v.number() }), v.object({ by: v.literal("tag"), tag: v.string() })]),
    range: v.strictTuple([v.number(), v.string()]), labels: v.record(v.string(), v.number()) }))`,
  ArkType: `type({
    name: type("string").describe("Who").pipe((name) => name.trim()), limit: "number <= 50 = 10", "note?": "string",
    to: type({ by: "'id'", id: "number" }).or({ by: "'tag'", tag: "string" }),
    range: ["number", "string"], labels: { "[string]": "number" } })`,
  Effect: `S.toStandardJSONSchemaV1(S.toStandardSchemaV1(S.Struct({
    name: S.Trim.pipe(S.annotateEncoded({ description: "Who" })), note: S.optionalKey(S.String),
    limit: S.Finite.check(S.isLessThanOrEqualTo(50)).pipe(S.withDecodingDefaultKey(E.succeed(10))),
    to: S.Union([S.Struct({ by: S.Literal("id"), id: S.Finite }), S.Struct({ by: S.Literal("tag"), tag: S.String })]),
    range: S.Tuple([S.Finite, S.String]), labels: S.Record(S.String, S.Finite) })))`,
};

const compiled = once(() => {
  const tools = Object.entries(INPUTS).map(
    ([name, input]) => `/** Finds. */ export const ${name} = tool((args) => args, { name: "find", input: ${input} });`,
  );
  return compile(IMPORTS + tools.join("\n")).run();
});

describe.for(Object.keys(INPUTS))("an input of %s", (library) => {
  const tools = once(() => toolset(compiled()[library]));
  const SENT = { name: " Ann ", to: { by: "id", id: 1 }, range: [1, "a"], labels: { a: 1 } };
  const GIVEN = { ...SENT, name: "Ann", limit: 10 };

  test("is shown, and types the function's result", () => {
    const { schema, returns } = tools().get("find");
    expect(schema.parameters.properties).toMatchObject({ name: { description: "Who" }, limit: { maximum: 50 } });
    expect(returns.properties).toMatchObject({ name: { type: "string" }, limit: { type: "number" } });
    expect(declarations(tools())).toMatch(/range: ?\[number, ?string\]/);
    for (const provider of [forOpenAI, forAnthropic, forGemini])
      expect(JSON.stringify(provider(tools()).tools)).not.toMatch(/oneOf|\$schema|"items":false/);
  });

  test("gives the function its output, after repairs", async () => {
    expect(await tools().invoke("find", SENT)).toEqual(GIVEN);
    expect(await tools().invoke("find", { ...SENT, note: null, to: '{"by":"id","id":"1"}' })).toEqual(GIVEN);
    for (const wrong of [{ limit: 51 }, { range: [1, "a", 2] }, { to: { by: "id", tag: "a" } }])
      await expect(tools().invoke("find", { ...SENT, ...wrong })).rejects.toMatchObject({ code: "invalid_arguments" });
  });

  test("works in strict mode", async () => {
    const [{ jsonSchema, run }] = adapt(tools(), { strict: true });
    const form = { ...SENT, limit: null, note: null, range: { 0: 1, 1: "a" }, labels: [{ key: "a", value: 1 }] };
    const validate = new Ajv2020({ strict: false }).compile(jsonSchema);
    expect(validate(form), JSON.stringify([validate.errors, jsonSchema])).toBe(true);
    expect((await run(form)).value).toEqual(GIVEN);
  });
});

test("a result is cut to an outputSchema that is written as open, or in parts", async () => {
  const schemas = [
    "S.toStandardJSONSchemaV1(S.toStandardSchemaV1(S.Struct({ id: S.Finite, owner: S.Struct({ name: S.String }) })))",
    "toStandardJsonSchema(v.intersect([v.object({ id: v.number() }), v.object({ owner: v.object({ name: v.string() }) })]))",
  ];
  const { tools } = compile(`${IMPORTS}const row = { id: 1, hash: "secret", owner: { name: "Ann", hash: "secret" } };
    export const tools = [${schemas}].map((outputSchema) => fromSchema({ name: "get", outputSchema }, () => row));`).run();
  for (const each of tools)
    expect((await adapt(toolset(each))[0].run({})).text).toBe('{"id":1,"owner":{"name":"Ann"}}');
});

test("a type that is inferred from more than plain types is a build error that names input", () => {
  const cases = [
    ["v.object({ a: v.optional(v.string()) })", "v.InferOutput<typeof X>"],
    ["v.object({ a: v.pipe(v.string(), v.minLength(1)) })", "v.InferOutput<typeof X>", 77057],
    ['v.object({ a: v.optional(v.string(), "a") })', "v.InferOutput<typeof X>", 77095],
    ["v.object({ a: v.pipe(v.string(), v.trim()) })", "v.InferOutput<typeof X>", 77095],
    [`type({ a: "string", b: "'a=b' | 'c.d'" })`, "typeof X.infer"],
    ['type({ a: "number >= 1" })', "typeof X.infer", 77057],
    ['type({ a: "number = 1" })', "typeof X.infer", 77095],
    ['type({ a: "string.trim" })', "typeof X.infer", 77095],
    ["S.Struct({ a: S.optionalKey(S.String) })", "typeof X.Type"],
    ["S.Struct({ a: S.Number.check(S.isGreaterThan(0)) })", "typeof X.Type", 77057],
    ["S.Struct({ a: S.Int })", "S.Schema.Type<typeof X>", 77057],
    ["S.Struct({ a: S.NonEmptyString })", '(typeof X)["Type"]', 77057],
    ["S.Struct({ a: S.Trim })", "typeof X.Type", 77095],
    ['S.Struct({ a: S.String.annotate({ description: "A" }) })', "typeof X.Type", 77095],
  ];
  const lines = cases.map(
    ([schema, type]) => `{ const X = ${schema}; /** Does. */ const t = tool((a: ${type}) => 1); }`,
  );
  const { diagnostics } = compile(IMPORTS + lines.join("\n")).analysis;
  const found = cases.map((_, at) => diagnostics.find(({ line }) => line === at + 4)?.code);
  expect(found).toEqual(cases.map(([, , code]) => code));
  for (const { message } of diagnostics) expect(message).toContain("`input`");
});

test("valibot and Effect without their converters are a build error that names them", () => {
  const { diagnostics } = compile(`${IMPORTS} /** Does. */ const a = tool(() => 1, { input: v.object({}) });
    /** Does. */ const b = tool(() => 1, { input: S.Struct({}) });`).analysis;
  const names = expect.stringMatching(/toStandardJsonSchema.*toStandardJSONSchemaV1/);
  expect(diagnostics.map(({ message }) => message)).toEqual([names, names]);
});

test("Prisma's generated inputs are read as a package's", async () => {
  const { create, find } = compile(`import { tool } from "toolsig";
    import type { Prisma } from "${generatePrismaClient()}";
    /** Adds. */ export const create = tool((data: Prisma.InvoiceCreateManyInput): unknown => data);
    /** Finds. */ export const find = tool((where: Prisma.InvoiceWhereInput): unknown => where);`).run({
    allowsProblems: true,
  });
  const data = { id: 1, total: "19.90", serial: 5, meta: [{ tags: ["a", null] }], pin: "1" };
  expect(await toolset(create).invoke("create", data)).toEqual(data);
  const where = { OR: [{ total: { gte: 5 } }, { meta: { path: ["a"], equals: 1 } }] };
  expect(await toolset(find).invoke("find", where)).toEqual(where);
});

test("a date-fns function gets one error, whose wrapper builds and runs", async () => {
  const header = 'import { tool } from "toolsig"; import { addDays, format } from "date-fns";\n';
  const { diagnostics } = compile(`${header} tool(addDays); tool(format);`).analysis;
  expect(diagnostics.map(({ code }) => code)).toEqual([77100, 77100]);
  const [first, second] = diagnostics.map(({ message }) => /`(tool\(.*)`/.exec(message)[1]);
  expect(second).toBe("tool((date: string | number | Date, formatStr: string) => format(date, formatStr))");
  const { later } = compile(`${header} /** Adds days. */ export const later = ${first};`).run();
  expect(await toolset(later).invoke("later", { date: 0, amount: 1 })).toEqual(new Date(86_400_000));
});

test("a call does not run without the keys or items that valibot drops", async () => {
  const { move } = compile(`${IMPORTS} const id = v.string();
    /** Moves. */ export const move = tool((given) => given, { input: toStandardJsonSchema(v.object({
      to: v.optional(v.tuple([v.number(), v.number()])),
      job: v.optional(v.union([v.object({ id }), v.object({ id, dryRun: v.boolean() })])),
    })) });`).run();
  const call = (args: object) => toolset(move).invoke("move", args);
  expect(await call({ to: [1, 2], job: { id: "a" } })).toEqual({ to: [1, 2], job: { id: "a" } });
  await expect(call({ to: [1, 2, 3] })).rejects.toThrow('dropped the key "2"');
  await expect(call({ job: { id: "a", dryRun: true } })).rejects.toThrow('dropped the key "dryRun"');
});
