import type Anthropic from "@anthropic-ai/sdk";
import { ConverseCommand, type Message } from "@aws-sdk/client-bedrock-runtime";
import type { Content } from "@google/genai";
import type { Message as OllamaMessage } from "ollama";
import type OpenAI from "openai";
import { forAnthropic, forBedrock, forGemini, forOllama, forOpenAI, forOpenAIResponses } from "toolsig";
import { expect, test } from "vitest";
import { clients } from "./documented.js";
import { serve } from "./loopback.js";
import { anthropicReply, bedrockReply, chatReply, geminiReply, ollamaReply, responsesReply } from "./replies.js";
import { COMPLAINT, RESULT, script, weather } from "./weather.js";

const model = "test";
const question = { role: "user", content: "Weather in Oslo?" } as const;
const RESULT_TEXT = JSON.stringify(RESULT);

/** Takes turns until one has no calls to answer. */
async function converse<Item>(history: Item[], turn: () => Promise<[said: Item[], answers: Item[]]>) {
  for (;;) {
    const [said, answers] = await turn();
    if (answers.length === 0) return;
    history.push(...said, ...answers);
  }
}

test.for([false, true])("OpenAI Chat Completions, strict: %s", async (strict) => {
  const { url, requests } = await serve(...script(chatReply));
  const client = clients.openai(url);
  const { tools, history, run } = forOpenAI(weather, { strict });
  const messages: OpenAI.ChatCompletionMessageParam[] = [question];
  await converse(messages, async () => {
    const reply = await client.chat.completions.create({ model, messages, tools });
    return [history(reply), await run(reply)];
  });

  expect(requests[0].tools).toEqual(tools);
  expect(requests[0].tools[0].function.strict).toBe(strict || undefined);
  const [, bad, complaint, good, result] = requests[2].messages;
  expect(complaint).toEqual({ role: "tool", tool_call_id: bad.tool_calls[0].id, content: `Error: ${COMPLAINT}` });
  expect(result).toEqual({ role: "tool", tool_call_id: good.tool_calls[0].id, content: RESULT_TEXT });
});

test("OpenAI Responses", async () => {
  const { url, requests } = await serve(...script(responsesReply));
  const client = clients.openai(url);
  const { tools, history, run } = forOpenAIResponses(weather);
  const input: OpenAI.Responses.ResponseInput = [question];
  await converse(input, async () => {
    const response = await client.responses.create({ model, input, tools });
    return [history(response), await run(response)];
  });

  expect(requests[0].tools).toEqual([{ type: "function", ...weather.schemas[0], strict: false }]);
  const [, bad, complaint, good, result] = requests[2].input;
  expect(complaint).toEqual({ type: "function_call_output", call_id: bad.call_id, output: `Error: ${COMPLAINT}` });
  expect(result).toEqual({ type: "function_call_output", call_id: good.call_id, output: RESULT_TEXT });
});

test("Anthropic", async () => {
  const { url, requests } = await serve(...script(anthropicReply));
  const client = clients.anthropic(url);
  const { tools, history, run } = forAnthropic(weather);
  const messages: Anthropic.MessageParam[] = [question];
  await converse(messages, async () => {
    const reply = await client.messages.create({ model, max_tokens: 100, messages, tools });
    return [history(reply), await run(reply)];
  });

  const input_schema = weather.schemas[0]?.parameters;
  expect(requests[0].tools).toEqual([{ name: "forecast", description: "Forecasts the weather.", input_schema }]);
  const [, bad, complaint, good, result] = requests[2].messages;
  const type = "tool_result";
  expect(complaint).toEqual({
    role: "user",
    content: [{ type, tool_use_id: bad.content[0].id, content: COMPLAINT, is_error: true }],
  });
  expect(result).toEqual({ role: "user", content: [{ type, tool_use_id: good.content[0].id, content: RESULT_TEXT }] });
});

test("Gemini", async () => {
  const { url, requests } = await serve(...script(geminiReply));
  const client = clients.gemini(url);
  const { tools, history, run } = forGemini(weather);
  const contents: Content[] = [{ role: "user", parts: [{ text: question.content }] }];
  await converse(contents, async () => {
    const reply = await client.models.generateContent({ model, contents, config: { tools } });
    return [history(reply), await run(reply)];
  });

  expect(requests[0].tools).toEqual(forGemini(weather).tools);
  const [, bad, complaint, good, result] = requests[2].contents;
  const answer = (call: typeof bad, response: object) => ({
    role: "user",
    parts: [{ functionResponse: { id: call.parts[0].functionCall.id, name: "forecast", response } }],
  });
  expect(complaint).toEqual(answer(bad, { error: COMPLAINT }));
  expect(result).toEqual(answer(good, { output: RESULT }));
  expect(good.parts[0].thoughtSignature).toBe("c2lnbmVk");
});

test("Bedrock", async () => {
  const { url, requests } = await serve(...script(bedrockReply));
  const client = clients.bedrock(url);
  const { tools, history, run } = forBedrock(weather, { strict: true });
  const messages: Message[] = [{ role: "user", content: [{ text: question.content }] }];
  await converse(messages, async () => {
    const reply = await client.send(new ConverseCommand({ modelId: model, messages, toolConfig: { tools } }));
    return [history(reply), await run(reply)];
  });

  expect(requests[0].toolConfig.tools).toEqual(tools);
  expect(tools[0]?.toolSpec.strict).toBe(true);
  const [, bad, complaint, good, result] = requests[2].messages;
  const answer = (call: typeof bad, text: string, status?: string) => ({
    role: "user",
    content: [{ toolResult: { toolUseId: call.content[0].toolUse.toolUseId, content: [{ text }], status } }],
  });
  expect(complaint).toEqual(answer(bad, COMPLAINT, "error"));
  expect(result).toEqual(answer(good, RESULT_TEXT));
});

test("Ollama", async () => {
  const { url, requests } = await serve(...script(ollamaReply));
  const client = clients.ollama(url);
  const { tools, history, run } = forOllama(weather);
  const messages: OllamaMessage[] = [question];
  await converse(messages, async () => {
    const reply = await client.chat({ model, messages, tools });
    return [history(reply), await run(reply)];
  });

  expect(requests[0].tools).toEqual(tools);
  const [, , complaint, , result] = requests[2].messages;
  expect(complaint).toEqual({ role: "tool", tool_name: "forecast", content: `Error: ${COMPLAINT}` });
  expect(result).toEqual({ role: "tool", tool_name: "forecast", content: RESULT_TEXT });
});
