import { randomBytes } from "node:crypto";
import type { IncomingMessage, ServerResponse } from "node:http";
import { json } from "node:stream/consumers";
import { openai } from "@ai-sdk/openai";
import {
  convertToModelMessages,
  isStepCount,
  pipeUIMessageStreamToResponse,
  streamText,
  toUIMessageStream,
  validateUIMessages,
} from "ai";
import { type ShopMessage, tools } from "./tools.js";

/** The history comes from the browser, so requests for approval are signed. Servers that share users share a secret. */
const APPROVAL_SECRET = randomBytes(32);

export async function chat(request: IncomingMessage, response: ServerResponse): Promise<void> {
  const body = Object(await json(request));
  const messages = await validateUIMessages<ShopMessage>({ messages: body.messages, tools });
  const { stream } = streamText({
    model: openai.chat(process.env.MODEL ?? "gpt-5"),
    messages: await convertToModelMessages(messages, { tools, ignoreIncompleteToolCalls: true }),
    tools,
    stopWhen: isStepCount(5),
    experimental_toolApprovalSecret: APPROVAL_SECRET,
  });
  await pipeUIMessageStreamToResponse({
    response,
    stream: toUIMessageStream({ stream, tools, originalMessages: messages }),
  });
}
