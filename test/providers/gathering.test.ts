// The documented recipes for streams that an SDK does not gather, or not in full.
import { crc32 } from "node:zlib";
import fc from "fast-check";
import { forGemini, forOpenAI, gatherGemini, gatherOpenAI, tool, toolset } from "toolsig";
import { beforeEach, describe, expect, test } from "vitest";
import { clients, documented } from "./documented.js";
import { Raw, Stream, serve } from "./loopback.js";
import { chatReply } from "./replies.js";

let saved: unknown[] = [];
beforeEach(() => {
  saved = [];
});
const save = tool((value?: unknown) => saved.push(value));
const tools = toolset(save);
const name = "save";

const chatChunk = (delta: object, finish_reason: string | null = null) => ({
  id: "c",
  choices: [{ index: 0, delta, finish_reason }],
});
const geminiChunk = (part: object, finishReason?: string) => ({
  candidates: [{ content: { role: "model", parts: [part] }, finishReason }],
});

/** One message of AWS's event stream: two lengths, a checksum, the headers, the body and another checksum. */
function awsEvent(event: object): Buffer {
  const [[type, body]] = Object.entries(event);
  const word = (value: number) => Buffer.from(new Uint32Array([value]).buffer).reverse();
  const header = (key: string, value: string) =>
    Buffer.from([key.length, ...Buffer.from(key), 7, 0, value.length, ...Buffer.from(value)]);
  const headers = Buffer.concat([header(":message-type", "event"), header(":event-type", type)]);
  const payload = Buffer.from(JSON.stringify(body));
  const lengths = Buffer.concat([word(headers.length + payload.length + 16), word(headers.length)]);
  const message = Buffer.concat([lengths, word(crc32(lengths)), headers, payload]);
  return Buffer.concat([message, word(crc32(message))]);
}
const grow = (contentBlockIndex: number, delta: object) => ({ contentBlockDelta: { contentBlockIndex, delta } });
const start = (contentBlockIndex: number, toolUseId: string) => ({
  contentBlockStart: { contentBlockIndex, start: { toolUse: { toolUseId, name } } },
});

const CHAT = [
  chatChunk({ role: "assistant", reasoning_content: "Save " }),
  chatChunk({ reasoning_content: "both." }),
  chatChunk({ tool_calls: [{ index: 0, id: "a", type: "function", function: { name, arguments: '{"val' } }] }),
  chatChunk({ tool_calls: [{ index: 1, id: "b", type: "function", function: { name, arguments: "" } }] }),
  chatChunk({ tool_calls: [{ index: 0, function: { arguments: 'ue":"xy"}' } }] }),
  chatChunk({}, "tool_calls"),
];
const chatCalls = [
  { id: "a", type: "function", function: { name, arguments: '{"value":"xy"}' } },
  { id: "b", type: "function", function: { name, arguments: "{}" } },
];

describe.for([
  {
    recipe: "streamChat",
    client: clients.openai,
    send: (chunks) => new Stream(chunks),
    chunks: CHAT,
    turn: { role: "assistant", content: null, reasoning_content: "Save both.", tool_calls: chatCalls },
  },
  {
    recipe: "streamGemini",
    client: clients.gemini,
    send: (chunks) => new Stream(chunks),
    chunks: [
      geminiChunk({ text: "Sav" }),
      geminiChunk({ text: "ing." }),
      geminiChunk({ functionCall: { name, willContinue: true }, thoughtSignature: "c2ln" }),
      geminiChunk({
        functionCall: {
          partialArgs: [{ jsonPath: "$.value", stringValue: "x", willContinue: true }],
          willContinue: true,
        },
      }),
      geminiChunk({ functionCall: { partialArgs: [{ jsonPath: "$.value", stringValue: "y" }], willContinue: true } }),
      geminiChunk({ functionCall: {} }),
      geminiChunk({ functionCall: { name } }),
      geminiChunk({ text: "" }, "STOP"),
    ],
    turn: {
      role: "model",
      parts: [
        { text: "Saving." },
        { functionCall: { name, args: { value: "xy" } }, thoughtSignature: "c2ln" },
        { functionCall: { name, args: {} } },
      ],
    },
  },
  {
    recipe: "streamBedrock",
    client: clients.bedrock,
    send: (events) => new Raw(Buffer.concat(events.map(awsEvent))),
    chunks: [
      { messageStart: { role: "assistant" } },
      grow(0, { reasoningContent: { text: "Save " } }),
      grow(0, { reasoningContent: { text: "both." } }),
      grow(0, { reasoningContent: { signature: "c2ln" } }),
      grow(1, { text: "\n\n" }),
      start(2, "a"),
      grow(2, { toolUse: { input: '{"val' } }),
      grow(2, { toolUse: { input: 'ue":"xy"}' } }),
      start(3, "b"),
      { messageStop: { stopReason: "tool_use" } },
    ],
    turn: {
      role: "assistant",
      content: [
        { reasoningContent: { reasoningText: { text: "Save both.", signature: "c2ln" } } },
        { toolUse: { toolUseId: "a", name, input: { value: "xy" } } },
        { toolUse: { toolUseId: "b", name, input: {} } },
      ],
    },
  },
  {
    recipe: "streamOllama",
    client: clients.ollama,
    send: (chunks) => new Raw(chunks.map((chunk) => `${JSON.stringify(chunk)}\n`).join("")),
    chunks: [
      { message: { content: "", thinking: "Save " } },
      { message: { content: "", thinking: "both." } },
      { message: { content: "", tool_calls: [{ function: { name, arguments: { value: "xy" } } }] } },
      { message: { content: "", tool_calls: [{ function: { name, arguments: {} } }] } },
      { message: { content: "" }, done: true, done_reason: "stop" },
    ],
    turn: {
      role: "assistant",
      content: "",
      thinking: "Save both.",
      tool_calls: [{ function: { name, arguments: { value: "xy" } } }, { function: { name, arguments: {} } }],
    },
  },
])("$recipe", ({ recipe, client, send, chunks, turn }) => {
  const stream = documented(recipe);
  async function converse(sent: object[]) {
    const { url } = await serve(send(sent));
    const messages = [{ role: "user", content: [{ text: "Hi" }], parts: [{ text: "Hi" }] }];
    await stream(client(url), tools, "test", messages);
    return messages;
  }

  test("runs the calls, and keeps the whole turn", async () => {
    expect((await converse(chunks))[1]).toEqual(turn);
    expect(saved).toEqual(["xy", undefined]);
  });

  test("runs nothing if the stream breaks off", async () => {
    for (let end = 1; end < chunks.length; end++) {
      // Ollama's SDK notices by itself.
      await converse(chunks.slice(0, end)).catch(({ message }) => expect(message).toContain("Did not receive done"));
    }
    expect(saved).toEqual([]);
  });
});

