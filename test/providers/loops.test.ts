// Each documented loop, with every stop reason that its SDK's types list.
import { readFileSync } from "node:fs";
import { StopReason } from "@aws-sdk/client-bedrock-runtime";
import { FinishReason } from "@google/genai";
import { forAnthropic, forBedrock, forGemini, forOllama, forOpenAIResponses, tool, toolset } from "toolsig";
import { describe, expect, test } from "vitest";
import { clients, documented } from "./documented.js";
import { serve } from "./loopback.js";
import * as replies from "./replies.js";

let runs = 0;
const ping = tool(() => ++runs);
const tools = toolset(ping);

function unionIn(file: string, name: string): string[] {
  const types = readFileSync(new URL(`../../node_modules/${file}.d.ts`, import.meta.url), "utf8");
  const [, union] = new RegExp(`${name} ('.*');`).exec(types) ?? [];
  return union.replaceAll("'", "").split(" | ");
}

/** The page's first loop, as it reads for any other adapter. */
async function usualTurn({ history, run }, reply: unknown, messages: unknown[]) {
  const results = await run(reply);
  messages.push(...history(reply), ...results);
  return results.length > 0;
}

const takeTurn = documented("takeTurn", ping);
const claudeTurn = documented("claudeTurn");
const responsesTurn = documented("responsesTurn");

describe.for([
  {
    api: "Chat Completions",
    endings: unionIn("openai/resources/chat/completions/completions", "finish_reason:"),
    good: ["stop", "tool_calls", "function_call"],
    reply: replies.chatReply,
    turn: (url, messages) => takeTurn(clients.openai(url), "test", messages),
  },
  {
    api: "Responses",
    endings: unionIn("openai/resources/responses/responses", "type ResponseStatus ="),
    good: ["completed"],
    reply: replies.responsesReply,
    turn: (url, input) => responsesTurn(clients.openai(url), forOpenAIResponses(tools), "test", input),
  },
  {
    api: "Anthropic",
    endings: unionIn("@anthropic-ai/sdk/resources/messages/messages", "type StopReason ="),
    good: ["end_turn", "tool_use"],
    reply: replies.anthropicReply,
    turn: (url, messages) => claudeTurn(clients.anthropic(url), forAnthropic(tools), "test", messages),
  },
  {
    api: "Gemini",
    endings: Object.values(FinishReason),
    good: ["STOP"],
    reply: replies.geminiReply,
    turn: async (url, messages) =>
      usualTurn(
        forGemini(tools),
        await clients.gemini(url).models.generateContent({ model: "test", contents: "Hi" }),
        messages,
      ),
  },
  {
    api: "Bedrock",
    endings: Object.values(StopReason),
    good: ["end_turn", "tool_use"],
    reply: replies.bedrockReply,
    turn: async (url, messages) =>
      usualTurn(forBedrock(tools), await clients.bedrock(url).converse({ modelId: "test" }), messages),
  },
  {
    // Its SDK types the reason as any string, so these are the server's own.
    api: "Ollama",
    endings: ["stop", "length"],
    good: ["stop"],
    reply: replies.ollamaReply,
    turn: async (url, messages) =>
      usualTurn(forOllama(tools), await clients.ollama(url).chat({ model: "test" }), messages),
  },
])("$api", ({ endings, good, reply, turn }) => {
  test.for(endings)("%s", async (ending) => {
    const { url } = await serve(reply([], ending), reply([["ping", {}]], ending));
    async function outcome() {
      const messages: unknown[] = [];
      runs = 0;
      return { goesOn: await turn(url, messages), added: messages.length, runs };
    }
    const discarded = ending === "schema_enforcement_failed" ? { goesOn: false, added: 0, runs: 0 } : undefined;
    expect(await outcome()).toEqual(discarded ?? { goesOn: ending === "pause_turn", added: 1, runs: 0 });
    expect(await outcome()).toEqual(discarded ?? { goesOn: true, added: 2, runs: good.includes(ending) ? 1 : 0 });
  });
});
