import { forAnthropic, forGemini, forOpenAI, forOpenAIResponses, fromSchema, type ToolOptions, toolset } from "toolsig";
import { expect, test } from "vitest";

const make = (name: string, properties: object = {}, options?: ToolOptions) =>
  fromSchema({ name, parameters: { properties } }, () => {}, options);
const times = <T>(length: number, item: (name: string) => T) => Array.from({ length }, (_, index) => item(`n${index}`));
const members = (length: number, schema: object) => Object.fromEntries(times(length, (name) => [name, schema]));
const text = { type: "string" };
const strict = { strict: true };

test("a tool's own strict overrules the adapter's, which is off by default", () => {
  const tools = toolset(make("unset"), make("on", {}, strict), make("off", {}, { strict: false }));
  expect(forOpenAIResponses(tools).tools.map((tool) => tool.strict)).toEqual([false, true, false]);
  expect(forOpenAIResponses(tools, strict).tools.map((tool) => tool.strict)).toEqual([true, true, false]);
  expect(forOpenAI(tools).tools.map((tool) => tool.function.strict)).toEqual([undefined, true, undefined]);
  expect(forAnthropic(tools).tools.map((tool) => tool.strict)).toEqual([undefined, true, undefined]);
});

test("Anthropic's limits count across the strict tools", () => {
  const optional = (count: number) => toolset(times(count, (name) => make(name, members(3, text))));
  expect(forAnthropic(optional(8), strict).tools).toHaveLength(8);
  expect(forAnthropic(optional(30)).tools).toHaveLength(30);
  expect(() => forAnthropic(toolset(optional(9), make("plain")), strict)).toThrow(
    'Anthropic takes at most 24 optional parameters in strict tools, but there are 27, in "n0", "n1", "n2", "n3", "n4", "n5", "n6", "n7", "n8". Set strict: false',
  );
  expect(() => forAnthropic(toolset(times(21, make)), strict)).toThrow("at most 20 strict tools");
  const unions = make("unions", members(17, { type: ["string", "null"] }));
  expect(() => forAnthropic(toolset(unions), strict)).toThrow(
    '16 union types in strict tools, but there are 17, in "unions"',
  );
});

const nested = (depth: number): object => (depth ? { a: { type: "object", properties: nested(depth - 1) } } : {});
const choices = (count: number, width: number) => ({ a: { enum: times(count, (name) => name.padEnd(width)) } });

test.for([
  ["5000 properties", members(5000, text), members(5001, text)],
  ["10 levels", nested(9), nested(10)],
  ["1000 enum values", choices(1000, 1), choices(1001, 1)],
  ["15000 characters", choices(300, 50), choices(300, 51)],
  ["120000 characters", choices(100, 1199), choices(100, 1201)],
] as const)("OpenAI strict takes at most %s", ([limit, within, beyond]) => {
  expect(forOpenAI(toolset(make("big", within)), strict).tools).toHaveLength(1);
  expect(forOpenAI(toolset(make("big", beyond))).tools).toHaveLength(1);
  for (const adapt of [forOpenAI, forOpenAIResponses]) {
    expect(() => adapt(toolset(make("big", beyond)), strict)).toThrow(new RegExp(`at most ${limit}.* in "big"`));
  }
});

test("the number of tools is limited", () => {
  expect(forOpenAI(toolset(times(128, make))).tools).toHaveLength(128);
  expect(() => forOpenAI(toolset(times(129, make)))).toThrow("OpenAI takes at most 128 tools, but there are 129");
  expect(() => forGemini(toolset(times(513, make)))).toThrow("Gemini takes at most 512 tools");
});
