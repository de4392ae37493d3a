import { type Context, forOpenAI, fromSchema, type PendingCall, ToolError, tool, toolset } from "toolsig";
import { describe, expect, test } from "vitest";
import { z } from "zod";
import { call, refusal, repaired } from "./support.js";

const Query = z.object({
  email: z.string().trim().toLowerCase().pipe(z.email()).describe("Whose orders"),
  limit: z.int().min(1).max(50, "Ask for less").default(10).describe("How many"),
  tags: z.array(z.string()).optional(),
});

/** Finds orders. */
const find = tool((query) => query, { input: Query });

describe("the schema is the tool's arguments", () => {
  test("its descriptions, bounds and defaults are shown", () => {
    expect(find.schema).toStrictEqual({
      name: "find",
      description: "Finds orders.",
      parameters: {
        type: "object",
        properties: {
          email: { type: "string", description: "Whose orders" },
          limit: { type: "integer", minimum: 1, maximum: 50, default: 10, description: "How many" },
          tags: { type: "array", items: { type: "string" } },
        },
        required: ["email"],
      },
    });
  });

  test("the function gets its output, after repairs", async () => {
    expect(await call(find, { email: " Ann@Example.com " })).toEqual({ email: "ann@example.com", limit: 10 });
    expect(await repaired(find, '{"email":"a@b.co","limit":"5","tags":null}')).toEqual({
      value: { email: "a@b.co", limit: 5 },
      repairs: ["quoted_literal@limit", "null_as_absent@tags"],
    });
  });

  test.for([
    [{ email: "nobody" }, "email: Invalid email address"],
    [{ email: "a@b.co", limit: 51 }, "limit: Ask for less"],
    [{ email: "a@b.co", limt: 5 }, 'Did you mean "limit"?'],
  ])("%j is refused", async ([args, text]) => {
    expect(await refusal(call(find, args))).toMatchObject({
      code: "invalid_arguments",
      message: expect.stringContaining(text),
    });
  });

  test("the schema alone judges text, which JSON Schema would misread", async () => {
    const input = z.object({ code: z.string().regex(/^[a-f\-@]+$/i), short: z.string().trim().max(2), url: z.url() });
    const args = { code: "AB", short: " ab ", url: "https://example.com/é" };
    const echo = tool((given) => given, { input });
    expect(await call(echo, args)).toEqual({ ...args, short: "ab" });
    expect(await refusal(call(echo, { ...args, code: "z" }))).toMatchObject({ issues: [{ path: ["code"] }] });
  });

  test("a root that is named or recursive has its properties in place", async () => {
    const Tree = z.object({
      size: z.number(),
      get kids() {
        return z.array(Tree).optional();
      },
    });
    for (const input of [Tree, Tree.meta({ id: "Tree" })]) {
      const grow = tool((tree): unknown => tree, { input });
      expect(Object.keys(grow.schema.parameters.properties)).toEqual(["size", "kids"]);
      expect(await call(grow, { size: 1, kids: [{ size: "2" }] })).toEqual({ size: 1, kids: [{ size: 2 }] });
    }
  });

  test("the parameters option narrows it", async () => {
    const only = tool((query) => query.email, { input: Query, parameters: { email: { enum: ["a@b.co"] } } });
    expect(await call(only, { email: "a@b.co" })).toBe("a@b.co");
    expect((await refusal(call(only, { email: "c@d.co" }))).code).toBe("invalid_arguments");
  });

  test("one that cannot be shown throws, with the fix", () => {
    expect(() => tool(() => 1, { name: "t", input: z.object({ at: z.date() }) })).toThrow(
      /Date cannot.*z\.iso\.datetime/,
    );
    expect(() => tool(() => 1, { name: "t", input: z.string() })).toThrow(/not an object.*z\.object/);
    const either = z.union([z.object({ a: z.string() }), z.object({ b: z.string() })]);
    expect(() => tool(() => 1, { name: "t", input: either })).toThrow("not an object");
  });

  test("one that the build did not see, or that is missing, throws", () => {
    const hidden = ((): object => ({ input: Query }))();
    expect(() =>
      tool(function t(id: string) {
        return id;
      }, hidden),
    ).toThrow("not compiled");
    expect(() => tool(() => 1, { name: "t", input: undefined as unknown as typeof Query })).toThrow("not compiled");
  });
});

