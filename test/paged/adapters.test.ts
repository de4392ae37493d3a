// Through each adapter, a model gets a preview, and reads on from it as the same owner.
import { Agent, OpenAIResponsesModel, Runner, setTracingDisabled } from "@openai/agents";
import { convertToModelMessages } from "ai";
import OpenAI from "openai";
import {
  adapt,
  type Context,
  content,
  forAnthropic,
  fromMcp,
  image,
  type Toolset,
  toAiSdk,
  toOpenAIAgents,
  tool,
  toolset,
  withArguments,
} from "toolsig";
import { codeMode } from "toolsig/code";
import { toLangChain } from "toolsig/langchain";
import { paged } from "toolsig/paged";
import { searchable } from "toolsig/search";
import { describe, expect, test, vi } from "vitest";
import { scripted } from "../frameworks/ai-sdk-model.js";
import { connectTo, NEW, OLD, serving } from "../frameworks/mcp-support.js";
import { serve } from "../providers/loopback.js";
import { anthropicReply, responsesReply } from "../providers/replies.js";
import { targets } from "../providers/targets.js";
import { bodyOf, handleIn, issues, log, open, tokensIn } from "./support.js";

type User = { user: string };
const ann = { context: { user: "ann" } };
const PNG = "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mNk+M9QDwADhgGAWjR9awAAAABJRU5ErkJggg==";

/** Lists the issues @readOnly */
const list = tool((_: Context<User>, count = 200) => ({ items: issues(count) }));
const remove = tool((id: number) => id);
const options = { tokens: 300, owner: ({ user }: User) => user };
const make = () => paged(toolset({ list, remove }), options);

const PREVIEW = await open({ tokens: 300 }, { readOnlyHint: true }).send({ items: issues(200) });
const READ = { handle: handleIn(PREVIEW), path: "/items/150/title" };
const PAGE = "[16 of 16 characters. This is the end.]\nIssue number 150";
const namesIn = (tools: Toolset<never>) => tools.schemas.map(({ name }) => name).sort();

type Call = (name: string, args: object) => Promise<unknown>;

const ways: Record<string, (tools: Toolset<User>, settings: typeof ann) => Call> = {
  ...Object.fromEntries(
    Object.entries(targets).map(([name, { open }]) => [
      name,
      (tools, settings) => async (name, args) => (await open(tools).call([[name, args]], settings))[0].text,
    ]),
  ),
  adapt: (tools, settings) => async (name, args) =>
    (
      await adapt(tools)
        .find((each) => each.name === name)
        ?.run(args, settings)
    )?.text,
  langchain: (tools, settings) => async (name, args) =>
    (
      await toLangChain(tools, settings)
        .find((each) => each.name === name)
        ?.invoke({ type: "tool_call", id: "1", name, args })
    )?.content,
  aiSdk: (tools, settings) => async (name, args) => {
    const { generate, outputs } = await scripted(toAiSdk(tools, settings), [[name, args]]);
    await generate();
    return outputs()[0];
  },
  agents: (tools, settings) => async (name, args) => {
    setTracingDisabled(true);
    const { url, requests } = await serve(responsesReply([[name, args]]), responsesReply());
    const model = new OpenAIResponsesModel(new OpenAI({ baseURL: url, apiKey: "dummy" }), "test");
    await new Runner({ tracingDisabled: true }).run(
      new Agent({ name: "A", model, tools: toOpenAIAgents(tools, settings) }),
      "Go.",
    );
    return requests[1].input.at(-1).output;
  },
  ...Object.fromEntries(
    [OLD, NEW].map((revision) => [
      `MCP ${revision}`,
      (tools, settings) => async (name, args) =>
        (await (await connectTo(serving(tools, settings), { revision })).call(name, args)).content[0].text,
    ]),
  ),
};

test.for(Object.keys(ways))("%s sends the preview, and pages to its owner alone", async (way) => {
  const tools = make();
  const call = ways[way](tools, ann);
  expect([await call("list", { count: 200 }), await call("read_result", READ)]).toEqual([PREVIEW, PAGE]);
  expect(await ways[way](tools, { context: { user: "bob" } })("read_result", READ)).toContain("has expired");
});

