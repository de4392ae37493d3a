import { dirname, normalize } from "node:path";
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
export function watchFacts(disk: TrackedDisk, first: Facts, update: () => Facts): void {
  const watcher = new Watchpack({ aggregateTimeout: QUIET_MS, depth: 0 }).on("aggregated", look);
  let facts = first;

  /** Each look comes after the watching has begun, so that no change can fall between the two. */
  function watch(): void {
    watcher.watch({ directories: foldersOf(facts) });
    setImmediate(look);
  }

  function look(): void {
    disk.lookAgain();
    if (disk.changesIn(facts).length === 0) return;
    facts = update();
    watch();
  }

  watch();
}