describe("the rest works as for any tool", () => {
  const Pay = z.object({
    cents: z.string().transform(Number),
    env: z.enum(["test", "live"]).default("live"),
  });
  const pay = tool(({ cents, env }, user: Context<{ id: string }>) => `${user.id} ${cents + 1} ${env}`, {
    input: Pay,
    check: ({ cents }) => cents !== 13,
    needsApproval: ({ cents }) => cents > 100,
  });
  const context = { id: "u1" };

  test.for([pay, tool(pay, { name: "again" })])("rules get the output, and an approver the JSON", async (each) => {
    const asked: PendingCall[] = [];
    const options = { context, approve: (pending) => asked.push(pending) > 0 };
    expect(await call(each, { cents: "5" }, options)).toBe("u1 6 live");
    expect((await refusal(call(each, { cents: "13" }, options))).code).toBe("invalid_arguments");
    expect((await refusal(call(each, { cents: "500" }, { context }))).code).toBe("denied");
    expect(await call(each, { cents: "500" }, options)).toBe("u1 501 live");
    expect(asked.map((pending) => pending.arguments)).toEqual([{ cents: "500", env: "live" }]);
    expect(await each.needsApproval({ cents: "5" }, context)).toBe(false);
  });

  test("what a rule or an earlier try does to the output does not reach the function", async () => {
    const seen: number[][] = [];
    const take = tool(({ ids }) => void seen.push(ids.splice(0)), {
      input: z.object({ ids: z.array(z.number()) }),
      check: ({ ids }) => ids.pop() !== 0,
    });
    const twice = toolset({ take }).use((_, next) => next().then(next));
    await twice.invoke("take", { ids: [1, 2] });
    expect(seen.join(" ")).toBe("1,2 1,2");
  });

  test("a wrapped tool's rule cannot waive approval for values that a new schema changes", async () => {
    const send = tool((sum: { n: number }) => sum.n, { needsApproval: ({ n }) => n > 50 });
    const inDollars = tool(send, { input: z.object({ n: z.number().transform((n) => n * 100) }) });
    expect((await refusal(call(inDollars, { n: 1 }))).code).toBe("denied");
  });

  test("fromSchema refuses the option, which it would not apply", () => {
    expect(() => fromSchema({ name: "pay" }, () => 1, { input: Pay } as object)).toThrow('the option "input"');
  });

  test("a rule cannot waive approval for a default that only the function has", async () => {
    const input = z.object({ cents: z.number().optional() });
    const send = tool(({ cents = 9000 }) => cents, { input, needsApproval: ({ cents }) => Number(cents) > 100 });
    expect(await call(send, { cents: 1 })).toBe(1);
    expect((await refusal(call(send, {}))).code).toBe("denied");
    const other = tool(({ cents, size = 1 }) => size * Number(cents), {
      input: input.extend({ size: z.number().optional() }),
      needsApproval: ({ cents }) => Number(cents) > 100,
    });
    expect(await call(other, { cents: 2 })).toBe(2);
    const plain = tool(({ cents }) => cents, {
      input: input.partial(),
      needsApproval: ({ cents }) => Number(cents) > 100,
    });
    expect(await call(plain, {})).toBeUndefined();
  });

  test("a default that changes is made for each call, and is never shown as what will run", async () => {
    let next = 0;
    const make = tool(({ key }) => key, {
      input: z.object({ key: z.number().default(() => next++) }),
      needsApproval: true,
    });
    const asked: unknown[] = [];
    const options = { approve: (pending) => asked.push(pending.arguments) > 0 };
    expect(await call(make, {}, options)).not.toBe(await call(make, {}, options));
    expect(asked).toEqual([{}, {}]);
  });

  test("validation may be asynchronous, and runs in the call's turn", async () => {
    const made = new Set<string>();
    const exists = z.string().refine(async (name) => made.has(name), "No such folder");
    const create = tool((name: string) => void made.add(name));
    const open = tool(({ name }) => `opened ${name}`, { input: z.object({ name: exists }) });
    const tool_calls = ["open", "create", "open"].map((name, at) => ({
      id: `${at}`,
      type: "function" as const,
      function: { name, arguments: '{"name":"a"}' },
    }));
    const messages = await forOpenAI(toolset(create, open)).run({ choices: [{ message: { tool_calls } }] });
    expect(messages.map(({ content }) => content)).toEqual([
      expect.stringContaining("name: No such folder"),
      "null",
      "opened a",
    ]);
  });

  test("the result is cut, and an exception in the schema is hidden", async () => {
    const row = { id: 1, secret: "s" };
    const input = z.object({
      id: z.number().refine((id) => {
        if (id < 0) throw new Error("password");
        if (id === 0) throw new ToolError("Not zero.");
        return true;
      }),
    });
    const get = tool((): { id: number } => row, { input });
    const tool_calls = [1, -1, 0].map((id) => ({
      id: `${id}`,
      type: "function" as const,
      function: { name: "get", arguments: `{"id":${id}}` },
    }));
    const messages = await forOpenAI(toolset(get)).run({ choices: [{ message: { tool_calls } }] }, { onError() {} });
    expect(messages.map(({ content }) => content)).toEqual(['{"id":1}', "Error: The tool failed.", "Error: Not zero."]);
  });
});

describe("a call does not run without a key that it gave", () => {
  const [plain, trial] = [{ id: z.string() }, { id: z.string(), dryRun: z.boolean() }];
  const taking = (job: z.ZodType) => tool((given) => given, { name: "run", input: z.object({ jobs: z.array(job) }) });
  const args = { jobs: [{ id: "a" }, { id: "b", dryRun: true }] };

  test.for([
    z.union([z.object(plain), z.object(trial)]),
    z.union([z.object(plain).meta({ id: "Plain" }), z.object(trial).meta({ id: "Trial" })]),
    z.union([z.object({ ...plain, force: z.boolean().default(true) }), z.object(trial)]).nullable(),
    z.intersection(z.object(plain).meta({ id: "Part" }), z.object({ note: z.string().optional() })),
  ])("where a library drops it: %#", async (job) => {
    await expect(call(taking(job), args)).rejects.toThrow('dropped the key "dryRun"');
    expect(await call(taking(job), { jobs: [{ id: "a" }] })).toMatchObject({ jobs: [{ id: "a" }] });
  });

  test.for([z.union([z.strictObject(plain), z.strictObject(trial)]), z.union([z.object(trial), z.object(plain)])])(
    "but it runs where the branches are told apart: %#",
    async (job) => expect(await call(taking(job), args)).toEqual(args),
  );

  test("a transformation may use a key up", async () => {
    const kinds = z.discriminatedUnion("is", [z.object({ is: z.literal("a") }), z.object({ is: z.literal("b") })]);
    const job = z.object({ kind: kinds.nullable() }).transform(({ kind }) => ({ name: kind?.is }));
    expect(await call(taking(job), { jobs: [{ kind: { is: "b" } }] })).toEqual({ jobs: [{ name: "b" }] });
  });
});