test("adapt's value is the preview too, since some frameworks send that", async () => {
  const [adapted] = adapt(make(), ann);
  const [large, small] = [await adapted.run({}), await adapted.run({ count: 1 })];
  expect([large.value, large.parts, small.value]).toEqual([
    PREVIEW,
    [{ type: "text", text: PREVIEW }],
    { items: issues(1) },
  ]);
  expect(adapted.returns).toBeUndefined();
});

test("pictures are sent beside the preview of the text", async () => {
  const shot = tool(() => content(log(500), image(PNG)));
  const [{ content: results }] = await forAnthropic(paged(toolset(shot), { tokens: 300 })).run(
    anthropicReply([["shot", {}]]),
  );
  expect(results[0].content).toMatchObject([
    { text: expect.stringMatching(/^\[Preview.*499 was served$/s) },
    { source: { data: PNG } },
  ]);
});

describe("the AI SDK", () => {
  const recalled = async (tools: Toolset<User>, name: string, input: object, output: unknown) => {
    const part = { type: `tool-${name}`, toolCallId: "1", state: "output-available", input, output };
    const stored = JSON.parse(JSON.stringify([{ role: "assistant", parts: [part] }]));
    return (await convertToModelMessages(stored, { tools: toAiSdk(tools, ann) })).at(-1)?.content[0].output.value;
  };

  test.for([
    ["list", {}, make],
    ["call_tool", { name: "list" }, () => searchable(make())],
  ] as const)(
    "the page gets the whole value of %s, and a stored history gives the same preview",
    async ([name, input, tools]) => {
      const { generate, outputs } = await scripted(toAiSdk(tools(), ann), [[name, input]]);
      const [{ output }] = (await generate()).steps[0].toolResults;
      expect([output, outputs(), await recalled(tools(), name, input, output)]).toEqual([
        { items: issues(200) },
        [PREVIEW],
        PREVIEW,
      ]);
    },
  );

  test("a result that toModel converts is paged after that, and replaying a history stores nothing", async () => {
    const titles = tool(() => issues(200), { toModel: (all) => all.map(({ title }) => title) });
    const store = new Map();
    const tools = paged(toolset({ titles }), { tokens: 300, store });
    const preview = await ways.aiSdk(tools, ann)("titles", {});
    expect([bodyOf(preview).slice(0, 17), store.size]).toEqual(['["Issue number 0"', 1]);
    store.clear();
    expect([await recalled(tools, "titles", {}, issues(200)), store.size]).toEqual([preview, 0]);
  });

  test("Mastra's bare output gets a preview that can be read, also from call_tool", async () => {
    const { call_tool: gateway, read_result: reader } = toAiSdk(searchable(make()), ann);
    const output = await gateway.execute({ name: "list" }, { toolCallId: "1", messages: [] });
    const handle = handleIn((await gateway.toModelOutput(output)).value);
    expect(await reader.execute({ ...READ, handle }, { toolCallId: "2", messages: [] })).toBe(PAGE);
  });
});

describe("MCP", () => {
  test("a paged tool lists no outputSchema, and sends no structured copy", async () => {
    const { call, listed } = await connectTo(serving(make(), ann));
    expect([listed("list")?.outputSchema, listed("read_result")?.annotations?.readOnlyHint]).toEqual([undefined, true]);
    expect(await call("list")).toEqual({ content: [{ type: "text", text: PREVIEW }] });
  });

  test("another server's tools are paged, for a model and through a proxy, which passes a small result on whole", async () => {
    const upstream = await connectTo(serving(toolset(list), ann));
    const tools = paged(await fromMcp(upstream.client), { tokens: 300 });
    const direct = ways.chat(tools, ann);
    expect([await direct("list", {}), await direct("read_result", READ)]).toEqual([PREVIEW, PAGE]);
    const proxy = await connectTo(serving(tools));
    expect(await proxy.call("list")).toEqual({ content: [{ type: "text", text: PREVIEW }] });
    expect(await proxy.call("list", { count: 1 })).toEqual(await upstream.call("list", { count: 1 }));
  });

  test("large data beside a short text is paged too, and a tool for a user interface is kept as it is", async () => {
    const result = { content: [{ type: "text", text: "Found 200." }], structuredContent: { items: issues(200) } };
    const listing = [{ name: "find" }, { name: "draw", _meta: { ui: { visibility: ["app"] } } }];
    const imported = await fromMcp({ listTools: async () => ({ tools: listing }), callTool: async () => result });
    const { call } = await connectTo(serving(paged(imported, { tokens: 300 })));
    const found = await call("find");
    expect(tokensIn(JSON.stringify(found))).toBeLessThan(400);
    const read = await call("read_result", { handle: handleIn(found.content[0].text), search: "number 150" });
    expect([read.content[0].text, await call("draw")]).toEqual([expect.stringContaining('"Issue number 150"'), result]);
  });
});

describe("with the other ways to change a toolset", () => {
  const plain = toolset({ list, remove });

  test.for([
    ["outside", () => paged(searchable(plain), options)],
    ["inside", () => searchable(make())],
    ["a set that holds", () => paged(toolset(searchable(plain)), options)],
  ] as const)("paging %s a search shows read_result, and pages what call_tool gives", async ([, tools]) => {
    const call = ways.chat(tools(), ann);
    expect(namesIn(tools())).toEqual(["call_tool", "read_result", "search_tools"]);
    expect([await call("call_tool", { name: "list" }), await call("read_result", READ)]).toEqual([PREVIEW, PAGE]);
  });

  test("a tool that Anthropic loads by a search is paged, and read_result is never deferred", async () => {
    const tools = paged(searchable(plain), options);
    const shown = forAnthropic(tools).tools.filter((each) => !each.defer_loading);
    expect([shown.map(({ name }) => name), await ways.anthropic(tools, ann)("list", {})]).toEqual([
      ["read_result", "search_tools"],
      PREVIEW,
    ]);
  });

  test.for([
    ["outside", () => paged(codeMode(plain), options)],
    ["inside", () => codeMode(make())],
  ] as const)(
    "with paging %s code mode, a program gets the whole value, and its own result is paged",
    async ([, tools]) => {
      const call = ways.chat(tools(), ann);
      expect([namesIn(tools()), tools().get("run_code")?.schema.description?.includes("read_result")]).toEqual([
        ["read_result", "run_code"],
        false,
      ]);
      expect(await call("run_code", { code: "return (await tools.list()).items.length" })).toBe("200");
      const handle = handleIn(await call("run_code", { code: "return tools.list({ count: 900 })" }));
      expect(await call("read_result", { handle, path: "/items/899/id" })).toBe("899");
    },
  );

  test("picking, filtering and a prefix keep read_result, and middleware sees its calls", async () => {
    const sets = [
      make().pick("list"),
      make().filter(({ schema }) => schema.name === "list"),
      make().pick("list").prefix("a_"),
    ];
    expect(sets.map(namesIn)).toEqual([
      ["list", "read_result"],
      ["list", "read_result"],
      ["a_list", "read_result"],
    ]);
    expect(Object.keys(toAiSdk(sets[2]))).toEqual(["a_list", "read_result"]);
    const seen = vi.fn((_, next) => next());
    const call = ways.chat(make().use(seen), ann);
    expect([await call("list", {}), await call("read_result", READ)]).toEqual([PREVIEW, PAGE]);
    expect(seen.mock.calls.map(([{ name }]) => name)).toEqual(["list", "read_result"]);
    expect(() => make().filter((each) => each !== remove)).toThrow("Filter first");
  });

  test("withArguments keeps paging, and never supplies read_result's own arguments", async () => {
    const read = tool((path: string) => `${path}\n${log(200)}`);
    const call = ways.chat(withArguments(paged(toolset({ read }), options), { path: "a.log" }), ann);
    expect(await call("read_result", { handle: handleIn(await call("read", {})), search: ".log" })).toContain("a.log");
  });

  test("the tools keep their guards, and others beside them are not paged", async () => {
    /** @destructive */
    const wipe = tool(() => "wiped");
    const guarded = paged(toolset({ wipe }));
    await expect(guarded.invoke("wipe", {})).rejects.toMatchObject({ code: "denied" });
    expect(await ways.chat(toolset(guarded, list), ann)("list", {})).toBe(JSON.stringify({ items: issues(200) }));
  });
});
