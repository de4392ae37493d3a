// Stands in for a provider: answers each request with the next scripted reply, and keeps what it was sent.
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { json } from "node:stream/consumers";
import { onTestFinished } from "vitest";

export type Event = { type?: string } & Record<string, unknown>;

/** A reply that is sent as server-sent events. */
export class Stream {
  constructor(readonly events: Event[]) {}
}

/** A reply whose bytes are sent as they are. */
export class Raw {
  constructor(readonly body: string | Uint8Array) {}
}

/** Serves until the current test ends. */
export async function serve(...replies: object[]) {
  const requests: ReturnType<typeof JSON.parse>[] = [];
  const server = createServer(async (request, response) => {
    const reply = replies[requests.push(await json(request)) - 1];
    if (reply instanceof Stream) {
      response.writeHead(200, { "content-type": "text/event-stream" });
      for (const event of reply.events) {
        response.write(`${event.type ? `event: ${event.type}\n` : ""}data: ${JSON.stringify(event)}\n\n`);
      }
      response.end();
    } else if (reply instanceof Raw) response.end(reply.body);
    else {
      response.writeHead(reply ? 200 : 400, { "content-type": "application/json" });
      response.end(JSON.stringify(reply ?? { error: { message: "The script has no more replies." } }));
    }
  });
  await new Promise<void>((resolve) => server.listen(0, "127.0.0.1", resolve));
  onTestFinished(() => {
    server.closeAllConnections();
    server.close();
  });
  return { url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`, requests };
}
