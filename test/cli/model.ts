// A loopback server that streams scripted replies in the shape of OpenAI's Chat Completions.
import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { json } from "node:stream/consumers";
import { onTestFinished } from "vitest";

export interface Reply {
  /** A promise among the pieces holds the rest back. */
  text?: (string | Promise<unknown>)[];
  calls?: [name: string, args: string][];
  /** Goes in the first chunk. */
  more?: object;
  finish?: string;
  error?: { status: number; message: string };
}

export async function startModel(replies: Reply[]) {
  const requests = [];
  const server = createServer(async (request, response) => {
    const { text = [], calls = [], more, finish, error } = replies[Math.min(requests.length, replies.length - 1)];
    requests.push(await json(request));
    if (error) {
      response.writeHead(error.status, { "content-type": "application/json" }).end(JSON.stringify({ error }));
      return;
    }
    const send = (delta: object, finish_reason: string | null = null) =>
      response.write(
        `data: ${JSON.stringify({ id: "1", object: "chat.completion.chunk", choices: [{ index: 0, delta, finish_reason }] })}\n\n`,
      );
    response.writeHead(200, { "content-type": "text/event-stream" });
    send({ role: "assistant", ...more });
    for (const piece of text) typeof piece === "string" ? send({ content: piece }) : await piece;
    for (const [index, [name, args]] of calls.entries()) {
      send({
        tool_calls: [{ index, id: `call_${index}`, type: "function", function: { name, arguments: args.slice(0, 5) } }],
      });
      send({ tool_calls: [{ index, function: { arguments: args.slice(5) } }] });
    }
    send({}, finish ?? (calls.length > 0 ? "tool_calls" : "stop"));
    response.end("data: [DONE]\n\n");
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => void server.close().closeAllConnections());
  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}/v1`,
    requests,
    /** What the model was last told about its calls. */
    results: (): string[] => requests.at(-1).messages.flatMap(({ role, content }) => (role === "tool" ? content : [])),
  };
}
