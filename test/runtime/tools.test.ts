import { isTool, isToolset, schema, ToolError, tool, toolset } from "toolsig";
import { describe, expect, it, vi } from "vitest";
import { call, namesOf, refusal } from "./support.js";

enum Level {
  Low = 1,
  Middle,
  High,
}

/** Adds two numbers. */
const add = tool((a: number, b = 1) => a + b, { name: "math.add" });
const zip = tool(() => "zip");

describe("a tool", () => {
  it("is still its function, which is left untouched", () => {
    const double = (n: number) => n * 2;
    const doubled = tool(double);
    expect([doubled(2), doubled.call(null, 3), doubled instanceof Function]).toEqual([4, 6, true]);
    expect([isTool(doubled), isTool(double), Object.keys(double)]).toEqual([true, false, []]);
  });

  it("has its name, and the properties of its function", () => {
    const lookUp = tool(
      Object.assign((id: number) => id, { cacheSize: 5 }),
      { name: "find" },
    );
    expect([lookUp.name, lookUp.cacheSize]).toEqual(["find", 5]);
  });

  it("shows one literal in every form, under a legal name where one is needed", () => {
    expect(zip.openai.function).toBe(zip.schema);
    expect(add.openai).toEqual({ type: "function", function: { ...add.schema, name: "math_add" } });
    expect(add.gorilla).toEqual({ api_call: "math.add", ...add.schema });
    expect(add.gorilla.parameters).toBe(add.schema.parameters);
  });

  it("keeps long and non-Latin names apart", async () => {
    const names = ["天气", "时间", "$get", "2fa", `${"a".repeat(70)}1`, `${"a".repeat(70)}2`];
    const tools = toolset(names.map((name) => tool(() => name, { name })));
    for (const [index, { function: shown }] of tools.openai.entries()) {
      expect(shown.name).toMatch(/^[A-Za-z_][\w-]{0,63}$/);
      expect(await tools.invoke(shown.name, {})).toBe(names[index]);
    }
  });

  it("says why it was not compiled", async () => {
    const hidden = await vi.importActual<Record<string, () => unknown>>("toolsig");
    const uncompiled = (...args: unknown[]) => Reflect.apply(hidden.tool, undefined, args);
    expect(() => uncompiled(() => 1)).toThrow(/not set up for this file: run "npx toolsig init"/);
    expect(() => [() => 1].map(uncompiled)).toThrow(/^tool\(\) was called indirectly/);
    expect(() => uncompiled(() => 1, undefined, { v: 4 })).toThrow(/a newer toolsig \(format 4\)/);
  });
});

describe("run-time options", () => {
  const stock = (shelf: string, tags?: string[] | null, level = Level.Low) => ({ shelf, tags, level });

  it("change what is shown and what is enforced", async () => {
    const make = (shelves: string[]) =>
      tool(stock, {
        name: `stock_${shelves.length}`,
        description: `${shelves.length} shelves`,
        parameters: { shelf: { enum: shelves, description: "Where" }, tags: { enum: ["new"] } },
      });
    const [first, second] = [make(["A1"]), make(["B1", "B2"])];
    expect(second.schema).toMatchObject({ name: "stock_2", description: "2 shelves" });
    expect(first.schema.parameters.properties.shelf).toEqual({ type: "string", enum: ["A1"], description: "Where" });
    expect(await call(first, { shelf: "a1", tags: null })).toEqual({ shelf: "A1", tags: null, level: Level.Low });
    expect((await refusal(call(first, { shelf: "B1", tags: ["old"] }))).issues).toHaveLength(2);
  });

  it("narrow an enum by its members, and withdraw a default that is no longer allowed", async () => {
    const urgent = tool(stock, { parameters: { level: { enum: [Level.High, Level.Middle] } } });
    expect(urgent.schema.parameters.properties.level).toEqual({ type: "string", enum: ["High", "Middle"] });
    expect(await call(urgent, { shelf: "a", level: "High" })).toMatchObject({ level: Level.High });
    for (const level of [undefined, "Low", 1]) {
      expect((await refusal(call(urgent, { shelf: "a", level }))).issues).toMatchObject([{ path: ["level"] }]);
    }
  });

  it.each([
    [{ shelve: { enum: ["a"] } }, /no parameter "shelve"/],
    [{ shelf: { enum: [1] } }, /values of its type, not \[1\]/],
    [{ shelf: { enum: [] } }, /one or more/],
  ])("refuse %j", (parameters, message) => {
    expect(() => tool(stock, { name: "stock", parameters })).toThrow(message);
  });
});

