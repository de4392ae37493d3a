// Every way to a model sends the same cut result.
import * as toolsig from "toolsig";
import { type AnyTool, type Int, image, type McpOptions, tool, toolset } from "toolsig";
import { codeMode } from "toolsig/code";
import { toLangChain } from "toolsig/langchain";
import { describe, expect, test, vi } from "vitest";
import { Money, money } from "../runtime/money.js";
import { told, toldText } from "../runtime/results/told.js";
import { connectTo, serving } from "./mcp-support.js";

const row = { id: 1, note: "ok 😀".slice(0, 4), hash: "secret" };
const get = tool((): Omit<typeof row, "hash"> => row);
const tools = toolset(get);
const name = "get";
const SENT = { id: 1, note: "ok \ufffd" };

async function overMcp(only: AnyTool, options?: McpOptions) {
  const { call } = await connectTo(serving(toolset(only), { onError() {}, ...options }));
  return call(only.schema.name);
}

test.for<[string, () => Promise<unknown>]>([
  [
    "OpenAI Responses",
    async () =>
      (
        await toolsig
          .forOpenAIResponses(tools)
          .run({ output: [{ type: "function_call", call_id: "1", name, arguments: "{}" }] })
      )[0].output,
  ],
  [
    "Anthropic",
    async () =>
      (
        await toolsig
          .forAnthropic(tools)
          .run({ stop_reason: "tool_use", content: [{ type: "tool_use", id: "1", name, input: {} }] })
      )[0].content[0].content,
  ],
  [
    "Gemini",
    async () =>
      (await toolsig.forGemini(tools).run({ candidates: [{ content: { parts: [{ functionCall: { name } }] } }] }))[0]
        .parts[0].functionResponse.response.output,
  ],
  [
    "Bedrock",
    async () =>
      (
        await toolsig.forBedrock(tools).run({
          stopReason: "tool_use",
          output: { message: { content: [{ toolUse: { toolUseId: "1", name, input: {} } }] } },
        })
      )[0].content[0].toolResult.content[0].text,
  ],
  [
    "Ollama",
    async () => (await toolsig.forOllama(tools).run({ message: { tool_calls: [{ function: { name } }] } }))[0].content,
  ],
  ["the AI SDK", () => toolsig.toAiSdk(tools).get.execute({}, { toolCallId: "1", messages: [] })],
  ["Agents", () => toolsig.toOpenAIAgents(tools)[0].invoke({ context: {}, isToolApproved: () => false }, "{}")],
  ["LangChain", () => toLangChain(tools)[0].invoke({})],
  ["MCP's text", async () => (await overMcp(get)).content[0].text],
  ["MCP's structured content", async () => (await overMcp(get)).structuredContent],
])("through %s", async ([, send]) => {
  const sent = await send();
  expect(typeof sent === "string" ? JSON.parse(sent) : sent).toStrictEqual(SENT);
});

test.for<[string, unknown]>([
  ["numbers and gaps", [-0, Number.NaN, 1n, undefined, () => 1, Array(2), { gone: undefined }]],
  ["dates", [new Date(0), new Date(Number.NaN)]],
  ["odd keys", JSON.parse('{"__proto__":1,"\\ud800":2,"\\ud801":3,"toJSON":4}')],
  ["a list with its own iterator", Object.assign([1], { [Symbol.iterator]: () => ["secret"].values() })],
])("the AI SDK stores what a provider is sent: %s", async ([, value]) => {
  const odd = tool((): unknown => value);
  const stored = await toolsig.toAiSdk(toolset({ odd })).odd.execute({}, { toolCallId: "1", messages: [] });
  expect(stored).toEqual(await told(odd));
});

