import fc from "fast-check";
import { forGorilla, ToolError, tool, toolset } from "toolsig";
import { beforeEach, describe, expect, it, vi } from "vitest";
import { refusal } from "./support.js";

const ran = vi.fn();
beforeEach(() => {
  ran.mockClear();
});

const ride = tool(
  (loc: string, time = 5, stops?: number[]) => {
    ran();
    return stops ? [loc, time, stops] : [loc, time];
  },
  { name: "uber.ride" },
);
const echo = tool((value?: unknown) => value);
const fail = tool((): void => {
  throw new ToolError("No cars.");
});
type Size = "small" | "large";
const getStock = tool(
  (
    sku: string,
    max_age?: number,
    sizes?: Size[],
    box?: { size: Size; label?: string } | { byShop: Record<string, Size> },
  ) => {
    ran();
    return { sku, max_age, sizes, box };
  },
  { name: "get_stock" },
);
const tools = toolset(ride, echo, fail, getStock);
const gorilla = forGorilla(tools);

it("lists the tools under their dotted names", () => {
  expect(gorilla.tools).toEqual(tools.gorilla);
  expect(gorilla.tools[0].api_call).toBe("uber.ride");
});

it.each([
  ["uber.ride(loc='Berkeley', time=600)", ["Berkeley", 600]],
  ['uber.ride("Berkeley", 600)', ["Berkeley", 600]],
  ["uber.ride ( 'a' , stops = (1, 2) , )", ["a", 5, [1, 2]]],
  ["uber.ride(loc='Berkeley', time=None, stops=3)", ["Berkeley", 5, [3]]],
  ["functions.uber_ride(loc='a') # nearby", ["a", 5]],
])("runs %s", async (text, value) => {
  expect(await gorilla.invoke(text)).toEqual([value]);
});

it.each([
  ["[True, false, None, null]", [true, false, null, null]],
  ["[-1, +2, .5, 3., 1_000, 1e-2]", [-1, 2, 0.5, 3, 1000, 0.01]],
  ["[(), (1), (1,), ((1, 2), 3)]", [[], 1, [1], [[1, 2], 3]]],
  ["{'a': {\"b\": 1}, 2: 'c'}", { a: { b: 1 }, 2: "c" }],
  [String.raw`'it\'s\n\x41\u00e9\U0001F600\101\d'`, "it's\nAé😀A\\d"],
  [String.raw`r'C:\new\''`, String.raw`C:\new\'`],
  [`'''a 'b' ''c\n'''`, "a 'b' ''c\n"],
  [`["", """""", 'f(x=1), <<function>> #']`, ["", "", "f(x=1), <<function>> #"]],
])("reads the literal %s", async (literal, value) => {
  expect(await gorilla.invoke(`echo(value=${literal})`)).toEqual([value]);
});

const SEVERAL = [
  "[echo(1), echo(value=2)]",
  "[\n  echo(1),\n  echo(2),\n]",
  "`echo(1), echo(2)`",
  "```tool_code\r\necho(1)\r\necho(2)\r\n```",
  "```python\n[echo(1), echo(2)]\n```",
  "<TOOLCALL>[echo(1), echo(2)]</TOOLCALL>",
  "['echo(1)', \"echo(value=2)\"]",
];

it.each([...SEVERAL, "echo(1), echo(2)", "\ufeffecho(1); echo(2)\n", "<<function>>echo(1)<<function>>echo(2)"])(
  "runs each call in %j",
  async (text) => {
    expect(await gorilla.invoke(text)).toEqual([1, 2]);
  },
);

it.each([...SEVERAL, `uber.ride(loc='a\\x41', time=600, stops=[1, (2)])`, `echo("""a""")`])(
  "runs no prefix of %j",
  async (text) => {
    for (let end = 1; end < text.length; end++) {
      const outcome = await gorilla.invoke(text.slice(0, end)).catch((error) => error.code);
      expect(outcome, text.slice(0, end)).toEqual(text.slice(0, end).includes("(") ? "truncated" : []);
    }
  },
);

