// Replies as they really come: with repeats, fallbacks and odd endings, or in another API's shape.
import { StopReason } from "@aws-sdk/client-bedrock-runtime";
import { FinishReason } from "@google/genai";
import { toResponseInputItems } from "openai/lib/responses/ResponseInputItems";
import {
  forAnthropic,
  forBedrock,
  forGemini,
  forOllama,
  forOpenAI,
  forOpenAIResponses,
  type OpenAIProvider,
  tool,
  toolset,
} from "toolsig";
import { beforeEach, describe, expect, test } from "vitest";
import { anthropicReply, bedrockReply, chatReply, geminiReply, ollamaReply, responsesReply } from "./replies.js";

let refunds: unknown[] = [];
beforeEach(() => {
  refunds = [];
});
const refund = tool((order: string, cents?: number) => refunds.push(cents ? [order, cents] : order));
const tools = toolset(refund);
const name = "refund";

const toolUse = (id: string, input: unknown) => ({ type: "tool_use", id, name, input });
const chat = (tool_calls: object[], finish_reason = "tool_calls") => ({
  choices: [{ finish_reason, message: { role: "assistant", content: null, tool_calls } }],
});
const chatCall = (id: string | undefined, args: string) => ({
  id,
  type: "function",
  function: { name, arguments: args },
});

describe("Anthropic", () => {
  const claude = forAnthropic(tools);

  test("runs only the calls after the last fallback, and keeps the others out of the history", async () => {
    const fallback = { type: "fallback" };
    const text = { type: "text", text: "Refunding." };
    const search = [
      { type: "server_tool_use", id: "s1" },
      { type: "web_search_tool_result", tool_use_id: "s1" },
    ];
    const thinking = { type: "thinking", thinking: "", signature: "c2ln" };
    const whole = toolUse("c", { order: "A", cents: 5 });
    const declined = [thinking, text, ...search, toolUse("a", { order: "A" }), fallback];
    const content = [...declined, toolUse("b", { order: "A" }), { type: "server_tool_use", id: "s2" }, fallback];
    const reply = { stop_reason: "tool_use", content: [...content, thinking, whole] };

    expect(await claude.run(reply)).toMatchObject([{ content: [{ tool_use_id: "c" }] }]);
    expect(refunds).toEqual([["A", 5]]);
    expect(claude.history(reply)).toEqual([
      { role: "assistant", content: [text, ...search, fallback, fallback, thinking, whole] },
    ]);
  });

  test("runs a whole call that ends with end_turn", async () => {
    await claude.run(anthropicReply([[name, { order: "A" }]], "end_turn"));
    expect(refunds).toEqual(["A"]);
  });

  test("keeps an empty turn and input that is no object out of the history", () => {
    expect(claude.history({ stop_reason: "refusal", content: [] })).toEqual([]);
    expect(claude.history({ stop_reason: "max_tokens", content: [toolUse("a", '{"or')] })).toEqual([
      { role: "assistant", content: [toolUse("a", {})] },
    ]);
  });
});

describe("a call that comes twice", () => {
  const args = { order: "A" };
  const twice = <Entry>(list: Entry[] = []) => list.push(structuredClone(list[0]));

  test("runs once, with one result and one entry in the history", async () => {
    const completion = chatReply([[name, args]]);
    const response = responsesReply([[name, args]]);
    const message = anthropicReply([[name, args]]);
    const converse = bedrockReply([[name, args]]);
    const local = { message: { tool_calls: [{ id: "a", function: { name, arguments: args } }] } };
    for (const [adapt, reply, calls] of [
      [forOpenAI, completion, completion.choices[0].message.tool_calls],
      [forOpenAIResponses, response, response.output],
      [forAnthropic, message, message.content],
      [forBedrock, converse, converse.output.message.content],
      [forOllama, local, local.message.tool_calls],
    ] as const) {
      const { history, run } = adapt(tools) as OpenAIProvider;
      const turn = async () => {
        refunds = [];
        return [history(reply as never), await run(reply as never), refunds];
      };
      const once = await turn();
      twice(calls as object[]);
      expect(await turn()).toEqual(once);
      expect(refunds).toEqual(["A"]);
    }
  });

  test("runs once for Gemini, which wants a response for each copy", async () => {
    const reply = geminiReply([[name, args]]);
    twice(reply.candidates[0].content.parts as object[]);
    const [{ parts }] = await forGemini(tools).run(reply);
    expect(parts.map((part) => part.functionResponse?.response)).toEqual([{ output: 1 }, { output: 1 }]);
    expect(forGemini(tools).history(reply)).toEqual([reply.candidates[0].content]);
  });

  test.for([
    ["spaced and ordered otherwise", ["a", "a"], '{ "cents": 1, "order": "A" }', 1],
    ["with other arguments", ["a", "a"], '{"order":"A","cents":2}', 2],
    ["with another id", ["a", "b"], '{"order":"A","cents":1}', 2],
    ["with blank ids", ["", ""], '{"order":"A","cents":1}', 2],
    ["with no ids", [undefined, undefined], '{"order":"A","cents":1}', 2],
  ] as const)("%s", async ([, ids, second, runs]) => {
    const reply = chat([chatCall(ids[0], '{"order":"A","cents":1}'), chatCall(ids[1], second)]);
    expect(await forOpenAI(tools).run(reply)).toHaveLength(runs);
    expect(refunds).toHaveLength(runs);
    expect(forOpenAI(tools).history(reply)[0].tool_calls).toHaveLength(runs);
  });

  test("runs twice where the provider gives no ids", async () => {
    const reply = ollamaReply([[name, args]]);
    twice(reply.message.tool_calls as object[]);
    expect(await forOllama(tools).run(reply)).toHaveLength(2);
    expect(refunds).toEqual(["A", "A"]);
  });
});

