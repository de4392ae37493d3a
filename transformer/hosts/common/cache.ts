// Nothing here is hashed, since loading `node:crypto` takes longer than reading an entry.
import { existsSync, mkdirSync, readFileSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join, relative } from "node:path";
import { fileURLToPath } from "node:url";
import { threadId } from "node:worker_threads";
import { stampOf, statusOf } from "../../staleness/facts.js";
import { foldersAbove, unlessUnreadable } from "../../workspace/disk.js";
import type { Basis } from "../../workspace/types.js";
import { sharedWorkspace } from "../../workspace/workspace.js";

const CACHE_FOLDER = "node_modules/.cache/toolsig";

/** A JSON value, and what it read from the disk, if it read anything. */
interface Computed<Value> {
  value: Value;
  basis?: Basis;
}

interface CacheKey {
  /** What the entry is about. It decides the cache's folder, and each file has one entry of each kind. */
  fileName: string;
  kind: string;
  /** Whatever else the value depends on, such as text and options. */
  inputs: unknown;
}

interface Entry<Value> extends Computed<Value> {
  inputs: string;
}

/** Other processes may be reading the entry, so it is replaced in one step. */
function writeEntry(path: string, entry: Entry<unknown>): void {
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

/** Outside any project there is no cache. */
function entryPathOf({ kind, fileName }: CacheKey): string | undefined {
  const nearest = foldersAbove(fileName).find((folder) => existsSync(join(folder, "node_modules")));
  return nearest && join(nearest, CACHE_FOLDER, kind, `${relative(nearest, fileName)}.json`);
}

/** Computes a value and keeps it on disk, unless it is there already and nothing that it read has changed. */
export function cached<Value>(key: CacheKey, compute: () => Computed<Value>): Value {
  const path = entryPathOf(key);
  if (!path) return compute().value;
  // This module's own stamp stands for the version of toolsig.
  const inputs = JSON.stringify([key.fileName, key.inputs, stampOf(statusOf(fileURLToPath(import.meta.url)))]);
  const known = unlessUnreadable((): Entry<Value> => JSON.parse(readFileSync(path, "utf8")));
  if (known?.inputs === inputs && (!known.basis || sharedWorkspace.isCurrent(known.basis))) return known.value;
  const computed = compute();
  writeEntry(path, { ...computed, inputs });
  return computed.value;
}
