import { basename, dirname, relative } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import Watchpack from "watchpack";
import { SOURCE_FILE } from "../../transformer/workspace/disk.js";
import { sharedWorkspace } from "../../transformer/workspace/workspace.js";
import { messageOf } from "../process/errors.js";
import { warn } from "../process/output.js";

/** Long enough to take an editor's save, which is often several operations, as one. */
const QUIET_MS = 50;

/** Other JSON files are left out, since a tool that keeps its data in one would reload itself with each call. */
const affectsTools = (path: string): boolean => SOURCE_FILE.test(path) || /^[jt]sconfig.*\.json$/.test(basename(path));

/** Whenever a source file in the package of `fileName` is edited, calls `load` with a new number, and serves what it gives. */
export function reloadOnEdits<Tools>(
  fileName: string,
  load: (generation: number) => Promise<Tools>,
  serve: (tools: Tools) => void,
): void {
  const root = dirname(sharedWorkspace.manifestOf(fileName)?.path ?? fileName);
  let generation = 0;
  let edits = 0;
  let last = Promise.resolve();
  let timer: NodeJS.Timeout | undefined;

  async function reloadNow(): Promise<void> {
    try {
      const editsBefore = edits;
      const tools = await load(++generation);
      // An edit during the load can pair an old schema with a new function. Its event may be late, and brings another load.
      await sleep(4 * QUIET_MS);
      if (edits !== editsBefore) return;
      serve(tools);
      warn("reloaded");
    } catch (error) {
      warn(`keeping the old tools, since the new ones did not load:\n${messageOf(error)}`);
    }
  }

  function onEdit(path: string): void {
    if (!affectsTools(path)) return;
    edits++;
    clearTimeout(timer);
    timer = setTimeout(() => (last = last.then(reloadNow)), QUIET_MS);
  }

  const ignored = (path: string): boolean => /(^|[\\/])(node_modules([\\/]|$)|\.)/.test(relative(root, path));
  const watcher = new Watchpack({ ignored }).on("change", onEdit).on("remove", onEdit);
  // From the start of the process, so that an edit during the first load is not missed.
  watcher.watch({ directories: [root], startTime: performance.timeOrigin });
}
