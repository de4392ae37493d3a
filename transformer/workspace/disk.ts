import { readFileSync, type Stats, statSync } from "node:fs";
import { dirname, sep } from "node:path";

/** Differs whenever the file does. */
export type Stamp = string;

/** The stamp of a path at which there is no file. */
export const ABSENT: Stamp = "absent";
/** Matches no state of any file. */
export const UNKNOWN: Stamp = "unknown";

/** File times come from a coarse clock, so two writes this close together can share one. */
const CLOCK_TICK_MS = 20;

function statOf(path: string): Stats | undefined {
  try {
    return statSync(path, { throwIfNoEntry: false });
  } catch {
    // A guessed path can run through a file, or through a folder that is closed to us.
    return undefined;
  }
}

/**
 * Stamps a file as it is now. With `readAt`, the stamp stands for what was read at that time,
 * which is unknown if the file has been written since.
 */
export function stampOf(path: string, readAt = Number.POSITIVE_INFINITY): Stamp {
  const stats = statOf(path);
  if (!stats) return ABSENT;
  if (stats.ctimeMs > readAt - CLOCK_TICK_MS) return UNKNOWN;
  return `${stats.ino}:${stats.size}:${stats.mtimeMs}:${stats.ctimeMs}`;
}

export const isFile = (path: string): boolean => statOf(path)?.isFile() ?? false;

export const withoutByteOrderMark = (text: string): string => text.replace(/^\uFEFF/, "");

export const readText = (path: string): string => withoutByteOrderMark(readFileSync(path, "utf8"));

/** The compilers write every path with forward slashes. */
export const withForwardSlashes = (path: string): string => (sep === "/" ? path : path.replaceAll(sep, "/"));

/** The folders that hold a path, nearest first. */
export function foldersAbove(path: string): string[] {
  const folder = dirname(path);
  return folder === path ? [] : [folder, ...foldersAbove(folder)];
}
