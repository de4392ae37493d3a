import type OpenAI from "openai";
import type { CallSettings } from "../../runtime/call/types.js";
import { forOpenAI, type GatheredOpenAIReply, gatherOpenAI } from "../../runtime/index.js";
import type { Toolset } from "../../runtime/tools/toolset-types.js";
import { CommandError, explained, messageOf } from "../process/errors.js";
import { type Print, visible } from "../process/output.js";
import type { ChatLog } from "./log.js";

export interface ConversationSettings {
  client: OpenAI;
  model: string;
  system?: string;
  maxSteps: number;
  tools: Toolset;
  callSettings: CallSettings;
  print: Print;
  log: ChatLog;
}

function rootCause(error: unknown): unknown {
  return error instanceof Error && error.cause ? rootCause(error.cause) : error;
}

/** Gives a function that sends one prompt, and runs the model's calls until it has answered. */
export function startConversation(settings: ConversationSettings): (prompt: string) => Promise<void> {
  const { client, model, system, maxSteps, print, log } = settings;
  const { tools, history, run } = explained(() => forOpenAI(settings.tools));
  const messages: OpenAI.ChatCompletionMessageParam[] = system ? [{ role: "system", content: system }] : [];

  async function streamReply(): Promise<GatheredOpenAIReply> {
    const request = { model, messages, ...(tools.length > 0 && { tools }) };
    log.detail(2, `request ${JSON.stringify(request)}`);
    let isLineOpen = false;
    const show = (text: string): void => {
      if (text) isLineOpen = !text.endsWith("\n");
      // An escape sequence could hide the question that asks for approval.
      print(process.stdout.isTTY ? text.replace(/[^\n\t]+/g, visible) : text);
    };
    try {
      const chunks: OpenAI.ChatCompletionChunk[] = [];
      for await (const chunk of await client.chat.completions.create({ ...request, stream: true })) {
        chunks.push(chunk);
        const { content, refusal } = chunk.choices?.[0]?.delta ?? {};
        for (const text of [content, refusal]) if (typeof text === "string") show(text);
      }
      return gatherOpenAI(chunks);
    } catch (error) {
      const { host } = new URL(client.baseURL);
      throw new CommandError(log.hideKey(`the request to ${host} failed: ${messageOf(rootCause(error))}`));
    } finally {
      if (isLineOpen) print("\n");
    }
  }

  return async (prompt) => {
    messages.push({ role: "user", content: prompt });
    for (let step = 1; ; step++) {
      const reply = await streamReply();
      log.detail(2, `response ${JSON.stringify(reply)}`);
      const [{ finish_reason }] = reply.choices;
      if (!finish_reason) throw new CommandError("the server's reply broke off.");
      // Some servers refuse a turn whose content is null.
      const turn = history(reply).map((message) => ({ ...message, content: message.content ?? "" }));
      const hasCalls = turn.some((message) => "tool_calls" in message || "function_call" in message);
      if (hasCalls && step === maxSteps) {
        throw new CommandError(
          `the model was still calling tools after ${maxSteps} steps. Raise --max-steps to go on.`,
        );
      }
      messages.push(...turn, ...(await run(reply, settings.callSettings)));
      if (hasCalls) continue;
      if (finish_reason === "length" || finish_reason === "content_filter") {
        throw new CommandError(`the answer was cut short (${finish_reason}).`);
      }
      return;
    }
  };
}