const ONE = '{"name": "echo", "arguments": {"value": 1}}';
const TWO = '{"name": "echo", "parameters": {"value": 2}}';
const WRAPPED_JSON = [
  `<tool_call>\n${ONE}\n</tool_call>\n<tool_call>${TWO}</tool_call>`,
  `[TOOL_CALLS] [${ONE}, ${TWO}]`,
  '[TOOL_CALLS]echo[ARGS]{"value": 1}[TOOL_CALLS]echo{"value": 2}',
  '<function=echo>{"value": 1}</function><function=echo>{"value": 2}</function>',
  `<TOOLCALL>[${ONE}, ${TWO}]</TOOLCALL>`,
  `\`\`\`json\n[${ONE}, ${TWO}]\n\`\`\``,
  `<|python_tag|>${ONE}; ${TWO}`,
];

it.each([
  ...WRAPPED_JSON,
  `${ONE}\r\n${TWO}<|eom_id|>`,
  "<|python_tag|>[echo(1), echo(2)]",
  "<think>Not fail(), but:\necho(3)</think>\n\necho(1), echo(2)",
  `<think></think><tool_call>${ONE}</tool_call><tool_call>${TWO}</tool_call><|im_end|>\n`,
  `[THINK]Not fail().[/THINK][TOOL_CALLS][${ONE}, ${TWO}]`,
  "<|python_start|>[echo(1), echo(2)]<|python_end|><|eot|>",
  "echo(1), echo(2)<end_of_turn>",
  "echo(1); echo(2);",
  "[echo(1)]\n[echo(2)]",
  "(echo(1), echo(2))",
  `{"tool_calls": [${ONE}, ${TWO}]}`,
  `{"thought": "Both.", "tool_calls": [{"id": "a", "type": "function", "function": {"name": "echo", "arguments": "{\\"value\\": 1}"}}, ${TWO}]}`,
  `<function_call> ${ONE} <function_call> ${TWO}`,
  `<function_call>${ONE}</function_call>\n<function_call>${TWO}</function_call>\nOne moment.`,
  'echo\n{"value": 1}\necho\r\n{"value": 2}',
  `<tool_call>${ONE}</tool_call>\n<tool_call>${TWO}</tool_call>\nThat's echo(3), in a moment.`,
  "<TOOLCALL>[echo(1), echo(2)]</TOOLCALL> Done",
  "The prompt opened this thought.\n</think>\n[echo(1), echo(2)]",
])("runs each call in %j", async (text) => {
  expect(await gorilla.invoke(text)).toEqual([1, 2]);
});

it.each(WRAPPED_JSON)("runs part of %j only where it stops after a whole call", async (text) => {
  for (let end = 1; end < text.length; end++) {
    const start = text.slice(0, end);
    const outcome = await gorilla.invoke(start).catch((error) => (error instanceof ToolError ? [] : error));
    expect(outcome, start).toEqual(/(<\/\w+>\n?|\]\{"value": 1\}|\|>\{[^;]*\}\})$/.test(start) ? [1] : []);
  }
});

it.each([
  String.raw`[get\_stock(sku='a\_b', max\_age=1)]`,
  String.raw`['get\_stock("a\_b", 1)']`,
  String.raw`{"name": "get\_stock", "arguments": {"sku": "a\_b", "max\_age": 1}}`,
  String.raw`["get_stock(sku=\"a_b\", max_age=1)"]`,
  "['get_stock(sku='a_b', max_age=1)']",
  `'get_stock(sku="a_b", max_age=1)'`,
])("undoes Markdown's escapes and a string's quotes in %s", async (text) => {
  expect(await gorilla.invoke(text)).toEqual([{ sku: "a_b", max_age: 1 }]);
});

it("keeps a backslash that was itself escaped, and refuses one that may be Markdown's", async () => {
  expect(await gorilla.invoke(String.raw`get\_stock('a\\_b')`)).toEqual([{ sku: String.raw`a\_b` }]);
  expect((await refusal(gorilla.invoke(String.raw`get_stock('a\_b')`))).code).toBe("invalid_json");
});

