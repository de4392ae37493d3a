// A framework's hooks can delay one call of a response more than the next, or keep it back. So each call takes its place
// as soon as it is heard of, and waits for those before it to come.
import { entryOf } from "../json/maps.js";

/** How long a call waits for an earlier one. If that has not come by then, the later call does not run. */
export const WAIT_MS = 1000;

/** A promise, with the function that resolves it. */
export function deferred<T = void>(): [promise: Promise<T>, resolve: (value: T) => void] {
  let resolve!: (value: T) => void;
  const promise = new Promise<T>((settle) => {
    resolve = settle;
  });
  return [promise, resolve];
}

export interface Place {
  /** Whether the call is due, and not set aside for approval. Unset for a call that is not ours, or was rejected. */
  isComing?: boolean | Promise<boolean> | undefined;
  /** Settles once later calls need not wait for this one. */
  readonly left: Promise<void>;
  leave(): void;
}

function leavesInTime({ left }: Place, ms: number): Promise<boolean> {
  const [verdict, settle] = deferred<boolean>();
  const timer = setTimeout(settle, ms, false);
  void left.then(() => settle(true));
  return verdict.finally(() => clearTimeout(timer));
}

/** The calls of one response, in the model's order. */
export class Lineup {
  readonly #places = new Map<unknown, Place>();

  /** The place of the call with this id. A call that has none yet goes last. */
  placeOf(id: unknown): Place {
    return entryOf(this.#places, id, () => {
      const [left, leave] = deferred();
      return { left, leave };
    });
  }

  /** Waits for the calls before this one, and tells whether they have all come. */
  async isClearFor(place: Place): Promise<boolean> {
    for (const earlier of this.#places.values()) {
      if (earlier === place) break;
      if (earlier.isComing === undefined) continue;
      // A call that needs approval comes now only if it has one already.
      if (!(await leavesInTime(earlier, (await earlier.isComing) ? WAIT_MS : 0))) return false;
    }
    return true;
  }
}
