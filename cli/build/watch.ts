import { dirname, normalize } from "node:path";
import Watchpack from "watchpack";
import type { Fact, Facts } from "../../transformer/staleness/facts.js";
import type { TrackedDisk } from "../../transformer/staleness/tracked-disk.js";
import { CommandError } from "../process/errors.js";
import { foundErrors } from "./diagnostics.js";
import type { Solution } from "./solution.js";

/** Long enough to take an editor's save, which is often several operations, as one. */
const QUIET_MS = 8;

const listingsIn = (facts: Fact[]): string[] =>
  facts.flatMap(({ question, path }) => (question === "entries" ? path : []));

/** The folders in which a change could alter one of the facts. */
const foldersOf = (facts: Facts): Set<string> =>
  new Set([...facts.values()].map(({ question, path }) => normalize(question === "entries" ? path : dirname(path))));

/**
 * Builds, and builds again whenever something that the build read has changed. The watcher's events only prompt a look
 * at the disk, so it does no harm if some are merged or repeated. `open` reads everything anew.
 */
export function watchSolution(disk: TrackedDisk, isPretty: boolean, open: () => Solution): void {
  const watcher = new Watchpack({ aggregateTimeout: QUIET_MS, depth: 0 }).on("aggregated", update);
  /** Absent after a failure to open. */
  let solution: Solution | undefined;
  let facts: Facts = new Map();

  // The compiler's own words and layout, which editors' problem matchers look for.
  function announce(message: string): void {
    const time = new Date().toLocaleTimeString("en-US");
    process.stdout.write(isPretty ? `[\x1b[90m${time}\x1b[0m] ${message}\n\n` : `${time} - ${message}\n\n`);
  }

  function buildAnew(): number {
    solution = undefined;
    facts = new Map();
    try {
      return disk.record(facts, () => {
        solution = open();
        return solution.build().errors;
      });
    } catch (error) {
      if (!(error instanceof CommandError)) throw error;
      process.stdout.write(`error: ${error.message}\n`);
      solution = undefined;
      return 1;
    }
  }

  /** Takes in the inputs that were edited. Gives `undefined` if more than their text has changed. */
  function takeEdits(current: Solution): string[] | undefined {
    // Most new entries in a folder, such as our own outputs, are nothing that a config includes.
    if (listingsIn(disk.changesIn(facts)).length > 0) {
      const reparsed: Facts = new Map();
      if (disk.record(reparsed, () => current.hasOtherRootFiles())) return undefined;
      disk.renew(facts, "entries", listingsIn([...reparsed.values()]));
    }
    const edited = disk.editsIn(facts, current.inputs);
    disk.renew(facts, "content", edited ?? []);
    return edited;
  }

  /** Runs a step on the open solution. Gives `undefined` if there is none, or if its compiler has died. */
  function attempt<Result>(step: (current: Solution) => Result): Result | undefined {
    try {
      return solution?.native.isAlive() ? step(solution) : undefined;
    } catch {
      // Whatever else went wrong will happen again in the full build that follows, and be reported there.
      return undefined;
    }
  }

  function finish(errors: number): void {
    announce(`${foundErrors(errors)} Watching for file changes.`);
    attempt((current) => current.prepareForEdits());
  }

  /** Each look comes after the watching has begun, so that no change can fall between the two. */
  function watchFacts(): void {
    watcher.watch({ directories: foldersOf(facts) });
    setImmediate(update);
  }

  function update(): void {
    disk.lookAgain();
    if (disk.changesIn(facts).length === 0) return;
    const edited = attempt(takeEdits);
    if (edited?.length !== 0) {
      announce("File change detected. Starting incremental compilation...");
      const rebuilt = edited && attempt((current) => disk.record(facts, () => current.buildAfter(edited)));
      finish(rebuilt?.errors ?? buildAnew());
    }
    watchFacts();
  }

  announce("Starting compilation in watch mode...");
  finish(buildAnew());
  watchFacts();
}