describe("a stored AI SDK chat", () => {
  /** What the model reads of an output at first, and in another process after the chat has been stored. */
  async function readTwice(only: AnyTool, options?: object) {
    const open = () => toolsig.toAiSdk(toolset(only), options)[name];
    const first = open();
    const output = await first.execute({}, { toolCallId: "1", messages: [] });
    const stored = JSON.parse(JSON.stringify(output));
    return [(await first.toModelOutput({ output })).value, (await open().toModelOutput({ output: stored })).value];
  }

  test("gives toModel its codecs' classes again", async () => {
    const bill = tool(() => ({ lines: [{ price: new Money(150) }], tip: null as Money | null }), {
      name,
      codecs: [money],
      toModel: ({ lines, tip }) => `${lines.map(({ price }) => price.plus(price).format())} and ${tip}`,
    });
    expect(await readTwice(bill)).toEqual(["3.00 and null", "3.00 and null"]);
  });

  test("keeps the shape of a long result", async () => {
    const list = tool(() => ({ rows: Array(500).fill(1) as number[], next: "c" }), { name });
    const onError = vi.fn();
    const texts = await readTwice(list, { limits: { resultLength: 30 }, onError });
    expect(texts).toEqual(
      Array(2).fill('{"rows":[1,1,1,1],"next":"c"}\n[Cut off: this shows 4 of 500 items of result.rows]'),
    );
    expect(onError).toHaveBeenCalled();
  });
});