describe("a bare word", () => {
  it.each([
    ["sizes=[small, LARGE]", { sizes: ["small", "large"] }],
    ["sizes=small", { sizes: ["small"] }],
    ["box={'size': large}", { box: { size: "large" } }],
    ["box={'byShop': {'a': small}}", { box: { byShop: { a: "small" } } }],
  ])("is a choice in %s", async (args, value) => {
    expect(await gorilla.invoke(`get_stock('a', ${args})`)).toEqual([{ sku: "a", ...value }]);
  });

  it.each([
    ["get_stock(sku=result_of_search)", ["sku"]],
    ["get_stock(small)", ["sku"]],
    ["get_stock('a', sizes=[small, medium])", ["sizes", 1]],
    ["get_stock('a', box={'size': small, 'label': small})", ["box", "label"]],
    ["echo([{'a': (1, b)}])", ["value", 0, "a", 1]],
  ])("is a variable in %s", async (text, path) => {
    const content = `uber.ride('a'), ${text}`;
    // Gorilla's server has already turned the word into text.
    const function_call = [1, 2].map(() => ({ name: "get_stock", arguments: { sku: "result_of_search" } }));
    for (const reply of [content, { content, function_call }]) {
      expect(await refusal(gorilla.invoke(reply))).toMatchObject({ code: "invalid_arguments", issues: [{ path }] });
    }
    expect(ran).not.toHaveBeenCalled();
  });
});

it("reads any calls in any form, and none of them within prose", async () => {
  const python = (value: unknown) => `echo(value=${JSON.stringify(value)})`;
  const json = (value: unknown) => JSON.stringify({ name: "echo", arguments: { value } });
  const forms: ((values: unknown[]) => string)[] = [
    (values) => values.map((value) => `${python(value)};`).join(" "),
    (values) => JSON.stringify(values.map(python)),
    (values) => `\`\`\`python\n[${values.map(python)}]\n\`\`\``,
    (values) => `{"tool_calls":[${values.map(json)}]}`,
    (values) => `${values.map((value) => `<tool_call>${json(value)}</tool_call>`).join("\n")} Done.`,
    (values) => values.map((value) => `<function_call> ${json(value)}`).join(" "),
    (values) => values.map((value) => `echo\n${JSON.stringify({ value })}`).join("\n"),
  ];
  const pieces = fc.constantFrom(..."'\"\\_)]#`\n", "</tool_call>", "<tool_call>", "fail()", "a\\_b=");
  const text = fc.array(pieces).map((each) => each.join(""));
  const values = fc.array(fc.oneof(text, fc.integer(), fc.array(text)), { minLength: 1, maxLength: 3 });
  await fc.assert(
    fc.asyncProperty(values, fc.constantFrom(...forms), async (sent, write) => {
      expect(await gorilla.invoke(write(sent))).toEqual(sent);
      expect(await gorilla.invoke(`You could write:\n${write(sent)}`)).toEqual([]);
    }),
    { seed: 1, numRuns: 300 },
  );
});

it("leaves the end of a thought alone within an argument", async () => {
  expect(await gorilla.invoke("echo('''a\n</think>fail()''')")).toEqual(["a\n</think>fail()"]);
});

