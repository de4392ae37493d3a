import { whenAborted } from "../call/interrupt.js";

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
