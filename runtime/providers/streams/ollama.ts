import type { OllamaReply } from "../ollama.js";

/** The part of a chunk that is gathered. */
export interface OllamaChunk extends OllamaReply {
  done?: boolean;
  message: OllamaReply["message"] & { thinking?: string };
}

/**
 * Joins the chunks of an Ollama stream into the response that `run` and `history` take.
 * @example const reply = gatherOllama(await Array.fromAsync(await ollama.chat({ model, messages, tools, stream: true })));
 */
export function gatherOllama<Chunk extends OllamaChunk>(chunks: readonly Chunk[]): Chunk {
  const last = chunks.at(-1);
  const join = (key: "content" | "thinking"): string => chunks.map(({ message }) => message[key] ?? "").join("");
  const thinking = join("thinking");
  const calls = chunks.flatMap(({ message }) => message.tool_calls ?? []);
  const message = {
    role: "assistant",
    content: join("content"),
    ...(thinking && { thinking }),
    ...(calls.length > 0 && { tool_calls: calls }),
  };
  return { ...last, message, done_reason: last?.done ? last.done_reason : "incomplete" } as unknown as Chunk;
}