it.each([
  ["<tool_call>RIDE", "truncated"],
  ["<tool_call>RIDE</tool_call><tool_", "truncated"],
  ['RIDE; {"name": "echo", "parameters": {"value": [1', "truncated"],
  ["<think>I could say\nuber.ride('a')", "truncated"],
  ["[THINK]I could say\nuber.ride('a')", "truncated"],
  ['{"arguments": {"loc": a b}, "name": "uber.ride"}', "invalid_json"],
  ["[TOOL_CALLS][RIDE, null]", "invalid_json"],
  ['[TOOL_CALLS][RIDE, {"name": "echo", "value": 1}]', "invalid_json"],
  ['[TOOL_CALLS][RIDE, {"name": "echo", "arguments": {}, "parameters": {"value": 1}}]', "invalid_json"],
  ["<tool_call><function=echo><parameter=value>1</parameter></function></tool_call>", "invalid_json"],
  ["uber.ride(loc='a') would book a car.", "invalid_json"],
  ["```python\nuber.ride(loc='a')\n```\nis how.", "invalid_json"],
  ["[uber.ride('a')][0]", "invalid_json"],
  ["RIDE is how to call it.", "invalid_json"],
  ["<function_call> RIDE and so on.", "invalid_json"],
  ["<tool_call>RIDE</tool_call> And then <tool_call>RIDE</tool_call>", "invalid_json"],
  ["<tool_call>RIDE</tool_call> No, wait.\n</think>\nNo tool fits.", "invalid_json"],
  ["<tool_call>RIDE</tool_call>\nAnd then:\n[echo(1)]", "invalid_json"],
  ["<tool_call>RIDE</tool_call> And then:\r\n```python\r\necho(1)\r\n```", "invalid_json"],
  ['<tool_call>RIDE</tool_call> And then:\n{\n  "name": "echo",\n  "arguments": {}\n}', "invalid_json"],
  ["<|im_start|>\nRIDE", "invalid_json"],
  ["['uber.ride', {'loc': 'a'}]", "invalid_json"],
  ["[{'uber.ride': {'loc': 'a'}}]", "invalid_json"],
  ['[{"name": "uber.ride", "loc": "a"}]', "invalid_json"],
  ['{"func": "uber.ride", "params": {"loc": "a"}}', "invalid_json"],
  ['uber.ride\n{"loc": "a"', "truncated"],
  [String.raw`[get\_stock(sku=1 + 1)]`, "invalid_json"],
  ["[TOOL_CALLS]echo{}[TOOL_CALLS]ehco{}", "unknown_tool"],
  ['[RIDE, {"name": "ehco", "arguments": {}}]', "unknown_tool"],
  ['[RIDE, {"name": "echo", "arguments": {"value": 9007199254740993}}]', "invalid_arguments"],
])("refuses %j as %s", async (text, code) => {
  const reply = text.replace("RIDE", '{"name": "uber.ride", "arguments": {"loc": "a"}}');
  expect((await refusal(gorilla.invoke(reply))).code).toBe(code);
  expect(ran).not.toHaveBeenCalled();
});

it.each([
  "",
  '{"name": "Ann", "age": 30}',
  '{"name": "fail"}',
  `Write <tool_call>${ONE}</tool_call>`,
  "<think>echo(1)</think>No tool fits.",
  "The page says </think>echo(1)",
  "I cannot help with that.",
  "Sorry(I can't) do that",
  "You could call uber.ride(loc='a').",
  "# Do not run this\nuber.ride(loc='a')",
  "[]",
  '{"tool_calls": []}',
  '<function_call> {"name": "no_function", "arguments": {}}',
  '{"echo": {"value": 1}}',
  '{"answer": "Sent.", "tool": "echo", "value": 1}',
  'Result\n{"value": 1}',
  '"Hello (again)"',
  "echo is a tool.",
  "- echo(value): repeats a value",
])("takes %j for prose", async (text) => {
  expect(await gorilla.invoke(text)).toEqual([]);
});

it.each(
  [
    ["echo(1 + 2)", "invalid_json"],
    ["echo(7 // 2\n)", "invalid_json"],
    ["echo(echo(1))", "invalid_json"],
    ["echo(process.env)", "invalid_json"],
    ["echo(nan)", "invalid_json"],
    ["echo(value=1, 2, )", "invalid_json"],
    ["echo(value=1, value=2)", "invalid_json"],
    ["echo(1, value=2)", "invalid_arguments"],
    ["echo(1, 2)", "invalid_arguments"],
    ["echo(9007199254740993)", "invalid_arguments"],
    ["echo(__proto__=1)", "invalid_arguments"],
    ["ehco(1)", "unknown_tool"],
    ["", "truncated"],
    ["ech", "truncated"],
    [`echo(${"(".repeat(1e5)}`, "too_large"],
  ].map(([text, code]) => ({ text, code })),
)("runs nothing when a later call is $text", async ({ text, code }) => {
  expect((await refusal(gorilla.invoke(`uber.ride('a'), ${text}`))).code).toBe(code);
  expect(ran).not.toHaveBeenCalled();
});

