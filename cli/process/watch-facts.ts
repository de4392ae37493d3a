import { once } from "node:events";
import { dirname, normalize } from "node:path";
import { setImmediate } from "node:timers/promises";
import Watchpack from "watchpack";
import type { Facts } from "../../transformer/staleness/facts.js";
import type { TrackedDisk } from "../../transformer/staleness/tracked-disk.js";

/** Long enough to take an editor's save, which is often several operations, as one. */
const QUIET_MS = 8;

/** The folders in which a change could alter one of the facts. */
const foldersOf = (facts: Facts): Set<string> =>
  new Set([...facts.values()].map(({ question, path }) => normalize(question === "entries" ? path : dirname(path))));

/**
 * Calls `update` whenever one of the facts has changed, and then watches the facts that it gives.
 * The watcher's events only prompt a look at the disk, so it does no harm if some are merged or repeated.
 */
export async function watchFacts(disk: TrackedDisk, first: Facts, update: () => Facts | Promise<Facts>): Promise<void> {
  const watcher = new Watchpack({ aggregateTimeout: QUIET_MS, depth: 0 });
  for (let facts = first; ; facts = await update()) {
    watcher.watch({ directories: foldersOf(facts) });
    // The first look comes after the watching has begun, so that no change can fall between the two.
    await setImmediate();
    disk.lookAgain();
    while (disk.changesIn(facts).length === 0) {
      await once(watcher, "aggregated");
      disk.lookAgain();
    }
  }
}
