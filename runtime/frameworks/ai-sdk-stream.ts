import type { Json } from "../json/schema.js";
import { sameJson } from "../json/values.js";

/**
 * Starts a streaming call. The SDK iterates over what this gives, and takes the last value for the result.
 * It is the promise of that result too, for hosts that only await `execute`, as Cloudflare's code mode does.
 */
export function withPreliminaries(start: (onOutput: (output: Json) => void) => Promise<Json>): Promise<Json> {
  let listener: ReadableStreamDefaultController<Json> | undefined;
  const result = start((output) => listener?.enqueue(output));

  async function* outputs(): AsyncGenerator<Json> {
    const reader = new ReadableStream<Json>({
      start(controller) {
        listener = controller;
        const close = (): void => controller.close();
        result.then(close, close);
      },
    }).getReader();
    let last: Json | undefined;
    try {
      for (let next = await reader.read(); !next.done; next = await reader.read()) {
        last = next.value;
        yield last;
      }
    } finally {
      listener = undefined;
    }
    const final = await result;
    if (!sameJson(final, last)) yield final;
  }
  return Object.assign(result, { [Symbol.asyncIterator]: outputs });
}