it("stops at the first failure, and reports each call that it reached", async () => {
  const onCall = vi.fn();
  expect((await refusal(gorilla.invoke("echo(1), fail(), uber.ride('a')", { onCall }))).message).toBe("No cars.");
  expect(onCall.mock.calls.map(([{ name }]) => name)).toEqual(["echo", "fail"]);
  expect(ran).not.toHaveBeenCalled();
});

it("runs nothing if a later call is not approved", async () => {
  const wipe = tool(() => "wiped", { needsApproval: true });
  const guarded = forGorilla(toolset(ride, wipe));
  expect((await refusal(guarded.invoke("uber.ride('a'), wipe()"))).code).toBe("denied");
  expect(ran).not.toHaveBeenCalled();
  expect(await guarded.invoke("wipe()", { approve: () => true })).toEqual(["wiped"]);
});

describe("a server's response", () => {
  const response = (message: object, finish_reason = "stop") => ({ choices: [{ message, finish_reason }] });
  const one = { name: "echo", arguments: { value: 1 } };

  it("runs nothing from a piece of Ollama's stream, or from a message that is not the model's", async () => {
    const content = "uber.ride('a')";
    expect((await refusal(gorilla.invoke({ message: { content }, done: false }))).code).toBe("truncated");
    for (const role of ["user", "tool"]) await expect(gorilla.invoke({ role, content })).rejects.toThrow(TypeError);
    expect(ran).not.toHaveBeenCalled();
  });

  it.each([
    [{ content: "echo(1)" }, [1]],
    [{ content: "echo(value=1)", function_call: one }, [1]],
    [{ content: null, function_call: [one, { name: "echo", arguments: { None: [2] } }] }, [1, 2]],
    [{ tool_calls: [{ id: "c", function: { name: "echo", arguments: '{"value":1}' } }] }, [1]],
    [{ content: "uber.ride(loc='a')", function_call: { name: "garbled", arguments: {} } }, [["a", 5]]],
    [{ content: "", toolCalls: [{ id: "c", function: one }] }, [1]],
    [{ tool_calls: ["a", "a", "b", undefined, undefined].map((id) => ({ id, function: one })) }, [1, 1, 1, 1]],
    [{ content: "Hello.", function_call: null }, []],
    [{ content: "Hello.", function_call: { name: "", arguments: "" } }, []],
  ])("is read from %j", async (message, values) => {
    expect(await gorilla.invoke(response(message))).toEqual(values);
    expect(await gorilla.invoke(response(message).choices[0])).toEqual(values);
    expect(await gorilla.invoke(message)).toEqual(values);
  });

  it.each(["echo(1);", "echo(1),", `${ONE};`])(
    "may end with a separator if the model stopped there: %s",
    async (content) => {
      expect(await gorilla.invoke(response({ content }))).toEqual([1]);
      expect((await refusal(gorilla.invoke(response({ content }, "length")))).code).toBe("truncated");
    },
  );

  const message = { content: "uber.ride('a')" };

  it.each([
    response(message, "length"),
    { text: message.content, finish_reason: "length" },
    { choices: [{ message, finishReason: "model_length" }] },
    { message, done_reason: "length" },
  ])("runs nothing if it ended at the length limit: %j", async (reply) => {
    expect((await refusal(gorilla.invoke(reply))).code).toBe("truncated");
    expect(ran).not.toHaveBeenCalled();
  });

  it.each([null, message.content])(
    "runs nothing beside a call that the server could not parse: %j",
    async (content) => {
      const function_call = [{ name: "uber.ride", arguments: { loc: "a" } }, null];
      expect((await refusal(gorilla.invoke({ content, function_call }))).code).toBe("invalid_json");
      expect(ran).not.toHaveBeenCalled();
    },
  );

  it.each([
    [null],
    [[message]],
    [Promise.resolve(message)],
    [{ choices: [{ delta: message }] }],
    [{ content: [{ type: "tool_use", name: "echo", input: {} }] }],
    [{ content: "", tool_calls: [{ name: "echo", args: {} }] }],
    [{ candidates: [], text: "" }],
  ])("is a TypeError in the shape of %j", async (reply) => {
    await expect(gorilla.invoke(reply as never)).rejects.toThrow(/^forGorilla\(\).invoke takes/);
  });
});
