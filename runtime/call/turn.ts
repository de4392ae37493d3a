// A turn is the calls of one response. They start in order, so that a read cannot overtake the write before it.

/** `isStopped` is true once an earlier call has stopped the turn, and the work should then run no function. */
type Work<Result> = (isStopped: boolean) => Promise<Result>;

export interface Turn<Result> {
  /** Starts the work when the calls before it allow. */
  add(work: Work<Result>): Promise<Result>;
  isIdle(): boolean;
}

/** A turn is stopped by a result that `stops` picks out, and by work that rejects. */
export function createTurn<Result>(stops: (result: Result) => boolean, concurrency = 1): Turn<Result> {
  const waiting: (() => void)[] = [];
  let running = 0;
  let isStopped = false;
  return {
    async add(work) {
      if (running === 0 || running + 1 <= concurrency) running++;
      else await new Promise<void>((resume) => waiting.push(resume));
      let isStopping = true;
      try {
        const result = await work(isStopped);
        isStopping = stops(result);
        return result;
      } finally {
        isStopped ||= isStopping;
        const next = waiting.shift();
        if (next) next();
        else running--;
      }
    },
    isIdle: () => running === 0,
  };
}
