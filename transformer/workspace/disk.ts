// Plain reads and paths. Whatever keeps a result must read through `TrackedDisk` instead.
import { readFileSync, realpathSync, statSync } from "node:fs";
import { dirname, resolve, sep } from "node:path";

/** Matches the name of any TypeScript or JavaScript file. */
export const SOURCE_FILE = /\.(?:[cm]?[jt]s|[jt]sx)$/;
/** Also matches one such as `style.d.css.ts`, which describes a file of another kind. */
export const DECLARATION_FILE = /\.d\.(?:[cm]?ts|[^./]+\.ts)$/;

/** Gives `undefined` if the read fails. Compilers try paths that lead through a file, or through a forbidden folder. */
export function unlessUnreadable<Value>(read: () => Value): Value | undefined {
  try {
    return read();
  } catch {
    return undefined;
  }
}

export const isFile = (path: string): boolean =>
  unlessUnreadable(() => statSync(path, { throwIfNoEntry: false }))?.isFile() ?? false;

export const withoutByteOrderMark = (text: string): string => text.replace(/^\uFEFF/, "");

export const readSource = (path: string): string => withoutByteOrderMark(readFileSync(path, "utf8"));

/** The compilers write every path with forward slashes. */
export const withForwardSlashes = (path: string): string => (sep === "/" ? path : path.replaceAll(sep, "/"));

export const fullPath = (...parts: string[]): string => withForwardSlashes(resolve(...parts));

/** Follows every link in a path, which must exist. */
export const realPath = (path: string): string => withForwardSlashes(realpathSync.native(path));

/** The folders that hold a path, nearest first. */
export function foldersAbove(path: string): string[] {
  const folder = dirname(path);
  return folder === path ? [] : [folder, ...foldersAbove(folder)];
}
