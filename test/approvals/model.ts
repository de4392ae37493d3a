// The world's responses, in the form of OpenAI's APIs.
import { chatStream } from "../frameworks/chat-stream.js";
import { chatReply, responsesReply, type Sent } from "../providers/replies.js";
import type { ModelCall, World } from "./world.js";

export const asSent = (calls: ModelCall[]): Sent[] => calls.map(({ name, args }) => [name, args]);

/** Gives a reply the calls' own ids. */
export function withIds<Reply>(reply: Reply, calls: ModelCall[]): Reply {
  const made = [...new Set(JSON.stringify(reply).match(/"call_\d+"/g))];
  return JSON.parse(JSON.stringify(reply).replace(/"call_\d+"/g, (id) => `"${calls[made.indexOf(id)].id}"`));
}

/** The options of a client whose requests the world answers. Nothing reaches a socket. */
export const clientOptions = (world: World) => ({
  baseURL: "http://127.0.0.1:1",
  apiKey: "dummy",
  async fetch(url: unknown, request?: RequestInit) {
    const calls = await world.respond();
    if (JSON.parse(`${request?.body}`).stream) {
      const [event] = withIds(chatStream(asSent(calls)).events, calls);
      return new Response(`data: ${JSON.stringify(event)}\n\n`, { headers: { "content-type": "text/event-stream" } });
    }
    const toReply = `${url}`.endsWith("/responses") ? responsesReply : chatReply;
    return Response.json(withIds(toReply(asSent(calls)), calls));
  },
});
