// A stand-in for a chat model, on loopback.
import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { json } from "node:stream/consumers";
import type { Call } from "../model/calls.js";

/** The model answers a prompt with this call, and a tool's result by repeating it. */
export async function startModel({ name, text }: Call): Promise<{ baseUrl: string; close(): void }> {
  const server = createServer(async (request, response) => {
    const last = ((await json(request)) as { messages: { role: string; content: string }[] }).messages.at(-1);
    const call = { index: 0, id: "call_1", type: "function", function: { name, arguments: text } };
    const choice =
      last?.role === "tool"
        ? { delta: { role: "assistant", content: last.content }, finish_reason: "stop" }
        : { delta: { role: "assistant", tool_calls: [call] }, finish_reason: "tool_calls" };
    response.writeHead(200, { "content-type": "text/event-stream" });
    response.end(`data: ${JSON.stringify({ id: "chat_1", choices: [{ index: 0, ...choice }] })}\n\ndata: [DONE]\n\n`);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  return { baseUrl: `http://127.0.0.1:${(server.address() as AddressInfo).port}/v1`, close: () => server.close() };
}
