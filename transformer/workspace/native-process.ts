import { isUtf8 } from "node:buffer";
import type { ChildProcess } from "node:child_process";
import { subscribe, unsubscribe } from "node:diagnostics_channel";
import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import type * as FileSystem from "typescript7/fs";
import type * as Sync from "typescript7/sync";
import type { NativeModules } from "../engines/native.js";
import type { TrackedDisk } from "../staleness/tracked-disk.js";
import { readSource, unlessUnreadable } from "./disk.js";
import type { Manifest } from "./locator.js";

export const LIBRARY_FILE = /^bundled:|\/@typescript\/[^/]+\/lib\/lib\.[^/]+$/;

/** A running TypeScript 7. */
export interface NativeProcess {
  modules: NativeModules;
  api: Sync.API;
  /** Whether it reads through a `TrackedDisk`. */
  isTracked: boolean;
  /**
   * Ask before each use of `api`. That writes to its pipe by number, and once the compiler has died,
   * Node gives the number to the next file that is opened.
   */
  isAlive(): boolean;
  close(): void;
}

/**
 * The text of a UTF-8 file that has malformed bytes in it, such as half a character. The compiler counts those bytes
 * differently from its JavaScript API, which shifts every position after them, so it is given the text as we read it.
 */
export function mendedText(path: string): string | undefined {
  const bytes = unlessUnreadable(() => readFileSync(path));
  // A first byte this high is the mark of UTF-16, which the compiler reads well.
  return !bytes || isUtf8(bytes) || (bytes[0] ?? 0) >= 0xfe ? undefined : readSource(path);
}

function callbacksFor(disk: TrackedDisk, serverFS: typeof FileSystem.serverFS): FileSystem.FileSystemCallbacks {
  const useOS: typeof serverFS.useOS = serverFS.useOS;
  return {
    fileExists: disk.isFile,
    directoryExists: disk.isFolder,
    getAccessibleEntries(folder) {
      disk.entriesOf(folder);
      return useOS;
    },
    readFile(path) {
      if (LIBRARY_FILE.test(path)) return useOS;
      disk.note("content", path);
      return mendedText(path) ?? useOS;
    },
    // The answers above already say where each link leads.
    realpath: useOS,
    stat: useOS,
    writeFile: useOS,
    removeFile: useOS,
  };
}

/**
 * Starts the given TypeScript. Its process neither keeps this one alive nor outlives it.
 * Leave out `disk` where no result is kept, since the compiler reads faster by itself.
 */
export function startNativeProcess({ name, path }: Manifest, cwd: string, disk?: TrackedDisk): NativeProcess {
  const load = createRequire(path);
  const modules: NativeModules = { sync: load(`${name}/sync`), ast: load(`${name}/ast`) };
  const fs = disk && callbacksFor(disk, load(`${name}/fs`).serverFS);

  // The API keeps its process to itself, but Node announces each one that is started.
  let child: ChildProcess | undefined;
  const noteChild = (message: unknown): void => {
    child = (message as { process: ChildProcess }).process;
  };
  subscribe("child_process", noteChild);
  let api: Sync.API;
  try {
    api = new modules.sync.API({ cwd, fs });
  } finally {
    unsubscribe("child_process", noteChild);
  }

  const isAlive = (): boolean =>
    !child || (child.exitCode === null && !child.signalCode && !child.stdin?.destroyed && !child.stdout?.destroyed);
  function close(): void {
    try {
      if (isAlive()) api.close();
    } catch {
      // The compiler has died and Node has not yet heard. The pipes are closed all the same.
    }
  }
  return { modules, api, isTracked: disk !== undefined, isAlive, close };
}
