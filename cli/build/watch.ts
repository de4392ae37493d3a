import type { Fact, Facts } from "../../transformer/staleness/facts.js";
import type { TrackedDisk } from "../../transformer/staleness/tracked-disk.js";
import { CommandError } from "../process/errors.js";
import { watchFacts } from "../process/watch-facts.js";
import { foundErrors } from "./diagnostics.js";
import type { Solution } from "./solution.js";

const listingsIn = (facts: Fact[]): string[] =>
  facts.flatMap(({ question, path }) => (question === "entries" ? path : []));

/** Builds, and builds again whenever something that the build read has changed. `open` reads everything anew. */
export function watchSolution(disk: TrackedDisk, isPretty: boolean, open: () => Solution): void {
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

  function update(): Facts {
    const edited = attempt(takeEdits);
    if (edited?.length !== 0) {
      announce("File change detected. Starting incremental compilation...");
      const rebuilt = edited && attempt((current) => disk.record(facts, () => current.build(edited)));
      finish(rebuilt?.errors ?? buildAnew());
    }
    return facts;
  }

  announce("Starting compilation in watch mode...");
  finish(buildAnew());
  void watchFacts(disk, facts, update);
}
