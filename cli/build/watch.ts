import { existsSync } from "node:fs";
import { basename, dirname } from "node:path";
import { foldersAbove, isFile } from "../../transformer/workspace/disk.js";
import { createLayout } from "../../transformer/workspace/layout.js";
import { SOURCE_FILE } from "../../transformer/workspace/resolve.js";
import { CommandError } from "../process/errors.js";
import { foundErrors } from "./diagnostics.js";
import { FolderWatcher, foldersBelow } from "./folders.js";
import type { Solution } from "./solution.js";

const isReadable = (path: string): boolean => SOURCE_FILE.test(path) || path.endsWith(".json");

/** Leaves out files such as logs, one of which may be where this command's own output goes. */
const mayMatter = (path: string): boolean => isReadable(path) || !isFile(path);

/** Builds, and builds again after every change. `reopen` reads everything anew, and ends the solution before it. */
export function watchSolution(first: Solution, reopen: () => Solution): void {
  const watcher = new FolderWatcher(onChange);
  let solution = first;
  let configFiles = new Set<string>();
  let errors = 0;
  let isBroken = false;

  // The compiler's own words and layout, which editors' problem matchers look for.
  function announce(message: string): void {
    const time = new Date().toLocaleTimeString("en-US");
    process.stdout.write(solution.isPretty ? `[\x1b[90m${time}\x1b[0m] ${message}\n\n` : `${time} - ${message}\n\n`);
  }

  function watchProjects(): void {
    const layout = createLayout();
    configFiles = new Set(solution.configPaths.flatMap((path) => [path, ...(layout.configAt(path)?.files ?? [])]));
    watcher.add([...configFiles].map(dirname));
    watcher.add(solution.configPaths.flatMap((path) => foldersBelow(dirname(path), solution.outputFolders)));
  }

  function build(prepare: () => void): void {
    try {
      prepare();
      ({ errors } = solution.build());
      isBroken = false;
      for (const builder of solution.builders) watcher.add(builder.inputs.map(dirname));
    } catch (error) {
      if (!(error instanceof CommandError)) throw error;
      process.stdout.write(`error: ${error.message}\n`);
      errors = 1;
      isBroken = true;
    }
    announce(`${foundErrors(errors)} Watching for file changes.`);
    if (!isBroken) for (const builder of solution.builders) builder.prepareForEdits();
  }

  function needsReopening(paths: string[], inputs: ReadonlySet<string>): boolean {
    if (isBroken || paths.some((path) => configFiles.has(path) || basename(path) === "package.json")) return true;
    if (paths.some((path) => inputs.has(path) && !existsSync(path))) return true;
    const others = paths.filter((path) => !inputs.has(path));
    if (others.length === 0) return false;
    watchProjects();
    // A new file outside `include` can still be what a failed import was looking for.
    const mayResolve = errors > 0 && others.some(isReadable);
    return mayResolve || solution.hasOtherRootFiles();
  }

  function onChange(touched: string[]): void {
    const { builders } = solution;
    const inputs = new Set(builders.flatMap((builder) => builder.inputs));
    const foreign = touched.filter(
      (path) => inputs.has(path) || (mayMatter(path) && !builders.some((builder) => builder.wrote(path))),
    );
    // A folder that was swapped whole reports only itself.
    const others = new Set(foreign.filter((path) => !inputs.has(path)));
    const moved =
      others.size === 0 ? [] : [...inputs].filter((input) => foldersAbove(input).some((folder) => others.has(folder)));
    const paths = [...foreign, ...moved];
    if (paths.length === 0) return;
    const reopens = needsReopening(paths, inputs);
    if (!reopens && !paths.some((path) => inputs.has(path))) return;

    announce("File change detected. Starting incremental compilation...");
    build(() => {
      if (reopens) {
        solution = reopen();
        watchProjects();
        return;
      }
      const edited = new Set(paths);
      for (const builder of builders) {
        const changed = builder.inputs.filter((path) => edited.has(path));
        if (changed.length > 0) builder.noteEdits(changed);
      }
    });
  }

  announce("Starting compilation in watch mode...");
  build(watchProjects);
}
