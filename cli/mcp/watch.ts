import { basename, dirname, relative } from "node:path";
import Watchpack from "watchpack";
import { SOURCE_FILE } from "../../transformer/workspace/disk.js";
import { sharedWorkspace } from "../../transformer/workspace/workspace.js";
import { messageOf } from "../process/errors.js";
import { warn } from "../process/output.js";

/** Long enough to take an editor's save, which is often several operations, as one. */
const QUIET_MS = 50;

/** Other JSON files are left out, since a tool that keeps its data in one would reload itself with each call. */
const affectsTools = (path: string): boolean => SOURCE_FILE.test(path) || /^[jt]sconfig.*\.json$/.test(basename(path));

/** Calls `reload` with a new number whenever a source file in the package of `fileName` is edited. */
export function reloadOnEdits(fileName: string, reload: (generation: number) => Promise<void>): void {
  const root = dirname(sharedWorkspace.manifestOf(fileName)?.path ?? fileName);
  let generation = 0;
  let last = Promise.resolve();
  let timer: NodeJS.Timeout | undefined;

  async function reloadNow(): Promise<void> {
    try {
      await reload(++generation);
      warn("reloaded");
    } catch (error) {
      warn(`keeping the old tools, since the new ones did not load:\n${messageOf(error)}`);
    }
  }

  function onEdit(path: string): void {
    if (!affectsTools(path)) return;
    clearTimeout(timer);
    timer = setTimeout(() => (last = last.then(reloadNow)), QUIET_MS);
  }

  const ignored = (path: string): boolean => /(^|[\\/])(node_modules([\\/]|$)|\.)/.test(relative(root, path));
  const watcher = new Watchpack({ ignored }).on("change", onEdit).on("remove", onEdit);
  // From the start of the process, so that an edit during the first load is not missed.
  watcher.watch({ directories: [root], startTime: performance.timeOrigin });
}
