// `adapt` is not told which calls came in one response, so it takes those that are handed over at once for one: a batch.
// Nothing starts until the batch is complete. A call that a running tool makes is then in a new one, and cannot wait for it.
import { Lineup, type Place, WAIT_MS } from "./lineup.js";

interface Handed {
  id?: string | undefined;
  context?: unknown;
}

interface Batch {
  readonly lineup: Lineup;
  /** Settles once no more calls join. */
  readonly gathered: Promise<void>;
  /** What the calls are queued under. */
  readonly turn: object;
  readonly context: unknown;
}

type PlaceInBatch = Batch & { readonly place: Place };

interface Batches {
  /** The place of a call that is asked about. It is kept for a moment, for when the call is run. */
  question(args: unknown, call: Handed): PlaceInBatch;
  run(args: unknown, call: Handed): PlaceInBatch;
}

/** A framework may make a context anew for each call, so its top level is compared, by the values that are not objects. */
function mayBeOneConversation(first: unknown, second: unknown): boolean {
  const others = Object(second);
  return Object.entries(Object(first)).every(([key, value]) => Object(value) === value || value === others[key]);
}

export function batches(): Batches {
  let gathering: Batch[] = [];
  const asked = new Set<{ key: unknown; found: PlaceInBatch }>();

  function open(context: unknown): Batch {
    const gathered = new Promise<void>((resolve) => setTimeout(resolve)).then(() => {
      gathering = gathering.filter((each) => each !== batch);
    });
    const batch = { lineup: new Lineup(), gathered, turn: {}, context };
    gathering.push(batch);
    return batch;
  }

  function join({ context }: Handed): PlaceInBatch {
    const batch = gathering.find((each) => mayBeOneConversation(each.context, context)) ?? open(context);
    return { ...batch, place: Object.assign(batch.lineup.placeOf(Symbol()), { isComing: true }) };
  }

  return {
    question(args, call) {
      const entry = { key: call.id ?? args, found: join(call) };
      asked.add(entry);
      const forget = (): unknown => setTimeout(() => asked.delete(entry), WAIT_MS).unref?.();
      void entry.found.gathered.then(() => entry.found.place.isComing).then(forget, forget);
      return entry.found;
    },
    run(args, call) {
      for (const entry of asked) {
        if (entry.key !== (call.id ?? args) || !mayBeOneConversation(entry.found.context, call.context)) continue;
        asked.delete(entry);
        return entry.found;
      }
      return join(call);
    },
  };
}
