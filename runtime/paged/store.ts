// Keeps whole results under their handles, each for its owner alone.
import { interruptible } from "../call/interrupt.js";
import { Recent } from "../json/recent.js";

/** The part of Keyv that `paged` uses. A `Map` has it too. */
export interface ResultStore {
  get(key: string): unknown;
  /** It has failed if it throws or gives `false`. */
  set(key: string, text: string, ttlMs: number): unknown;
  /** How many milliseconds an entry lasts. Default: an hour. */
  readonly ttl?: number | undefined;
}

const HOUR_MS = 3_600_000;
const MOST_BYTES = 64 * 2 ** 20;
/** A client whose server is down may wait for it without end. */
const WAIT_MS = 10_000;

/** It forgets the oldest results first, but always holds the newest. */
export function memoryStore(): ResultStore {
  const entries = new Recent<{ text: string; expires: number }>(MOST_BYTES);
  return {
    get(key) {
      const entry = entries.get(key);
      if (entry && Date.now() < entry.expires) return entry.text;
      entries.delete(key);
    },
    set: (key, text, ttlMs) => entries.set(key, { text, expires: Date.now() + ttlMs }, 2 * (key.length + text.length)),
  };
}

/** A store, as one call's context sees it. */
export interface Shelf {
  put(hash: string, text: string, context: unknown): Promise<void>;
  take(hash: string, context: unknown): Promise<string | undefined>;
}

export function shelfOf(store: ResultStore, owner: ((context: never) => string) | undefined): Shelf {
  function keyOf(hash: string, context: unknown): string {
    if (!owner) return `toolsig:${hash}`;
    const name: unknown = owner(context as never);
    // Everyone whose name is missing would otherwise be one owner.
    if (typeof name !== "string" || !name) throw new TypeError("paged()'s owner must give a string that is not empty.");
    return `toolsig:${hash}:${JSON.stringify(name)}`;
  }
  async function ask(request: () => unknown): Promise<unknown> {
    try {
      return await interruptible(request, undefined, WAIT_MS);
    } catch (cause) {
      // A timeout's own message would tell the model that its call may not have taken effect.
      throw new Error("paged()'s store failed, or did not answer in time.", { cause });
    }
  }
  return {
    async put(hash, text, context) {
      const key = keyOf(hash, context);
      if ((await ask(() => store.set(key, text, store.ttl ?? HOUR_MS))) === false)
        throw new Error("paged()'s store did not take the result.");
    },
    async take(hash, context) {
      const key = keyOf(hash, context);
      const text = await ask(() => store.get(key));
      return typeof text === "string" ? text : undefined;
    },
  };
}
