// The sandbox has a limited number of workers for the whole process, and refuses a program when all are busy.

/** Each wakes one program that waits, the earliest first. */
const waiting = new Set<() => void>();

/** Other code may use the sandbox too, and nothing says when it is done. */
const RETRY_MS = 250;

function nextChance(): Promise<void> {
  return new Promise((resolve) => {
    const timer = setTimeout(wake, RETRY_MS);
    function wake(): void {
      clearTimeout(timer);
      waiting.delete(wake);
      resolve();
    }
    waiting.add(wake);
  });
}

/** Runs `attempt` once a worker is free. Gives `undefined` if none is within `waitMs`. */
export async function whenFree<Result>(
  attempt: () => Promise<Result>,
  isBusy: (error: unknown) => boolean,
  waitMs: number,
): Promise<Result | undefined> {
  const deadline = performance.now() + waitMs;
  if (waiting.size > 0) await nextChance();
  for (;;) {
    let wasRefused = false;
    try {
      return await attempt();
    } catch (error) {
      wasRefused = isBusy(error);
      if (!wasRefused) throw error;
    } finally {
      const [first] = waiting;
      if (!wasRefused) first?.();
    }
    if (performance.now() > deadline) return undefined;
    await nextChance();
  }
}
