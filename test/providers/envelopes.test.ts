// What is particular to one provider's calls and results.
import {
  forAnthropic,
  forBedrock,
  forGemini,
  forOllama,
  forOpenAI,
  forOpenAIResponses,
  image,
  tool,
  toolset,
} from "toolsig";
import { describe, expect, test } from "vitest";
import {
  anthropicReply,
  bedrockReply,
  chatReply,
  geminiReply,
  ollamaReply,
  responsesReply,
  type Sent,
} from "./replies.js";
import { targets } from "./targets.js";
import { PNG, PNG_BASE64 } from "./weather.js";

const echo = tool((value?: unknown) => value);
const snap = tool(() => image(PNG, "image/png"));
const tools = toolset(echo, snap);
const ECHO = { name: "echo", arguments: '{"value":"hi"}' };

describe("calls that are not ours are skipped", () => {
  test("Chat Completions", async () => {
    const tool_calls = [
      { id: "a", type: "custom", custom: { name: "echo", input: "" } },
      { id: "b", function: ECHO },
    ];
    const answers = await forOpenAI(tools).run({ choices: [{ finish_reason: "stop", message: { tool_calls } }] });
    expect(answers).toEqual([{ role: "tool", tool_call_id: "b", content: "hi" }]);
  });

  test("Responses", async () => {
    const output = [{ type: "mcp_call", id: "a", ...ECHO }, { type: "reasoning" }];
    expect(await forOpenAIResponses(tools).run({ output })).toEqual([]);
  });

  test("Anthropic", async () => {
    const content = [
      { type: "server_tool_use", id: "a", name: "echo", input: {} },
      { type: "tool_use", id: "b", name: "echo", input: {}, toolset_name: "browser" },
    ];
    expect(await forAnthropic(tools).run({ stop_reason: "tool_use", content })).toEqual([]);
  });

  test("Bedrock", async () => {
    const content = [{ toolUse: { type: "server_tool_use", toolUseId: "a", name: "echo", input: {} } }];
    expect(await forBedrock(tools).run({ stopReason: "tool_use", output: { message: { content } } })).toEqual([]);
  });

  test("a blocked prompt has no candidates", async () => {
    expect(await forGemini(tools).run({})).toEqual([]);
    expect(await forOpenAI(tools).run({ choices: [] })).toEqual([]);
  });
});

test("a legacy function_call is answered with a function message", async () => {
  const choices = [{ finish_reason: "function_call", message: { function_call: ECHO } }];
  expect(await forOpenAI(tools).run({ choices })).toEqual([{ role: "function", name: "echo", content: "hi" }]);
});

test("an unfinished or refusing chat completion runs nothing", async () => {
  const refusing = { choices: [{ message: { refusal: "No.", tool_calls: [{ id: "a", function: ECHO }] } }] };
  for (const reply of [refusing, chatReply([["echo", ""]], null)]) {
    expect((await forOpenAI(tools).run(reply))[0]?.content).toContain("cut off");
  }
});

test.for([
  ["refusal", "cut off"],
  ["SAFETY", "cut off"],
  ["model_context_window_exceeded", "cut off"],
  ["insufficient_system_resource", "cut off"],
  ["MALFORMED_FUNCTION_CALL", "cut off"],
  ["eos_token", "hi"],
  ["end_turn", "hi"],
] as const)("a compatible server's ending %s gives %s", async ([reason, expected]) => {
  const reply = chatReply([["echo", ECHO.arguments]], reason);
  expect((await forOpenAI(tools).run(reply))[0]?.content).toContain(expected);
});

test("Responses runs nothing beside a refusal", async () => {
  const output = [
    { type: "message", content: [{ type: "refusal", refusal: "No." }] },
    { type: "function_call", call_id: "a", ...ECHO },
  ];
  expect((await forOpenAIResponses(tools).run({ output }))[0]?.output).toContain("cut off");
});

test("Responses runs neither an incomplete item nor another namespace's function", async () => {
  const output = [
    { type: "function_call", call_id: "a", ...ECHO, status: "incomplete" },
    { type: "function_call", call_id: "b", ...ECHO, namespace: "crm" },
  ];
  const answers = await forOpenAIResponses(tools).run({ status: "completed", output });
  expect(answers.map((answer) => answer.output)).toEqual([
    expect.stringContaining("cut off"),
    expect.stringContaining('Unknown tool "crm.echo"'),
  ]);
});

describe("Gemini", () => {
  const answer = async (functionCall: object) =>
    (await forGemini(tools).run({ candidates: [{ content: { parts: [{ functionCall }] } }] }))[0]?.parts[0];

  test.for([[["x"]], [7], ["7"], [null]])("wraps the result %j in an object", async ([value]) => {
    const functionResponse = { name: "echo", response: { output: value } };
    expect(await answer({ name: "echo", args: { value } })).toStrictEqual({ functionResponse });
  });

  test("sends a result that holds $ref as text", async () => {
    const part = await answer({ name: "echo", args: { value: [{ $ref: "#/a" }] } });
    expect(part?.functionResponse?.response).toEqual({ output: '[{"$ref":"#/a"}]' });
  });

  test("does not run part of a call", async () => {
    const part = await answer({ name: "echo", willContinue: true });
    expect(part?.functionResponse?.response).toEqual({ error: expect.stringContaining("cut off") });
  });

  test("offers no empty list of declarations", () => {
    expect(forGemini(toolset()).tools).toEqual([]);
  });
});

test("Bedrock can leave out the status that some models refuse", async () => {
  const [message] = await forBedrock(tools, { errorStatus: false }).run(bedrockReply([["nothing", {}]]));
  expect(message?.content[0]?.toolResult).toStrictEqual({
    toolUseId: expect.any(String),
    content: [{ text: expect.stringMatching(/^Error: Unknown tool/) }],
  });
});

