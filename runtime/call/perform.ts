// Runs the function of a call that has passed its checks: through the tool's middleware, and to the end of its stream.
import { rethrowAsFailure } from "../errors/tool-error.js";
import type { JsonObject } from "../json/schema.js";
import type { Core, SignalHolder } from "../tools/brands.js";
import { shownArguments } from "./guards.js";
import { whenAborted } from "./interrupt.js";
import type { Call, CallSettings } from "./types.js";

/** A generator that never waits for anything would keep every timer from firing, its own timeout too. */
const LONGEST_STRETCH_MS = 20;

/** Gives what a generator returns, or else the last value that it yields. */
async function drain(
  stream: AsyncIterable<unknown>,
  { onYield }: Call,
  signal: AbortSignal | undefined,
): Promise<unknown> {
  const iterator = stream[Symbol.asyncIterator]();
  // This runs the generator's `finally` blocks, at its next `yield` if it is busy. By then nobody waits for its errors.
  const close = (): void => void Promise.resolve(iterator.return?.()).catch(() => {});
  const stopListening = signal && whenAborted(signal, close);
  try {
    for (let last: unknown, pausedAt = performance.now(); !signal?.aborted; ) {
      const { done, value } = await iterator.next();
      if (done) return value === undefined ? last : value;
      last = value;
      if (!signal?.aborted) await onYield?.(value);
      if (signal && performance.now() - pausedAt > LONGEST_STRETCH_MS) {
        await new Promise((resume) => setTimeout(resume));
        pausedAt = performance.now();
      }
    }
    throw signal?.reason;
  } finally {
    stopListening?.();
    close();
  }
}

export function perform(core: Core, call: Call, settings: CallSettings, cancel?: SignalHolder): unknown {
  const run = (): unknown => core.run(call.arguments, settings, call.restorer, cancel);
  const { middleware = [], yields } = core;
  if (middleware.length === 0 && !yields) return run();

  async function step(index: number): Promise<unknown> {
    const signal = cancel?.signal;
    // A retry must not start once its caller has been told that the call is over.
    signal?.throwIfAborted();
    const layer = middleware[index];
    if (!layer) return yields ? drain((await run()) as AsyncIterable<unknown>, call, signal) : run();
    const args = shownArguments(core, call.arguments as JsonObject);
    const { wrap, tool } = layer;
    const { name } = tool.schema;
    return wrap({ name, id: call.id, arguments: args, tool, context: settings.context, signal }, () => step(index + 1));
  }
  return step(0).catch(rethrowAsFailure);
}
