import { ToolError } from "../errors/tool-error.js";
import type { SignalHolder } from "../tools/brands.js";

/** Timers fire at once when given more than this. */
const MAX_DELAY_MS = 2 ** 31 - 1;

export const notStarted = (cause?: unknown): ToolError =>
  new ToolError("The call was cancelled and did not run.", { code: "aborted", cause });

/** Runs `work`, and stops waiting for it on an abort or a timeout. Leaves no timer or listener behind. */
export async function interruptible<T>(
  work: (cancel?: SignalHolder) => T,
  signal: AbortSignal | undefined,
  timeoutMs: number,
): Promise<Awaited<T>> {
  if (signal?.aborted) throw notStarted(signal.reason);
  const controller = timeoutMs <= MAX_DELAY_MS ? new AbortController() : undefined;
  if (!signal && !controller) return await work();

  let timer: ReturnType<typeof setTimeout> | undefined;
  let onAbort = (): void => {};
  try {
    return await new Promise<Awaited<T>>((resolve, reject) => {
      function stop(code: "timeout" | "aborted", what: string, cause?: unknown): void {
        const error = new ToolError(`The call ${what}. Whether it took effect is unknown.`, { code, cause });
        reject(error);
        controller?.abort(cause ?? error);
      }
      onAbort = () => stop("aborted", "was cancelled", signal?.reason);
      signal?.addEventListener("abort", onAbort);
      if (controller) timer = setTimeout(stop, timeoutMs, "timeout", `timed out after ${timeoutMs} ms`);
      Promise.resolve(work(controller ?? { signal })).then(resolve, reject);
    });
  } finally {
    clearTimeout(timer);
    signal?.removeEventListener("abort", onAbort);
  }
}