describe("a toolset", () => {
  it("takes tools, toolsets, lists and modules, and holds each tool once", () => {
    expect(namesOf(toolset(zip, [toolset(add), [zip]]))).toEqual(["zip", "math.add"]);
    const namespace = Object.freeze({ a: zip, b: add, helper() {}, version: 1 });
    expect(namesOf(toolset(namespace))).toEqual(["math.add", "zip"]);
    expect([...toolset(new Set([zip]), {}, [])]).toEqual([zip]);
  });

  it("cannot be changed", () => {
    const members = [zip];
    const tools = toolset(members);
    members.pop();
    tools.schemas.pop();
    expect([namesOf(tools), Object.isFrozen(tools)]).toEqual([["zip"], true]);
  });

  it.each(["math.add", "math_add"])("refuses another tool named %s", (name) => {
    expect(() =>
      toolset(
        add,
        tool(() => 0, { name }),
      ),
    ).toThrow(/share the name "math_add"/);
  });

  it.each([[() => 1], [{ plain() {} }], [undefined], ["zip"], [Promise.resolve()]])("refuses %o", (member) => {
    expect(() => toolset(member)).toThrow(/holds no tool/);
  });

  it.each([
    { name: "math.add", arguments: { a: 2 } },
    { id: "c1", type: "function", function: { name: "math_add", arguments: '{"a":2}' } },
    { type: "tool_use", name: "math_add", input: { a: 2 } },
    { name: "math_add", args: { a: 2 } },
  ])("invokes %j", async (toolCall) => {
    const { invoke } = toolset(add);
    expect(await invoke(toolCall)).toBe(3);
  });

  it("does not take a custom tool's call for its own", async () => {
    expect((await refusal(toolset(zip).invoke({ type: "custom", custom: { name: "zip" } }))).code).toBe("unknown_tool");
  });
});

it("works with the tools, toolsets and errors of another copy", async () => {
  vi.resetModules();
  const other = await import("toolsig");
  expect(other.ToolError).not.toBe(ToolError);
  const tools = other.toolset(toolset(add));
  expect(await tools.invoke("math_add", { a: "1" }, { timeoutMs: 1000 })).toBe(2);
  await expect(tools.invoke("math_add", {})).rejects.toBeInstanceOf(other.ToolError);
  expect(isToolset(tools)).toBe(true);

  class OutOfStock extends ToolError {}
  expect([new OutOfStock("") instanceof other.ToolError, new OutOfStock("") instanceof OutOfStock]).toEqual([
    true,
    true,
  ]);
  expect([new ToolError(""), new Error(""), null].map((error) => error instanceof OutOfStock)).toEqual([
    false,
    false,
    false,
  ]);
});

describe(".input", () => {
  const plan = tool((due: Date, level: Level, at?: [number, string]) => [due, level, at]);
  const { validate, jsonSchema } = plan.input["~standard"];

  it("gives repaired JSON, which it and invoke take again", async () => {
    const value = { due: "2030-01-01T00:00:00Z", level: "High" };
    expect(validate({ ...value, level: 3, at: null })).toEqual({ value });
    expect(validate(value)).toEqual({ value });
    expect(await call(plan, value)).toEqual([new Date("2030-01-01"), Level.High, undefined]);
  });

  it("gives issues rather than throwing", () => {
    expect(validate({ due: "2030-01-01T00:00:00Z" })).toEqual({
      issues: [{ path: ["level"], message: 'expected one of "Low", "Middle", "High", received nothing.' }],
    });
    expect(validate("{").issues[0].message).toMatch(/cut off/);
  });

  it("gives a fresh schema for each target that it knows", () => {
    const latest = jsonSchema.input({ target: "draft-2020-12" });
    expect(latest).toEqual(plan.schema.parameters);
    expect(latest.properties).not.toBe(plan.schema.parameters.properties);
    expect(jsonSchema.output({ target: "draft-07" }).properties.at).toEqual({
      type: "array",
      items: { anyOf: [{ type: "number" }, { type: "string" }] },
      minItems: 2,
      maxItems: 2,
    });
    expect(() => jsonSchema.input({ target: "draft-03" })).toThrow(/draft-03/);
  });
});

describe("schema<T>()", () => {
  interface Event {
    at: Date;
    /** @default "Low" */
    level?: Level;
  }
  const events = schema<Event[]>();
  const expected = [{ at: new Date("2030-01-01"), level: Level.Low }];

  it("yields the declared type from text and from JSON", () => {
    expect(events.json.type).toBe("array");
    expect(events.parse('```json\n[{"at":"2030-01-01T00:00:00Z"}]\n```')).toEqual(expected);
    expect(events["~standard"].validate([{ at: "2030-01-01T00:00:00Z" }])).toEqual({ value: expected });
    expect(() => events.parse('[{"at":"2030')).toThrow(ToolError);
  });

  it("takes a string for a value, not for text to parse", () => {
    expect(schema<string>()["~standard"].validate("[1]")).toEqual({ value: "[1]" });
    expect(() => schema<number>().parse("12 500")).toThrow(/nothing more/);
  });

  it("does not take blank text for an answer", () => {
    expect(() => schema<{ note?: string }[]>().parse("")).toThrow(ToolError);
  });
});
