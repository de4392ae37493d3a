import { refusal, type ToolError } from "../errors/tool-error.js";
import { entryOf } from "../json/maps.js";

/** Timers fire at once when given more than this. */
export const MAX_DELAY_MS = 2 ** 31 - 1;

export const notStarted = (cause?: unknown): ToolError =>
  refusal("The call was cancelled and did not run.", { code: "aborted", cause });

const waiting = new WeakMap<AbortSignal, Set<() => void>>();

function notify(this: AbortSignal): void {
  for (const callback of waiting.get(this) ?? []) callback();
}

/** Calls back on an abort, until the function that it gives is called. Calls share one listener, as Node warns of many. */
export function whenAborted(signal: AbortSignal, callback: () => void): () => void {
  const callbacks = entryOf(waiting, signal, () => new Set<() => void>());
  if (callbacks.add(callback).size === 1) signal.addEventListener("abort", notify);
  return () => {
    if (callbacks.delete(callback) && callbacks.size === 0) signal.removeEventListener("abort", notify);
  };
}

/** Runs `work` with a signal that fires when either of these does. `AbortSignal.any` would leak on Node 20. */
export function withEitherSignal<T>(
  first: AbortSignal | undefined,
  second: AbortSignal | undefined,
  work: (signal: AbortSignal | undefined) => Promise<T>,
): Promise<T> {
  if (!first || !second) return work(first ?? second);
  const joined = new AbortController();
  const stops = [first, second].map((each) => {
    if (each.aborted) joined.abort(each.reason);
    return whenAborted(each, () => joined.abort(each.reason));
  });
  return work(joined.signal).finally(() => {
    for (const stop of stops) stop();
  });
}

/** Runs `work`, and stops waiting for it on an abort or a timeout. Leaves no timer or listener behind. */
export function interruptible<T>(
  work: (signal: AbortSignal | undefined) => T | Promise<T>,
  signal: AbortSignal | undefined,
  timeoutMs: number,
): T | Promise<T> {
  if (signal?.aborted) throw notStarted(signal.reason);
  const controller = timeoutMs <= MAX_DELAY_MS ? new AbortController() : undefined;
  if (!signal && !controller) return work(signal);

  let timer: ReturnType<typeof setTimeout> | undefined;
  let stopListening: (() => void) | undefined;
  return new Promise<T>((resolve, reject) => {
    function stop(code: "timeout" | "aborted", what: string, cause?: unknown): void {
      const error = refusal(`The call ${what}. Whether it took effect is unknown.`, { code, cause });
      reject(error);
      controller?.abort(cause ?? error);
    }
    stopListening = signal && whenAborted(signal, () => stop("aborted", "was cancelled", signal.reason));
    if (controller) timer = setTimeout(stop, timeoutMs, "timeout", `timed out after ${timeoutMs} ms`);
    Promise.resolve(work(controller?.signal ?? signal)).then(resolve, reject);
  }).finally(() => {
    clearTimeout(timer);
    stopListening?.();
  });
}
