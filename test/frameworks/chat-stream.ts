import { Stream } from "../providers/loopback.js";
import { chatReply, type Sent } from "../providers/replies.js";

/** A streamed Chat Completions response. With no calls, the model says "Done." */
export function chatStream(calls: Sent[] = []) {
  const choices = chatReply(calls).choices.map(({ message, ...choice }) => ({
    ...choice,
    delta: { ...message, tool_calls: message.tool_calls?.map((call, index) => ({ ...call, index })) },
  }));
  return new Stream([{ choices }]);
}