test("Ollama's call ids are echoed", async () => {
  const [message] = await forOllama(tools).run({ message: { tool_calls: [{ id: "a", function: ECHO }] } });
  expect(message?.tool_call_id).toBe("a");
});

test("an image goes in each provider's own form", async () => {
  const calls: Sent[] = [["snap", {}]];
  const data = PNG_BASE64;
  expect(await forOpenAI(tools).run(chatReply(calls))).toMatchObject([
    { content: expect.stringContaining("cannot be shown") },
  ]);
  expect(await forOpenAIResponses(tools).run(responsesReply(calls))).toMatchObject([
    { output: [{ type: "input_image", image_url: `data:image/png;base64,${data}` }] },
  ]);
  expect(await forAnthropic(tools).run(anthropicReply(calls))).toMatchObject([
    { content: [{ content: [{ type: "image", source: { type: "base64", media_type: "image/png", data } }] }] },
  ]);
  expect(await forGemini(tools).run(geminiReply(calls))).toMatchObject([
    { parts: [{ functionResponse: { name: "snap" } }, { inlineData: { mimeType: "image/png", data } }] },
  ]);
  expect(await forBedrock(tools).run(bedrockReply(calls))).toMatchObject([
    { content: [{ toolResult: { content: [{ image: { format: "png", source: { bytes: PNG } } }] } }] },
  ]);
  expect(await forOllama(tools).run(ollamaReply(calls))).toMatchObject([{ images: [data] }]);
  expect(image(data, "image/png").data).toBe(data);
});

test("Gemini's pictures follow all of the responses, and are in none of them", async () => {
  const [{ parts }] = await forGemini(tools).run(
    geminiReply([
      ["snap", {}],
      ["echo", {}],
    ]),
  );
  expect(parts.flatMap(Object.keys)).toEqual(["functionResponse", "functionResponse", "inlineData"]);
  expect(parts[0].functionResponse).not.toHaveProperty("parts");
});

test.for([
  ["anthropic", 3.75],
  ["bedrock", 3.75],
  ["gemini", 6.6],
  ["responses", 14.9],
] as const)("%s gets a note for a picture of over %d MiB", async ([provider, megabytes]) => {
  const draw = tool((size: number) => image(Buffer.concat([PNG], Math.floor(size * 2 ** 20)), "image/png"));
  const calls = [megabytes, megabytes + 0.2].map((size): Sent => ["draw", { size }]);
  const answers = await targets[provider].open(toolset(draw)).call(calls);
  expect(answers.map(({ text }) => text.includes("too large to show"))).toEqual([false, true]);
});

const header = (...parts: (string | number[])[]) =>
  Buffer.concat([...parts.map((part) => Buffer.from(part as string, "latin1")), Buffer.alloc(16)]);
const little = (value: number, length = 2) => [...Buffer.from(new Uint32Array([value]).buffer).subarray(0, length)];
const big = (value: number, length = 2) => little(value, length).reverse();
const WEBP = "RIFF\0\0\0\0WEBP";
const HEADERS: Record<string, (width: number, height: number) => Buffer> = {
  png: (width, height) => header("\x89PNG\r\n\x1a\n\0\0\0\rIHDR", big(width, 4), big(height, 4)),
  gif: (width, height) => header("GIF89a", little(width), little(height)),
  // The first segment holds what looks like a frame, as a thumbnail does.
  jpeg: (width, height) =>
    header("\xff\xd8\xff\xe1\0\x0b\xff\xc0\0\x11\x08\0\x01\0\x01\xff\xff\xc2\0\x11\x08", big(height), big(width)),
  "lossy webp": (width, height) => header(`${WEBP}VP8 \0\0\0\0\0\0\0\x9d\x01\x2a`, little(width), little(height)),
  "lossless webp": (width, height) => header(`${WEBP}VP8L\0\0\0\0\x2f`, little(width - 1 + ((height - 1) << 14), 4)),
  "extended webp": (width, height) =>
    header(`${WEBP}VP8X\0\0\0\0\0\0\0\0`, little(width - 1, 3), little(height - 1, 3)),
};
const canvas = toolset({
  draw: tool((kind: string, width: number, height: number) => image(HEADERS[kind](width, height)), { name: "draw" }),
});

test.for(Object.keys(HEADERS))("Claude gets a note for a %s with a side of over 8,000 pixels", async (kind) => {
  const sizes = [
    [8000, 8000],
    [1280, 12000],
    [8001, 1],
  ];
  for (const { open } of [targets.anthropic, targets.bedrock]) {
    const answers = await open(canvas).call(sizes.map(([width, height]): Sent => ["draw", { kind, width, height }]));
    expect(answers.map(({ text }) => /\d+ x \d+/.exec(text)?.[0])).toEqual([undefined, "1280 x 12000", "8001 x 1"]);
  }
});

test("Gemini gets a note for a GIF", async () => {
  const [{ parts }] = await forGemini(canvas).run(geminiReply([["draw", { kind: "gif", width: 1, height: 1 }]]));
  expect(parts).toMatchObject([
    { functionResponse: { response: { output: expect.stringContaining("cannot be shown") } } },
  ]);
});

test("an image's data is cleaned, or refused before it can spoil the history", () => {
  for (const data of ["data:image/png;base64,iVBORw==", "iVBO\r\nRw==\n"])
    expect(image(data, "image/png").data).toBe("iVBORw==");
  for (const data of ["", "chart.png", new Uint8Array()])
    expect(() => image(data, "image/png")).toThrow("image() takes");
});
