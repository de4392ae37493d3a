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
const tools = toolset(ride, echo, fail);
const gorilla = forGorilla(tools);

it("lists the tools under their dotted names", () => {
  expect(gorilla.tools).toEqual(tools.gorilla);
  expect(gorilla.tools[0].api_call).toBe("uber.ride");
});

it.each([
  ["uber.ride(loc='Berkeley', time=600)", ["Berkeley", 600]],
  ['uber.ride("Berkeley", 600)', ["Berkeley", 600]],
  ["uber.ride ( 'a' , stops = (1, 2) , )", ["a", 5, [1, 2]]],
  ["uber.ride(loc=Berkeley, time=None, stops=3)", ["Berkeley", 5, [3]]],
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

it.each([
  "",
  "I cannot help with that.",
  "Sorry(I can't) do that",
  "You could call uber.ride(loc='a').",
  "uber.ride(loc='a') would book a car.",
  "# Do not run this\nuber.ride(loc='a')",
  "```python\nuber.ride(loc='a')\n```\nis how.",
  "[]",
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

  it.each([
    [{ content: "echo(1)" }, [1]],
    [{ content: "echo(value=1)", function_call: one }, [1]],
    [{ content: null, function_call: [one, { name: "echo", arguments: { None: [2] } }] }, [1, 2]],
    [{ tool_calls: [{ id: "c", function: { name: "echo", arguments: '{"value":1}' } }] }, [1]],
    [{ content: "uber.ride(loc='a')", function_call: { name: "garbled", arguments: {} } }, [["a", 5]]],
    [{ content: "Hello.", function_call: null }, []],
  ])("is read from %j", async (message, values) => {
    expect(await gorilla.invoke(response(message))).toEqual(values);
    expect(await gorilla.invoke(message)).toEqual(values);
  });

  it("runs nothing if it ended at the length limit", async () => {
    expect((await refusal(gorilla.invoke(response({ content: "uber.ride('a')" }, "length")))).code).toBe("truncated");
    expect(ran).not.toHaveBeenCalled();
  });
});
