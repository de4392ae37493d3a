// What goes into a request: schemas that servers accept, and each provider's own fields.
import {
  forAnthropic,
  forBedrock,
  forGemini,
  forOllama,
  forOpenAI,
  forOpenAIResponses,
  type Int,
  type JsonSchema,
  toAiSdk,
  toOpenAIAgents,
  tool,
  toolset,
} from "toolsig";
import { toLangChain } from "toolsig/langchain";
import { describe, expect, test } from "vitest";
import { targets } from "./targets.js";

type Tree = { children: Tree[] };
const throughAiSdk = (...args: Parameters<typeof toAiSdk>) =>
  Object.values(toAiSdk(...args))[0].inputSchema["~standard"].jsonSchema.input({ target: "draft-07" }) as JsonSchema;

describe("by default", () => {
  const file = tool(
    (
      /** @minimum 1 */ copies: Int,
      /** @maxLength 5000 */ body: string,
      code: Uppercase<string>,
      tags: Set<string>,
      data: unknown,
      tree: Tree,
      draft = true,
    ): unknown => [copies, body.length, code, tags, data, tree, draft],
  );

  test("OpenAI's definitions keep what grammars enforce, and say in words what Ollama drops", () => {
    expect(forOpenAI(toolset(file)).tools[0].function.parameters.properties).toEqual({
      copies: { type: "integer", minimum: 1, description: "minimum: 1" },
      body: { type: "string", description: "maxLength: 5000" },
      code: { type: "string", description: 'pattern: "^\\\\P{Ll}*$"' },
      tags: { type: "array", items: { type: "string" }, description: "uniqueItems: true" },
      data: { description: "any value" },
      tree: { anyOf: [{ $ref: "#/$defs/Tree" }], description: '$ref: "#/$defs/Tree"' },
      draft: { type: "boolean", default: true },
    });
  });

  test("what is only described is still enforced", async () => {
    const args = { copies: 1, body: "x".repeat(5001), code: "a", tags: ["a", "a"], data: 1, tree: { children: [] } };
    const [{ text }] = await targets.chat.open(toolset(file)).call([["file", args]]);
    expect(text.match(/^- \w+/gm)).toEqual(["- body", "- code", "- tags"]);
  });

  test("two tools never give one name to different definitions, which llama.cpp would confuse", async () => {
    const other = (() => {
      type Tree = { parent?: Tree };
      return tool((_id: string, tree: Tree) => tree, { name: "other" });
    })();
    const same = tool((_id: string, tree: Tree) => tree);
    const { shown, call } = targets.chat.open(toolset(file, same, other));
    expect(shown.map(({ parameters }) => Object.keys(parameters.$defs ?? {}))).toEqual([
      ["Tree"],
      ["Tree"],
      ["Tree_2"],
    ]);
    expect(shown[2].parameters.$defs?.Tree_2.properties).toEqual({ parent: { $ref: "#/$defs/Tree_2" } });
    expect(await call([["other", { _id: "", tree: { parent: {} } }]])).toMatchObject([{ failed: false }]);
  });

  test("a framework gets no pattern that would fail the request", () => {
    expect(JSON.stringify(throughAiSdk(toolset(file)))).not.toMatch(/"(pattern|maxLength)":/);
  });
});

describe("in strict mode", () => {
  const strict = { strict: true };

  test("an enum never stands beside a list of types", () => {
    const order = toolset(tool((size: "s" | "m" | null, unit?: "c" | "f") => [size, unit], { name: "order" }));
    const choice = (...choices: string[]) => ({ anyOf: [{ type: "string", enum: choices }, { type: "null" }] });
    expect(throughAiSdk(order, strict).properties).toEqual({ size: choice("s", "m"), unit: choice("c", "f") });
    expect(forAnthropic(order, strict).tools[0].input_schema.properties.size).toEqual(choice("s", "m"));
  });

  test("a choice or a name that needs an escape is kept out of the grammar", async () => {
    const cut = tool((options: { 'width"': '12"' | "a\nb" }) => options);
    const { shown, call } = targets.chat.open(toolset(cut), strict);
    expect(shown[0].parameters.properties).toEqual({
      width_: { type: "string", description: 'enum: ["12\\"","a\\nb"]' },
    });
    expect(
      await call([
        ["cut", { width_: '12"' }],
        ["cut", { width_: "12" }],
      ]),
    ).toMatchObject([{ text: JSON.stringify({ 'width"': '12"' }) }, { failed: true }]);
  });

  test("a tool with no parameters has no empty `required`", () => {
    const now = toolset(tool(() => 0, { name: "now" }));
    for (const { open } of [targets.chat, targets.anthropic]) {
      expect(open(now, strict).shown[0].parameters).toEqual({
        type: "object",
        properties: {},
        additionalProperties: false,
      });
    }
  });

  test("a limit is a RangeError through a framework and on Bedrock too", () => {
    type Letter = "a" | "b" | "c" | "d" | "e" | "f" | "g" | "h" | "i" | "j" | "k" | "l" | "m" | "n" | "o" | "p" | "q";
    const wide = toolset(tool((options: Partial<Record<Letter, string>>) => options, { name: "wide" }));
    for (const adapt of [toAiSdk, toLangChain]) {
      expect(() => adapt(wide, strict)).toThrow(RangeError);
      expect(() => adapt(wide, strict)).toThrow('16 union types in strict tools, but there are 17, in "wide"');
    }
    expect(toOpenAIAgents(wide, strict)).toHaveLength(1);
    const many = toolset(Array.from({ length: 21 }, (_, index) => tool(() => 0, { name: `t${index}` })));
    expect(() => forBedrock(many, strict)).toThrow("at most 20 strict tools");
  });
});

