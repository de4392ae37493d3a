// The AI SDK, with its own OpenAI provider, against a scripted server.
import { createOpenAI } from "@ai-sdk/openai";
import { generateText, isStepCount, type ModelMessage, type ToolSet } from "ai";
import { serve } from "../providers/loopback.js";
import { responsesReply, type Sent } from "../providers/replies.js";

export const GO: ModelMessage = { role: "user", content: "Go." };

export const failure = (message: string) => JSON.stringify({ error: `ToolError: ${message}` });
export const refused = (name: string, message: string) =>
  JSON.stringify({ error: `AI_InvalidToolInputError: Invalid input for tool ${name}: ToolError: ${message}` });

/** A model that gives these replies, and then stops. */
export async function replying<Tools extends ToolSet>(tools: Tools, ...replies: object[]) {
  const { url, requests } = await serve(...replies, responsesReply());
  const model = createOpenAI({ baseURL: url, apiKey: "dummy" })("test");
  const settings = { model, tools, stopWhen: isStepCount(5), telemetry: { isEnabled: false } };
  const generate = (messages = [GO], abortSignal?: AbortSignal) =>
    generateText<ToolSet>({ ...settings, messages, abortSignal });
  const outputs = () => [...requests.at(-1).input].flatMap((item) => item.output ?? []);
  const shown = (name: string) => [...requests[0].tools].find((each) => each.name === name);
  return { settings, generate, outputs, shown };
}

/** A model that makes the calls of each turn, and then stops. */
export const scripted = <Tools extends ToolSet>(tools: Tools, ...turns: Sent[][]) =>
  replying(tools, ...turns.map((calls) => responsesReply(calls)));

/** Stored history, with each of its requests approved. */
export function approving(responseMessages: ModelMessage[]): ModelMessage[] {
  const stored: ModelMessage[] = JSON.parse(JSON.stringify(responseMessages));
  const content = stored
    .flatMap((message) => (message.role === "assistant" && typeof message.content !== "string" ? message.content : []))
    .filter((part) => part.type === "tool-approval-request")
    .map(({ approvalId }) => ({ type: "tool-approval-response" as const, approvalId, approved: true }));
  return [GO, ...stored, { role: "tool", content }];
}
