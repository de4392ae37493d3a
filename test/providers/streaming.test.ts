import Anthropic from "@anthropic-ai/sdk";
import OpenAI from "openai";
import { forAnthropic, forOpenAI, forOpenAIResponses, tool, toolset } from "toolsig";
import { expect, test, vi } from "vitest";
import { Stream, serve } from "./loopback.js";
import { anthropicReply, responsesReply } from "./replies.js";

const messages = [{ role: "user" as const, content: "Tidy up." }];
const WHOLE = ['{"ids":[1,', '2],"dryRun":tr', "ue}"];
const CUT = WHOLE.slice(0, 2);

function removal() {
  const ran = vi.fn();
  const remove = tool((ids: number[], dryRun = false) => void ran(ids, dryRun));
  return { ran, tools: toolset(remove) };
}

function chatStream(pieces: string[], ending: string) {
  const chunk = (delta: object, finish_reason: string | null = null) => ({
    id: "chat_1",
    object: "chat.completion.chunk",
    choices: [{ index: 0, delta, finish_reason }],
  });
  return new Stream([
    chunk({ role: "assistant", tool_calls: [{ index: 0, id: "a", type: "function", function: { name: "remove" } }] }),
    ...pieces.map((piece) => chunk({ tool_calls: [{ index: 0, function: { arguments: piece } }] })),
    chunk({}, ending),
  ]);
}

const anthropicStream = (pieces: string[], stop_reason: string) =>
  new Stream([
    { type: "message_start", message: { ...anthropicReply(), content: [], stop_reason: null } },
    { type: "content_block_start", index: 0, content_block: { type: "tool_use", id: "a", name: "remove", input: {} } },
    ...pieces.map((partial_json) => ({
      type: "content_block_delta",
      index: 0,
      delta: { type: "input_json_delta", partial_json },
    })),
    { type: "content_block_stop", index: 0 },
    { type: "message_delta", delta: { stop_reason }, usage: { output_tokens: 1 } },
    { type: "message_stop" },
  ]);

test.for([false, true])("a Chat Completions stream runs once it is whole, strict: %s", async (strict) => {
  const { url } = await serve(chatStream(WHOLE, "tool_calls"));
  const { ran, tools } = removal();
  const gpt = forOpenAI(tools, { strict });
  const client = new OpenAI({ baseURL: url, apiKey: "dummy" });
  const stream = client.chat.completions.stream({ model: "test", messages, tools: gpt.tools });
  expect(await gpt.run(await stream.finalChatCompletion())).toMatchObject([{ tool_call_id: "a" }]);
  expect(ran.mock.calls).toEqual([[[1, 2], true]]);
});

test("a Chat Completions stream that is cut off runs nothing", async () => {
  const { url } = await serve(chatStream([], "length"), chatStream(CUT, "length"));
  const { ran, tools } = removal();
  const gpt = forOpenAI(tools);
  const client = new OpenAI({ baseURL: url, apiKey: "dummy" });
  for (const _ of ["before the arguments", "within them"]) {
    const stream = client.chat.completions.stream({ model: "test", messages, tools: gpt.tools });
    expect((await gpt.run(await stream.finalChatCompletion()))[0]?.content).toContain("cut off");
  }
  expect(ran).not.toHaveBeenCalled();
});

test("a Responses stream runs once it is whole", async () => {
  const calling = responsesReply([["remove", WHOLE.join("")]]);
  const response = { ...calling, output: [...responsesReply().output, ...calling.output] };
  const { url } = await serve(
    new Stream([
      { type: "response.created", response: { ...response, status: "in_progress", output: [] } },
      { type: "response.completed", response },
    ]),
  );
  const { ran, tools } = removal();
  const gpt = forOpenAIResponses(tools);
  const client = new OpenAI({ baseURL: url, apiKey: "dummy" });
  const gathered = await client.responses.stream({ model: "test", input: messages, tools: gpt.tools }).finalResponse();
  await gpt.run(gathered);
  expect(gathered.output).not.toEqual(response.output);
  expect(gpt.history(gathered)).toEqual(response.output);
  expect(ran.mock.calls).toEqual([[[1, 2], true]]);
});

test.for(["end_turn", "tool_use"])(
  "an Anthropic stream that says %s runs only if its text was whole",
  async (ending) => {
    const { url } = await serve(anthropicStream(CUT, ending), anthropicStream(WHOLE, ending));
    const { ran, tools } = removal();
    const client = new Anthropic({ baseURL: url, apiKey: "dummy" });
    for (const _ of [CUT, WHOLE]) {
      await forAnthropic(tools).run(
        await client.messages.stream({ model: "test", max_tokens: 9, messages }).finalMessage(),
      );
    }
    expect(ran.mock.calls).toEqual([[[1, 2], true]]);
  },
);

test("an Anthropic stream runs only if whole, though the SDK makes a valid call of a cut one", async () => {
  const { url } = await serve(anthropicStream(CUT, "max_tokens"), anthropicStream(WHOLE, "tool_use"));
  const { ran, tools } = removal();
  const claude = forAnthropic(tools);
  const client = new Anthropic({ baseURL: url, apiKey: "dummy" });
  const ask = () =>
    client.messages.stream({ model: "test", max_tokens: 9, messages, tools: claude.tools }).finalMessage();

  const cut = await ask();
  expect(cut.content).toMatchObject([{ input: { ids: [1, 2] } }]);
  expect(await claude.run(cut)).toMatchObject([
    { content: [{ is_error: true, content: expect.stringContaining("cut off") }] },
  ]);
  expect(ran).not.toHaveBeenCalled();

  await claude.run(await ask());
  expect(ran.mock.calls).toEqual([[[1, 2], true]]);
});
