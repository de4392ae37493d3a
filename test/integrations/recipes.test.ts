// The recipes for `adapt`, on the real packages.
import { readdirSync, readFileSync } from "node:fs";
import { GoogleGenAI } from "@google/genai";
import { expect, test, vi } from "vitest";
import { chatStream } from "../frameworks/chat-stream.js";
import { openShop, SECRET } from "../frameworks/shop.js";
import { serve } from "../providers/loopback.js";
import { chatReply, type Sent } from "../providers/replies.js";
import { BAD_CALL, GOOD_CALL, RESULT } from "../providers/weather.js";
import { genkitAt, tanStackAt } from "./other-frameworks.js";
import { toGenkit } from "./recipes/genkit.js";
import { ask } from "./recipes/interactions.js";
import { toTanStack } from "./recipes/tanstack.js";

const read = (path: string) => readFileSync(new URL(path, import.meta.url), "utf8");

test.for(readdirSync(new URL("recipes", import.meta.url)))("the docs show %s as it is", (file) => {
  expect(read("../../docs/other-frameworks.md")).toContain(read(`recipes/${file}`));
});

const CALLS: Sent[] = [BAD_CALL, GOOD_CALL, ["customer", {}], ["crash", {}], ["save", { item: "a" }], ["list", {}]];

function expectAnswers(shown, told) {
  expect(shown.find(({ name }) => name === "forecast").parameters).toMatchObject({ properties: { days: {} } });
  const wrong = expect.stringContaining("days");
  expect(told).toEqual([wrong, JSON.stringify(RESULT), '{"name":"Ann"}', "Error: The tool failed.", "null", '["a"]']);
  expect(JSON.stringify(told)).not.toContain(SECRET);
}

function expectChatAnswers([first, second]) {
  const ids = second.messages.find(({ tool_calls }) => tool_calls).tool_calls.map(({ id }) => id);
  const told = ids.map((id) => second.messages.find(({ tool_call_id }) => tool_call_id === id).content);
  expectAnswers(
    first.tools.map((tool) => tool.function),
    told,
  );
}

test("Genkit", async () => {
  vi.spyOn(console, "error").mockReturnValue();
  const { url, requests } = await serve(chatReply(CALLS), chatReply());
  await genkitAt({ baseURL: url, apiKey: "dummy" })({ prompt: "Go.", tools: toGenkit(openShop().tools) });
  expectChatAnswers(requests);
});

test("TanStack AI", async () => {
  vi.spyOn(console, "error").mockReturnValue();
  const { url, requests } = await serve(chatStream(CALLS), chatStream());
  const { tools } = openShop();
  await tanStackAt({ baseURL: url, apiKey: "dummy" })(toTanStack(tools));
  expectChatAnswers(requests);
});

test.for(["requires_action", "incomplete"])("Gemini's Interactions API, with the status %s", async (status) => {
  vi.spyOn(console, "error").mockReturnValue();
  const steps = CALLS.map(([name, args], at) => ({ type: "function_call", id: `c${at}`, name, arguments: args }));
  const { url, requests } = await serve({ id: "i1", status, steps }, { id: "i2", status: "completed", steps: [] });
  const client = new GoogleGenAI({ apiKey: "dummy", httpOptions: { baseUrl: url } });
  const { tools, log } = openShop();
  await ask(client, "test", "Go.", tools);
  if (status === "incomplete") return expect([requests.length, log]).toEqual([1, []]);
  expect(requests[1]).toMatchObject({
    previous_interaction_id: "i1",
    input: [{ call_id: "c0", is_error: true }, {}, {}, {}, {}, {}],
  });
  expectAnswers(
    requests[0].tools,
    requests[1].input.map(({ result }) => result),
  );
});