const GOOD_ENDINGS = ["STOP", "end_turn", "tool_use", "stop_sequence", "tool_calls", "function_call", "eos_token"];
const ANTHROPIC_ENDINGS = ["pause_turn", "server_timeout", "compaction", "refusal", "schema_enforcement_failed"];
const OTHER_ENDINGS = ["time_limit", "token_limit", "truncated", "interrupted", "repetition", "content_blocked"];

test.for([
  ...new Set([...GOOD_ENDINGS, ...ANTHROPIC_ENDINGS, ...Object.values(FinishReason), ...Object.values(StopReason)]),
  ...OTHER_ENDINGS,
])("a gateway that passes on the ending %s runs the call only if that is a good one", async (ending) => {
  await forOpenAI(tools).run(chatReply([[name, { order: "A" }]], ending));
  expect(refunds).toEqual(GOOD_ENDINGS.includes(ending) ? ["A"] : []);
});

test.for([
  ['{"order":"A","cen', "{}"],
  ["", "{}"],
  ["[1]", "{}"],
  ["{order: 'A',}", '{"order":"A"}'],
  ['{ "order": "A" }', '{ "order": "A" }'],
])("the history holds the arguments %j as %j", ([sent, kept]) => {
  const extra_content = { google: { thought_signature: "c2ln" } };
  const reply = chat([{ ...chatCall("a", sent), extra_content }], "length");
  const before = structuredClone(reply);
  expect(forOpenAI(tools).history(reply)).toEqual([
    { role: "assistant", content: null, tool_calls: [{ ...chatCall("a", kept), extra_content }] },
  ]);
  expect(reply).toEqual(before);
  expect(forOpenAIResponses(tools).history(responsesReply([[name, sent]]))).toMatchObject([{ arguments: kept }]);
});

test.for([
  { function_call: { name: "", arguments: "" } },
  { function_call: { name: null, arguments: null }, tool_calls: [] },
  { tool_calls: [{ id: "", type: "", function: { name: "", arguments: "" } }] },
])("a plain answer with %j has no call", async (filler) => {
  const said = { role: "assistant", content: "Hello." };
  const reply = { choices: [{ finish_reason: "", message: { ...said, ...filler } }] };
  expect(await forOpenAI(tools).run(reply as never)).toEqual([]);
  expect(forOpenAI(tools).history(reply as never)).toEqual([said]);
});

test.for([
  ["functions.refund", "refund"],
  ["refund<|channel|>commentary", "refund"],
  ["no such.tool", "no_such_tool"],
  ["", "_"],
  ["x".repeat(200), expect.stringMatching(/^\w{57,64}$/)],
])("the history holds the name %j in a valid form", ([written, kept]) => {
  const sent: [string, object][] = [[written, { order: "A" }]];
  expect([
    forOpenAI(tools).history(chatReply(sent))[0].tool_calls[0].function,
    forOpenAIResponses(tools).history(responsesReply(sent))[0],
    forAnthropic(tools).history(anthropicReply(sent))[0].content[0],
    forBedrock(tools).history(bedrockReply(sent))[0].content[0].toolUse,
  ]).toMatchObject(Array(4).fill({ name: kept }));
});

test.for(["", " \n"])("the history holds no block of the text %j", (text) => {
  const use = { toolUse: { toolUseId: "a", name, input: {} } };
  const converse = (...content: object[]) =>
    forBedrock(tools).history({ stopReason: "end_turn", output: { message: { content } } });
  const message = (...content: { type: string; text?: string }[]) =>
    forAnthropic(tools).history({ stop_reason: "end_turn", content });
  expect(converse({ text }, use)).toEqual([{ content: [use] }]);
  expect(message({ type: "text", text }, toolUse("a", {}))).toEqual([
    { role: "assistant", content: [toolUse("a", {})] },
  ]);
  expect([converse({ text }), message({ type: "text", text })]).toEqual([[], []]);
});

