import { type FSWatcher, readdirSync, watch } from "node:fs";
import { codeOf } from "../process/errors.js";

/** Long enough to take an editor's save, which is often several operations, as one. */
const QUIET_MS = 8;

const isGone = (error: unknown): boolean => codeOf(error) === "ENOENT" || codeOf(error) === "ENOTDIR";

/** A folder and those below it in which a new source file could appear. */
export function foldersBelow(folder: string, excluded: ReadonlySet<string | undefined>): string[] {
  if (excluded.has(folder)) return [];
  try {
    const children = readdirSync(folder, { withFileTypes: true }).filter(
      (entry) => entry.isDirectory() && entry.name !== "node_modules" && !entry.name.startsWith("."),
    );
    return [folder, ...children.flatMap(({ name }) => foldersBelow(`${folder}/${name}`, excluded))];
  } catch (error) {
    if (isGone(error) || codeOf(error) === "EACCES") return [];
    throw error;
  }
}

/** Watches folders and not files, since many editors save by replacing the file. */
export class FolderWatcher {
  readonly #watchers = new Map<string, FSWatcher>();
  readonly #touched = new Set<string>();
  #timer: NodeJS.Timeout | undefined;

  constructor(private readonly onChange: (paths: string[]) => void) {}

  add(folders: Iterable<string>): void {
    for (const folder of folders) {
      if (this.#watchers.has(folder)) continue;
      try {
        const watcher = watch(folder, (_, name) => this.#note(name ? `${folder}/${name}` : folder));
        this.#watchers.set(
          folder,
          watcher.on("error", () => this.#note(folder)),
        );
      } catch (error) {
        if (!isGone(error)) throw error;
      }
    }
  }

  #note(path: string): void {
    // A folder that is removed and made again needs a new watcher.
    this.#watchers.get(path)?.close();
    this.#watchers.delete(path);
    this.#touched.add(path);
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => {
      const paths = [...this.#touched];
      this.#touched.clear();
      this.onChange(paths);
    }, QUIET_MS);
  }
}
