// Runs the function of a call that has passed its guards: within its time, through its middleware, to the end of its stream.
import { asUserCode } from "../errors/tool-error.js";
import type { ValidCall } from "./core.js";
import { interruptible, whenAborted } from "./interrupt.js";
import type { CallSettings } from "./types.js";

/** A generator that never waits for anything would keep every timer from firing, its own timeout too. */
const LONGEST_STRETCH_MS = 20;

/** The calls with middleware whose function has given a value of its own. */
export const finishedCalls: WeakSet<object> = /* @__PURE__ */ new WeakSet();

/** Gives what a generator returns, or else the last value that it yields. */
async function drain(stream: unknown, { onYield }: ValidCall, signal: AbortSignal | undefined): Promise<unknown> {
  const iterator = ((await stream) as AsyncIterable<unknown>)[Symbol.asyncIterator]();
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

/** `apply` calls the function itself. The signal in its settings fires on a timeout too. */
export function perform(call: ValidCall, settings: CallSettings, apply: (settings: CallSettings) => unknown): unknown {
  const { middleware, yields } = call.core;

  function step(index: number, signal: AbortSignal | undefined): unknown {
    // A retry must not start once its caller has been told that the call is over.
    signal?.throwIfAborted();
    const layer = middleware[index];
    if (!layer) {
      const value = apply(signal === settings.signal ? settings : { ...settings, signal });
      return yields ? drain(value, call, signal) : value;
    }
    const { wrap, tool } = layer;
    const { context } = settings;
    const running = { name: tool.schema.name, id: call.id, arguments: call.args.shown(), tool, context, signal };
    return wrap(running, async () => {
      const value = await asUserCode(() => step(index + 1, signal));
      if (!middleware[index + 1]) finishedCalls.add(call);
      return value;
    });
  }
  const timeoutMs = Math.min(call.tool.timeoutMs ?? Infinity, settings.timeoutMs ?? Infinity);
  return interruptible((signal) => asUserCode(() => step(0, signal)), settings.signal, timeoutMs);
}
