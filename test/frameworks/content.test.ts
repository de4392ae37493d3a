// What each provider and framework is sent of a result of several parts.
import * as toolsig from "toolsig";
import { content, fromSchema, image, tool, toolset } from "toolsig";
import { toLangChain } from "toolsig/langchain";
import { describe, expect, test } from "vitest";
import { PNG, PNG_BASE64 } from "../providers/weather.js";

const name = "get";
const giving = (value: unknown) => toolset(fromSchema({ name }, () => value));
const DATA_URL = `data:image/png;base64,${PNG_BASE64}`;
const AUDIO = { type: "audio", data: "UklGRg==", mimeType: "audio/wav" } as const;
const NOTE = "[An audio/wav recording, which cannot be shown here]";
const text = (value: unknown, type = "text") => ({ type, text: value });

async function toAnthropic(tools, options?: object) {
  const reply = { stop_reason: "tool_use", content: [{ type: "tool_use", id: "1", name, input: {} }] };
  return (await toolsig.forAnthropic(tools).run(reply, options))[0].content[0].content;
}

/** The output goes through JSON to another adapter, as a stored history does. */
async function toAiSdk(tools) {
  const output = await toolsig.toAiSdk(tools).get.execute({}, { toolCallId: "1", messages: [] });
  return toolsig.toAiSdk(tools).get.toModelOutput({ output: JSON.parse(JSON.stringify(output)) });
}

test.for<[string, (tools) => Promise<unknown>, unknown]>([
  [
    "Chat Completions",
    async (tools) => {
      const tool_calls = [{ id: "1", type: "function", function: { name, arguments: "{}" } }];
      return (
        await toolsig.forOpenAI(tools).run({ choices: [{ finish_reason: "tool_calls", message: { tool_calls } }] })
      )[0].content;
    },
    `Look\n[An image/png picture, which cannot be shown here]\n${NOTE}`,
  ],
  [
    "Responses",
    async (tools) =>
      (
        await toolsig
          .forOpenAIResponses(tools)
          .run({ output: [{ type: "function_call", call_id: "1", name, arguments: "{}" }] })
      )[0].output,
    [text("Look", "input_text"), { type: "input_image", image_url: DATA_URL }, text(NOTE, "input_text")],
  ],
  [
    "Anthropic",
    toAnthropic,
    [
      text("Look"),
      { type: "image", source: { type: "base64", media_type: "image/png", data: PNG_BASE64 } },
      text(NOTE),
    ],
  ],
  [
    "Gemini",
    async (tools) =>
      (await toolsig.forGemini(tools).run({ candidates: [{ content: { parts: [{ functionCall: { name } }] } }] }))[0]
        .parts,
    [
      { functionResponse: { name, response: { output: `Look\nSee the picture below.\n${NOTE}` } } },
      { inlineData: { mimeType: "image/png", data: PNG_BASE64 } },
    ],
  ],
  [
    "Bedrock",
    async (tools) => {
      const output = { message: { content: [{ toolUse: { toolUseId: "1", name, input: {} } }] } };
      return (await toolsig.forBedrock(tools).run({ stopReason: "tool_use", output }))[0].content[0].toolResult.content;
    },
    [{ text: "Look" }, { image: { format: "png", source: { bytes: new Uint8Array(PNG) } } }, { text: NOTE }],
  ],
  [
    "Ollama",
    async (tools) => (await toolsig.forOllama(tools).run({ message: { tool_calls: [{ function: { name } }] } }))[0],
    { role: "tool", tool_name: name, content: `Look\nSee the picture.\n${NOTE}`, images: [PNG_BASE64] },
  ],
  [
    "the AI SDK",
    toAiSdk,
    {
      type: "content",
      value: [
        text("Look"),
        { type: "file", mediaType: "image/png", data: { type: "data", data: PNG_BASE64 } },
        text(NOTE),
      ],
    },
  ],
  [
    "Agents",
    (tools) => toolsig.toOpenAIAgents(tools)[0].invoke({ context: {}, isToolApproved: () => false }, "{}"),
    [text("Look"), { type: "image", image: DATA_URL }, text(NOTE)],
  ],
  [
    "LangChain",
    (tools) => toLangChain(tools)[0].invoke({}),
    [text("Look"), { type: "image_url", image_url: { url: DATA_URL } }, text(NOTE)],
  ],
])("through %s", async ([, send, expected]) => {
  const get = tool(() => content("Look", image(PNG), AUDIO));
  expect(await send(toolset(get))).toEqual(expected);
});

describe("parts", () => {
  test("with no picture are plain text", async () => {
    const parts = content(
      { type: "resource", resource: { uri: "file:///a.txt", text: "A" } },
      { type: "resource", resource: { uri: "file:///b.pdf", blob: "JVBERg==" } },
      { type: "resource_link", uri: "file:///c.txt", name: "c", description: "The third" },
      { type: "image", data: btoa("<svg/>"), mimeType: "image/svg+xml" },
    );
    expect((await toAnthropic(giving(parts))).split("\n")).toEqual([
      "[The resource file:///a.txt]",
      "A",
      "[The resource file:///b.pdf, which cannot be shown here]",
      "[A link to c: file:///c.txt] The third",
      "[An image/svg+xml picture, which cannot be shown here]",
    ]);
  });

  test("are never blank, and a picture is known by its bytes", async () => {
    const picture = { type: "resource", resource: { uri: "a", mimeType: "image/gif", blob: PNG_BASE64 } } as const;
    expect(await toAnthropic(giving(content(" ", picture)))).toMatchObject([{ source: { media_type: "image/png" } }]);
    expect(await toAnthropic(giving(content()))).toBe('""');
  });

  test("share the limit on length, which loses no picture", async () => {
    const parts = content("abc", "defghi", image(PNG), "jkl");
    expect(await toAnthropic(giving(parts), { limits: { resultLength: 6 } })).toMatchObject([
      text("abc"),
      text("de\n[Cut off: 8 more characters]"),
      { type: "image" },
    ]);
  });

  test("that are too large for the provider become notes", async () => {
    const large = image(Buffer.concat([PNG, Buffer.alloc(4_000_000)]));
    expect(await toAnthropic(giving(content(large, image(PNG))))).toMatchObject([
      text(expect.stringContaining("too large")),
      { type: "image" },
    ]);
  });

  test("are text inside another value, and may come from toModel", async () => {
    expect(await toAnthropic(toolset(tool(() => ({ a: content("A", AUDIO) }), { name })))).toBe(
      JSON.stringify({ a: `A\n${NOTE}` }),
    );
    const get = tool(() => ({ id: 1 }), { toModel: ({ id }) => content(`Chart ${id}`, image(PNG)) });
    expect((await toAiSdk(toolset(get))).value).toMatchObject([text("Chart 1"), { type: "file" }]);
  });

  test("keep only the protocol's fields, and get whole base64", () => {
    const row = { uri: "file:///a", name: "a", size: 1, ownerHash: "secret" };
    expect(content({ type: "resource_link", ...row }, { ...AUDIO, data: "Ukl\nGRg" }).parts).toEqual([
      { type: "resource_link", uri: "file:///a", name: "a", size: 1 },
      AUDIO,
    ]);
  });

  test.for([
    [{ id: 1 }, "takes strings"],
    [{ type: "constructor" }, "takes strings"],
    [{ ...AUDIO, data: "./a.wav" }, '"data" is not base64'],
    [{ type: "resource", resource: { text: "a" } }, '"uri" is not a string'],
  ])("refuse %j", ([part, message]) => {
    expect(() => content(part as never)).toThrow(message as string);
  });
});
