import { setTimeout } from "node:timers/promises";
import { createOpenAI } from "@ai-sdk/openai";
import { convertToModelMessages, isStepCount, streamText, type ToolSet, type UIMessage, validateUIMessages } from "ai";
import { toAiSdk, tool, toolset } from "toolsig";
import { searchable } from "toolsig/search";
import { expect, test, vi } from "vitest";
import { serve } from "../providers/loopback.js";
import type { Sent } from "../providers/replies.js";
import { GO, scripted } from "./ai-sdk-model.js";
import { chatStream } from "./chat-stream.js";
import { SECRET } from "./shop.js";

async function streamed(tools: ToolSet, calls: Sent[], abortSignal?: AbortSignal) {
  const { url, requests } = await serve(chatStream(calls), chatStream());
  const model = createOpenAI({ baseURL: url, apiKey: "dummy" }).chat("test");
  const settings = { model, tools, abortSignal, stopWhen: isStepCount(2), telemetry: { isEnabled: false } };
  const results = [];
  for await (const part of streamText({ ...settings, messages: [GO] }).stream) {
    if (part.type === "tool-result") results.push([part.preliminary ? "preliminary" : "final", part.output]);
  }
  return { results, told: [...(requests[1]?.messages.slice(2) ?? [])].map(({ content }) => content) };
}

/** What the model is told of an output that a user interface stored. */
async function replayed(tools: ToolSet, output: unknown, extra = {}) {
  const type = `tool-${Object.keys(tools)[0]}`;
  const part = { type, toolCallId: "a", state: "output-available", input: {}, output, ...extra };
  const stored = await validateUIMessages<UIMessage>({
    messages: [{ id: "1", role: "assistant", parts: [part] }],
    tools,
  });
  const [, answer] = await convertToModelMessages(stored, { tools });
  return JSON.parse(JSON.stringify(answer)).content[0].output.value;
}

function openUploads() {
  const log: string[] = [];
  async function* uploading(pauseMs: number): AsyncGenerator<{ percent: number }, { at: Date }> {
    try {
      for (const step of [0, 50].map((percent) => ({ percent, token: SECRET }))) {
        yield step;
        await setTimeout(pauseMs);
        log.push(`${step.percent}%`);
      }
      return { at: new Date(0) };
    } finally {
      log.push("closed");
    }
  }
  const upload = tool((pauseMs = 1): ReturnType<typeof uploading> => uploading(pauseMs));
  const list = tool(() => log.join());
  return { log, tools: toolset({ upload, list }) };
}

const UPLOADED = { at: "1970-01-01T00:00:00.000Z" };

test("a stream's values are cut and preliminary, the model gets only its result, and the next call waits", async () => {
  const { results, told } = await streamed(toAiSdk(openUploads().tools), [
    ["upload", {}],
    ["list", {}],
  ]);
  expect(results.filter(([, output]) => typeof output === "object")).toEqual([
    ["preliminary", { percent: 0 }],
    ["preliminary", { percent: 50 }],
    ["preliminary", UPLOADED],
    ["final", UPLOADED],
  ]);
  expect(told).toEqual([JSON.stringify(UPLOADED), "0%,50%,closed"]);
});

test("a timeout closes the generator, and the model is told", async () => {
  const { tools, log } = openUploads();
  const { told } = await streamed(toAiSdk(tools, { timeoutMs: 20 }), [["upload", { pauseMs: 200 }]]);
  expect(told).toEqual([expect.stringContaining("timed out")]);
  await vi.waitFor(() => expect(log).toEqual(["0%", "closed"]));
});

test("an abort closes the generator", async () => {
  const { tools, log } = openUploads();
  const controller = new AbortController();
  const aborting = tools.use((_call, next) => {
    void setTimeout(20).then(() => controller.abort());
    return next();
  });
  await streamed(toAiSdk(aborting), [["upload", { pauseMs: 200 }]], controller.signal);
  await vi.waitFor(() => expect(log).toEqual(["0%", "closed"]));
});

test("an output is a private copy, and what JSON would make of the result", async () => {
  const list = [1, undefined, Number.NaN, -0, "\ud800", () => 1, 2n, new Date(0), new Date(Number.NaN), ...Array(1)];
  const value = { list, holes: Array(2), gone: undefined, "\udc00": true, ["__proto__"]: { own: null } };
  const { odd } = toAiSdk(toolset({ odd: tool((): unknown => value) }));
  const output = await odd.execute({}, { toolCallId: "a", messages: [] });
  value.holes.push(1);
  expect(output).toStrictEqual({
    list: [1, null, null, 0, "\ufffd", null, "2", "1970-01-01T00:00:00.000Z", null, null],
    holes: [null, null],
    "\ufffd": true,
    ["__proto__"]: { own: null },
  });
});

test("a host that only awaits `execute` gets the result", async () => {
  expect(await toAiSdk(openUploads().tools).upload.execute({}, { toolCallId: "a", messages: [] })).toEqual(UPLOADED);
});

test("a preliminary value that a stopped stream left in the history does not reach the model", async () => {
  const tools = toAiSdk(openUploads().tools.pick("upload"));
  expect(await replayed(tools, { percent: 50 }, { preliminary: true })).toContain("was stopped");
  expect(await replayed(tools, UPLOADED)).toStrictEqual(UPLOADED);
});

function openBookings() {
  const toModel = vi.fn();
  const row = { at: new Date(0), seats: new Set(["1A"]), card: "4242", token: SECRET };
  const book = tool((): { at: Date; seats: Set<string>; card: string } => row, {
    toModel(booking) {
      toModel(booking);
      return { year: booking.at.getUTCFullYear(), seats: booking.seats.size };
    },
  });
  return { row, toModel, tools: toolset({ book }) };
}

const BOOKED = { ...UPLOADED, seats: ["1A"], card: "4242" };

test("the output is the result, and the model gets what toModel makes of the function's own value", async () => {
  const { tools, toModel, row } = openBookings();
  const { generate, outputs } = await scripted(toAiSdk(tools), [["book", {}]]);
  expect((await generate()).steps[0]?.toolResults[0]?.output).toEqual(BOOKED);
  expect([outputs(), toModel.mock.calls]).toEqual([['{"year":1970,"seats":1}'], [[row]]]);
});

test("toModel gets a stored output with its dates and sets", async () => {
  expect(await replayed(toAiSdk(openBookings().tools), BOOKED)).toStrictEqual({ year: 1970, seats: 1 });
});

test("a stored output that no longer fits is reported, and none of it is sent", async () => {
  const onError = vi.fn();
  const told = await replayed(toAiSdk(openBookings().tools, { onError }), { card: "4242" });
  expect([told, onError.mock.calls.length]).toEqual(["The tool ran to its end, but its result cannot be shown.", 1]);
});

test("a tool that is called through call_tool keeps its toModel, also in stored history", async () => {
  const tools = toAiSdk(searchable(openBookings().tools));
  const { generate, outputs } = await scripted(tools, [["call_tool", { name: "book" }]]);
  const stored = (await generate()).steps[0]?.toolResults[0]?.output;
  expect([outputs(), stored]).toEqual([['{"year":1970,"seats":1}'], '{"year":1970,"seats":1}']);
});
