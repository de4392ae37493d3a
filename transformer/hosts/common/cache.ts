// The disk cache, which spares a second run the compiler.
// Nothing here is hashed, since loading `node:crypto` takes longer than reading an entry.
import { existsSync, mkdirSync, readFileSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join, relative } from "node:path";
import { fileURLToPath } from "node:url";
import { threadId } from "node:worker_threads";
import { type Fact, type Facts, stampOf, statusOf } from "../../staleness/facts.js";
import { foldersAbove, unlessUnreadable } from "../../workspace/disk.js";
import { sharedWorkspace } from "../../workspace/workspace.js";

const CACHE_FOLDER = "node_modules/.cache/toolsig";
/** Yarn's Plug'n'Play writes the second in place of the first. */
const PROJECT_MARKS = ["node_modules", ".pnp.cjs"];

interface CacheKey {
  /** What the entry is about. It decides the cache's folder, and each file has one entry of each kind. */
  fileName: string;
  kind: string;
  /** Whatever else the value depends on, such as text and options. */
  inputs: unknown;
}

interface CacheEntry<Value> {
  inputs: string;
  facts: [key: string, fact: Fact][];
  value: Value;
}

/** Other processes may be reading the entry, so it is replaced in one step. */
function writeEntry(path: string, entry: CacheEntry<unknown>): void {
  const draft = `${path}.${process.pid}.${threadId}`;
  try {
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(draft, JSON.stringify(entry));
    renameSync(draft, path);
  } catch {
    // The disk is read-only or full, or Windows refuses to replace a file that is open. The next run tries again.
    unlessUnreadable(() => rmSync(draft, { force: true }));
  }
}

/**
 * Computes a JSON value and keeps it on disk, unless it is there already and nothing that it read has changed.
 * `unrelatedTo` gives the files that were read only to see that they declare no globals.
 */
export function cached<Value>(key: CacheKey, compute: () => Value, unrelatedTo?: (value: Value) => string[]): Value {
  const { fileName, kind } = key;
  const isProject = (folder: string): boolean => PROJECT_MARKS.some((name) => existsSync(join(folder, name)));
  const project = foldersAbove(fileName).find(isProject);
  // Only once toolsig is built does this module's stamp change with all the others, and so stand for its version.
  if (!project || import.meta.url.endsWith(".ts")) return compute();
  const path = join(project, CACHE_FOLDER, kind, `${relative(project, fileName)}.json`);
  const inputs = JSON.stringify([key, stampOf(statusOf(fileURLToPath(import.meta.url)))]);
  const known = unlessUnreadable((): CacheEntry<Value> => JSON.parse(readFileSync(path, "utf8")));
  if (known?.inputs === inputs && sharedWorkspace.isCurrent(new Map(known.facts), unrelatedTo?.(known.value) ?? [])) {
    return known.value;
  }
  const facts: Facts = new Map();
  const value = sharedWorkspace.scanner.disk.record(facts, compute);
  writeEntry(path, { inputs, facts: [...facts], value });
  return value;
}