test("Gemini is told that an undeclared tool is unknown, and not that its call was cut off", async () => {
  const [{ parts }] = await forGemini(tools).run(geminiReply([["list_files", {}]], "UNEXPECTED_TOOL_CALL"));
  expect(parts[0].functionResponse?.response).toEqual({ error: expect.stringContaining("Unknown tool") });
});

test("Responses' history is what the SDK would send back", () => {
  const video = { id: "v", execution: "server", file_id: "file-1" };
  const output = [
    ...responsesReply([[name, { order: "A" }]]).output,
    { type: "shell_call_output", call_id: "s", output: [{ stdout: "", stderr: "", created_by: "me" }] },
    ...["developer", "critic"].map((role) => ({ type: "additional_tools", role, tools: [] })),
    ...["completed", "failed"].map((status) => ({ type: "computer_call_output", status, output: {} })),
    ...["completed", "incomplete"].map((status) => ({ type: "custom_tool_call_output", status, output: "" })),
    ...["answered", "alone"].map((call_id) => ({ type: "video_metadata_call", call_id, ...video })),
    { type: "video_metadata_call_output", call_id: "answered", execution: "server", output: "No such video." },
  ].map((item) => ({ ...item, created_by: "me" }));
  const history = forOpenAIResponses(tools).history({ output });
  expect(history).toEqual(toResponseInputItems(output as never));
  expect(history).toHaveLength(7);
});

test.for([
  ["completed", "in_progress", "program", 1],
  ["complete", "complete", "direct", 1],
  ["completed", "in_progress", "direct", 0],
  ["completed", "incomplete", "program", 0],
  ["incomplete", "in_progress", "program", 0],
] as const)("a response that is %s, with a call that is %s and %s", async ([ending, status, type, runs]) => {
  const { output } = responsesReply([[name, { order: "A" }]]);
  await forOpenAIResponses(tools).run({
    status: ending,
    output: [{ ...output[0], status, caller: { type, caller_id: "p" } }],
  });
  expect(refunds).toHaveLength(runs);
});

test("Responses echoes the program that made a call", async () => {
  const caller = { type: "program", caller_id: "p1" } as const;
  const output = [{ type: "function_call", call_id: "a", name, arguments: '{"order":"A"}', caller }];
  expect(await forOpenAIResponses(tools).run({ output })).toEqual([
    { type: "function_call_output", call_id: "a", caller, output: "1" },
  ]);
});

describe("a reply in another shape is a TypeError", () => {
  const call = { name, arguments: { order: "A" } };
  const sent: [string, object][] = [[name, call.arguments]];
  const own = [
    [forOpenAI, chatReply(sent)],
    [forOpenAIResponses, responsesReply(sent)],
    [forAnthropic, anthropicReply(sent)],
    [forBedrock, bedrockReply(sent)],
    [forGemini, geminiReply(sent)],
    [forOllama, ollamaReply(sent)],
  ] as const;
  const foreign = {
    "Mistral's SDK": {
      choices: [{ finishReason: "tool_calls", message: { toolCalls: [{ id: "a", function: call }] } }],
    },
    "Cohere's SDK": { finishReason: "TOOL_CALL", message: { toolCalls: [{ id: "a", function: call }] } },
    "Gemini Interactions": { id: "i", status: "requires_action", steps: [{ type: "function_call", id: "a", ...call }] },
    "Gemini Live": { toolCall: { functionCalls: [{ id: "a", name, args: {} }] }, usageMetadata: {} },
    "Gemini in snake case": { candidates: [{ content: { parts: [{ function_call: { name, args: {} } }] } }] },
    "a choice": chatReply(sent).choices[0],
    "a message": chatReply(sent).choices[0].message,
    "a chunk": { choices: [{ delta: { tool_calls: [{ index: 0, function: call }] } }] },
    "calls with no function": chat([call]),
    "an error": { error: { message: "Overloaded" } },
    "a promise": Promise.resolve(chatReply(sent)),
    "a list": [],
    "JSON text": JSON.stringify(chatReply(sent)),
    nothing: undefined,
  };

  test.for(own)("for %o", async ([adapt, ownReply]) => {
    const { run, history } = adapt(tools) as OpenAIProvider;
    const others = [...Object.entries(foreign), ...own.filter(([, reply]) => reply !== ownReply)];
    for (const [label, reply] of others) {
      const error = await run(reply as never).catch((thrown) => thrown);
      expect(error, `${label}`).toBeInstanceOf(TypeError);
      expect(error.message).toContain("takes the whole response of its own API");
      expect(() => history(reply as never)).toThrow(error.message);
    }
    expect(refunds).toEqual([]);
  });
});