test("after the SDK's own gathering, the history has no `parsed`, no empty turn and no scrap of reasoning", async () => {
  const whole = chatReply();
  Object.assign(whole.choices[0].message, { reasoning_content: "All of it." });
  const { url } = await serve(
    new Stream(CHAT),
    new Stream([chatChunk({ role: "assistant", content: "" }, "stop")]),
    whole,
  );
  const { completions } = clients.openai(url).chat;
  const { history } = forOpenAI(tools);
  const request = { model: "test", messages: [] };
  expect(history(await completions.stream(request).finalChatCompletion())).toEqual([
    { role: "assistant", content: null, refusal: null, tool_calls: chatCalls },
  ]);
  expect(history(await completions.stream(request).finalChatCompletion())).toEqual([]);
  expect(history(await completions.parse(request))).toEqual([whole.choices[0].message]);
});

test.for([undefined, 0])("calls whose index is always %s are kept apart", async (index) => {
  const piece = (call: object) => chatChunk({ tool_calls: [{ index, ...call }] });
  const chunks = [
    piece({ id: "a", function: { name, arguments: '{"value":1}' } }),
    piece({ id: "b", function: { name, arguments: '{"value":' } }),
    piece({ id: "", function: { name: "", arguments: "2}" } }),
    chatChunk({}, "stop"),
  ];
  await forOpenAI(tools).run(gatherOpenAI(chunks));
  expect(saved).toEqual([1, 2]);
});

test("each gathered call is kept, in the order of its index, and a later ending does not hide a cut", () => {
  const piece = (index: number, name: string) =>
    chatChunk({ tool_calls: [{ index, function: { name, arguments: "" } }] });
  const chunks = [piece(1, "c"), piece(0, "a"), piece(0, "b"), chatChunk({}, "length"), chatChunk({}, "stop")];
  const [{ message, finish_reason }] = gatherOpenAI(chunks).choices;
  expect([message.tool_calls?.map((call) => call.function.name), finish_reason]).toEqual([["a", "b", "c"], "length"]);
});

describe("Gemini's partialArgs", () => {
  async function run(partialArgs: object[], isClosed = true) {
    saved = [];
    const pieces = partialArgs.map((each) =>
      geminiChunk({ functionCall: { partialArgs: [each], willContinue: true } }),
    );
    const end = geminiChunk(isClosed ? { functionCall: {} } : { text: "" }, "STOP");
    await forGemini(tools).run(
      gatherGemini([geminiChunk({ functionCall: { name, willContinue: true } }), ...pieces, end]),
    );
    return saved;
  }

  function piecesOf(value: unknown, jsonPath: string): object[] {
    if (typeof value === "string") return [...value, ""].map((stringValue) => ({ jsonPath, stringValue }));
    if (value === null) return [{ jsonPath, nullValue: "NULL_VALUE" }];
    if (typeof value !== "object")
      return [{ jsonPath, [typeof value === "number" ? "numberValue" : "boolValue"]: value }];
    const step = (key: string) =>
      Array.isArray(value) ? `[${key}]` : /^\w+$/.test(key) ? `.${key}` : `[${JSON.stringify(key)}]`;
    return Object.entries(value).flatMap(([key, each]) => piecesOf(each, jsonPath + step(key)));
  }

  test("give back any value", async () => {
    const { value } = fc.letrec((tie) => ({
      value: fc.oneof(
        { maxDepth: 3 },
        fc.oneof(fc.string(), fc.integer(), fc.boolean(), fc.constant(null)),
        fc.array(tie("value"), { minLength: 1, maxLength: 3 }),
        fc.dictionary(fc.string(), tie("value"), { minKeys: 1, maxKeys: 3 }),
      ),
    }));
    await fc.assert(
      fc.asyncProperty(value, async (sent) => {
        expect(JSON.stringify(await run(piecesOf(sent, "$.value")))).toBe(JSON.stringify([sent]));
      }),
      { seed: 1 },
    );
  });

  test("run nothing if the call never ends, or a piece has no place", async () => {
    expect(await run([{ jsonPath: "$.value", numberValue: 1 }], false)).toEqual([]);
    for (const jsonPath of ["$.value[5]", "value", "$.value[*]"])
      expect(await run([{ jsonPath, numberValue: 1 }])).toEqual([]);
  });
});