test("a program's own long output keeps its last field", async () => {
  const executor = async () => ({ rows: Array(500).fill(1), next: "c" });
  const run = codeMode(tools, { executor, outputLength: 30 }).get("run_code");
  expect(await toldText(run, {}, '{"code":""}')).toMatch(/^\{"rows":\[[1,]+\],"next":"c"\}\n\[Cut off/);
});

describe("middleware that catches an exception", () => {
  const fail = (): never => {
    throw new Error("secret");
  };
  const catching = (only: AnyTool, value: unknown) =>
    toolset(only)
      .use((_, next) => next().catch(() => value))
      .get(name);
  const user = tool((): { id: number } => fail(), { name });
  const error = { error: "secret" };

  test.for([
    ["an object", user, error],
    ["an object, with its keys too", user, { id: 0, ...error }],
    ["an object, as an Error", user, new Error()],
    ["an object, as nothing", user, undefined],
    ["an object whose keys are optional", tool((): { rows?: 1[] } => fail(), { name }), { ok: false }],
    ["a list", tool((): number[] => fail(), { name }), error],
    ["text", tool((): string => fail(), { name }), error],
    ["void", tool((): void => fail(), { name }), error],
    ["what toModel reads", tool((): { id: number } => fail(), { name, toModel: ({ id }) => `Made ${id}` }), error],
  ] as const)("is a failure where it cannot pass for %s", async ([, only, value]) => {
    const onError = vi.fn();
    const wrapped = catching(only, value);
    expect(await toldText(wrapped, { onError })).toBe("Error: The tool failed.");
    expect(onError.mock.calls).toMatchObject([[{ message: expect.stringContaining("middleware") }, { name }]]);
    expect(await overMcp(wrapped)).toMatchObject({ isError: true });
    expect(await toolset(wrapped).invoke(name, {})).toBe(value);
  });

  test.for([
    [user, { id: 0, hash: "secret" }, '{"id":0}'],
    [user, "No such user.", "No such user."],
    [tool((): { id: number } | { error: string } => fail(), { name }), { error: "gone" }, '{"error":"gone"}'],
    [tool((): unknown => fail(), { name }), { error: "gone" }, '{"error":"gone"}'],
    [tool((): void => fail(), { name }), undefined, "null"],
  ] as const)("may give a value in its place: %#", async ([only, value, text]) => {
    expect(await toldText(catching(only, value))).toBe(text);
  });

  test("does not turn a finished call into a failure", async () => {
    const wrapped = tools.use(async (_, next) => ({ data: await next() })).get(name);
    const onError = vi.fn();
    expect([await toldText(wrapped, { onError }), onError.mock.calls.length]).toEqual(["{}", 1]);
  });
});

describe("over MCP", () => {
  test("the limit bounds the whole reply", async () => {
    const rows = tool(() => Array.from({ length: 5000 }, (_, id) => ({ id, name: `Row ${id}` })));
    const text = tool(() => "x".repeat(5000));
    const replies = [
      await overMcp(rows, { limits: { resultLength: 1000 } }),
      await overMcp(text, { limits: { resultLength: 1000 } }),
    ];
    for (const reply of replies) expect(JSON.stringify(reply).length).toBeLessThan(2400);
    for (const { content, isError } of replies)
      expect([content[0].text, isError]).toEqual([expect.stringContaining("\n[Cut off"), undefined]);
    expect(replies[0].structuredContent.result).toEqual(JSON.parse(replies[0].content[0].text.split("\n")[0]));
  });

  test("empty text stays empty", async () => {
    const blank = tool((): string => "");
    expect(await overMcp(blank)).toEqual({ content: [{ type: "text", text: "" }], structuredContent: { result: "" } });
  });

  describe("an upstream's drift", () => {
    interface Order {
      /** Its number */
      id: string;
      status: "A" | "B";
      note?: string;
      at?: Date;
      pair?: [number, string];
      lines?: ({ kind: "item"; count: Int } | { kind: "text"; parts: { id: string }[] })[];
    }
    const giving = (value: unknown) => tool(() => value as Order, { name });

    test.for([
      [
        { id: "1", status: "C", at: "yesterday" },
        { id: "1", status: "C", at: "yesterday" },
      ],
      [
        { id: "1", status: "A", note: null },
        { id: "1", status: "A" },
      ],
      [{ id: 1, pair: ["a", "b"] }, { pair: [] }],
      [
        { lines: [null, { kind: "new" }, { kind: "text", parts: [{ id: 2 }] }] },
        { lines: [{ kind: "new" }, { kind: "text", parts: [{ id: 2 }] }] },
      ],
      [null, {}],
      ["gone", {}],
    ])("to %j is a success, with all of it in the text", async ([value, structuredContent]) => {
      const text = typeof value === "string" ? value : JSON.stringify(value);
      expect(await overMcp(giving(value))).toEqual({ content: [{ type: "text", text }], structuredContent });
    });

    test("in a recursive type is left out at any depth", async () => {
      type Tree = { size: number; children: Tree[] } | { name: string; children: Tree[] };
      const tree = (leaf: object) => Array.from({ length: 8 }).reduce((inner) => ({ children: [inner] }), leaf);
      const get = tool(() => ({ tree: tree({ size: 1, children: "none" }) as Tree }));
      expect((await overMcp(get)).structuredContent).toEqual({ tree: tree({ size: 1 }) });
    });

    test("in a result that is no object is a success too", async () => {
      const tools = [
        tool((): number => Number.NaN, { name }),
        tool((): string => 5 as never, { name }),
        tool((): number[] => null as never, { name }),
      ];
      const replies = await Promise.all(tools.map((each) => overMcp(each)));
      expect(replies.map(({ structuredContent }) => structuredContent.result)).toEqual([null, "5", []]);
    });

    test("the returns option says how much is listed", async () => {
      const get = giving({ id: "1", status: "C" });
      const listed = async (returns?: boolean) =>
        (await connectTo(serving(toolset(get), { returns }))).listed(name).outputSchema;
      expect(JSON.stringify(await listed())).toMatch(/^(?!.*"(required|enum|format|minItems)").*"Its number"/);
      expect([await listed(true), await listed(false)]).toMatchObject([get.returns, undefined]);
      expect(await overMcp(get, { returns: true })).toMatchObject({ isError: true });
      expect(await overMcp(get, { returns: false })).toEqual({
        content: [{ type: "text", text: '{"id":"1","status":"C"}' }],
      });
    });
  });

  test("linked records fit the output schema", async () => {
    interface Member {
      name: string;
      team: { members: Member[] };
    }
    const team = { members: [] as Member[] };
    team.members.push({ name: "ann", team }, { name: "cy", team });
    const members = tool(() => ({ rows: team.members }));
    const { isError, structuredContent } = await overMcp(members);
    expect([isError, structuredContent.rows.map((each) => each.name)]).toEqual([undefined, ["ann", "cy"]]);
  });

  test("a result that may be a picture is just the picture", async () => {
    const chart = tool(() => (row.id ? image("iVBORw0KGgo=") : "No data."));
    expect((await overMcp(chart)).content).toEqual([{ type: "image", data: "iVBORw0KGgo=", mimeType: "image/png" }]);
  });
});

describe("image()", () => {
  const bytes = (text: string) => Buffer.from(text, "latin1");

  test.for([
    ["\xff\xd8\xff\xe0", "image/jpeg"],
    ["GIF89a", "image/gif"],
    ["RIFF\n\0\0\0WEBPVP8 ", "image/webp"],
  ])("takes the type of %j from its bytes", ([start, type]) => {
    expect(image(bytes(start), "image/png").mediaType).toBe(type);
  });

  test.for([bytes("<!doctype html>"), "/tmp/charts/abcd", bytes("RIFF\0\0\0\0WAVEfmt "), {} as never])(
    "refuses %o",
    (data) => {
      expect(() => image(data, "image/png")).toThrow("image() takes a PNG");
    },
  );
});