describe("portable", () => {
  const send = tool(
    (
      data: unknown,
      /** Its folders. */ tree: Tree,
      type: "text/plain" | "none",
      level: 1 | 2,
      size: "s" | null,
      /** @minimum 1 */ count: number | string,
      $meta: Record<string, boolean>,
    ) => ({ data, tree, type, level, size, count, $meta }),
  );
  const tools = toolset(send);
  const portable = { portable: true };
  const { properties } = forOpenAI(tools, portable).tools[0].function.parameters;

  test("leaves only what the pickiest servers take", () => {
    expect(properties).toMatchObject({
      data: { type: "string" },
      tree: { type: "object", description: "Its folders.", properties: { children: { items: { type: "string" } } } },
      _meta: { type: "array" },
    });
    expect([properties.type, properties.level, properties.size, properties.count]).toEqual([
      { type: "string", description: 'enum: ["text/plain","none"]' },
      { type: "integer", description: "enum: [1,2]" },
      { anyOf: [{ type: "string", enum: ["s"] }, { type: "null" }] },
      { anyOf: [{ type: "number" }, { type: "string" }], description: "minimum: 1" },
    ]);
  });

  test.for(Object.entries(targets))("is taken by %s, and undone before the call", async ([, { open }]) => {
    const { shown, call } = open(tools, portable);
    expect(shown[0].parameters.properties).toEqual(properties);
    const same = { type: "none", level: 2, size: null, count: 1 };
    const sent = { data: "[1]", tree: { children: ['{"children":[]}'] }, ...same, _meta: [{ key: "a", value: true }] };
    const [good, bad] = await call([
      ["send", sent],
      ["send", { ...sent, level: 3 }],
    ]);
    expect(JSON.parse(good.text)).toEqual({
      data: [1],
      tree: { children: [{ children: [] }] },
      ...same,
      $meta: { a: true },
    });
    expect(bad.text).toContain("- level: expected");
  });

  test("is taken by frameworks", () => {
    expect(throughAiSdk(tools, portable).properties).toMatchObject(properties);
    expect(toOpenAIAgents(tools, portable)[0].parameters.properties).toEqual(properties);
  });
});

describe("a provider's own fields", () => {
  /** @example { "city": "Oslo" } */
  const forecast = tool((city: string, days?: Int) => ({ city, days, sky: "clear" }));
  const ping = tool(() => "pong");
  const tools = toolset(forecast, ping);

  test("are added to the tools that they are given for", () => {
    const cache_control = { type: "ephemeral" } as const;
    const options = { fields: (each: unknown) => (each === ping ? { cache_control } : undefined) };
    for (const definitions of [
      ...[forOpenAI, forOpenAIResponses, forAnthropic, forOllama].map((adapt) => adapt(tools, options).tools),
      forGemini(tools, options).tools[0].functionDeclarations,
      forBedrock(tools, options).tools.map(({ toolSpec }) => toolSpec),
    ]) {
      expect(definitions[0]).not.toHaveProperty("cache_control");
      expect(definitions[1]).toHaveProperty("cache_control", cache_control);
    }
  });

  test.for([false, true])("examples go to Anthropic once, strict: %s", (strict) => {
    const [definition] = forAnthropic(tools, { strict }).tools;
    expect(definition.input_examples).toEqual([{ city: "Oslo" }]);
    expect(JSON.stringify(definition.input_schema)).not.toContain("Oslo");
  });

  test("an example that would not fit what Anthropic is shown is not sent as one", () => {
    /** @example { "$top": 1 } */
    const page = tool(({ $top }: { $top: number }) => $top);
    /** @example { "city": "Oslo" } */
    const local = tool((city: string) => city, { parameters: { city: { enum: ["Cairo"] } } });
    const definitions = forAnthropic(toolset(page, local)).tools;
    expect(definitions.map((each) => each.input_examples)).toEqual([undefined, undefined]);
  });

  test("Gemini is told a short result's schema, as it is wrapped", () => {
    const schemas = (...args: Parameters<typeof forGemini>) =>
      forGemini(...args).tools[0].functionDeclarations.map((each) => each.responseJsonSchema?.properties?.output);
    expect(schemas(tools)).toEqual([forecast.returns, undefined]);
    expect(schemas(tools, { returns: true })).toEqual([forecast.returns, { type: "string" }]);
    expect(schemas(tools, { returns: false })).toEqual([undefined, undefined]);
    const long = tool(() => ({}) as Record<`${"a" | "b" | "c" | "d"}${1 | 2 | 3 | 4 | 5}`, string>);
    const renamed = tool(() => ({ $id: 1 }));
    expect(schemas(toolset(long, renamed))).toEqual([undefined, undefined]);
  });

  test("Responses is told an object's schema where a program may call the tool", () => {
    const schemas = (options?: Parameters<typeof forOpenAIResponses>[1]) =>
      forOpenAIResponses(tools, options).tools.map((each) => each.output_schema);
    expect(schemas()).toEqual([undefined, undefined]);
    expect(schemas({ returns: true })).toEqual([forecast.returns, undefined]);
    expect(schemas({ fields: () => ({ allowed_callers: ["programmatic"] }) })).toEqual([forecast.returns, undefined]);
  });
});
