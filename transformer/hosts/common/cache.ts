// Nothing here is hashed, since loading `node:crypto` takes longer than reading an entry.
import { existsSync, mkdirSync, readFileSync, renameSync, writeFileSync } from "node:fs";
import { dirname, join, relative } from "node:path";
import { fileURLToPath } from "node:url";
import { ABSENT, foldersAbove, type Stamp, stampOf } from "../../workspace/disk.js";

const CACHE_FOLDER = "node_modules/.cache/toolsig";

/** An install can point an import at other files and leave the old ones in place. */
const LOCKFILES = ["package-lock.json", "pnpm-lock.yaml", "yarn.lock", "bun.lock"];

/** A JSON value, and the paths that it rests on. */
export interface Computed<Value> {
  value: Value;
  dependencies: string[];
  missing?: string[];
  /** Set where the value must not be kept. */
  isTransient?: boolean;
}

export interface CacheKey {
  /** What the entry is about. It decides the cache's folder, and each file has one entry of each kind. */
  fileName: string;
  kind: string;
  /** Whatever else the value depends on, such as text and options. */
  inputs: unknown;
}

interface Entry<Value> extends Computed<Value> {
  inputs: string;
  stamps: [string, Stamp][];
}

function readEntry<Value>(path: string): Entry<Value> | undefined {
  try {
    return JSON.parse(readFileSync(path, "utf8"));
  } catch {
    return undefined;
  }
}

function writeEntry(path: string, entry: Entry<unknown>): void {
  const draft = `${path}.${crypto.randomUUID()}`;
  try {
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(draft, JSON.stringify(entry));
    renameSync(draft, path);
  } catch {
    // On a read-only or full disk, each run does the work again.
  }
}

const installFoldersOf = (fileName: string): string[] =>
  foldersAbove(fileName).filter((folder) => existsSync(join(folder, "node_modules")));

/** Where entries about a file are kept. Outside any project there is no cache. */
export function cacheFolderOf(fileName: string): string | undefined {
  const [nearest] = installFoldersOf(fileName);
  return nearest && join(nearest, CACHE_FOLDER);
}

function entryPathOf({ kind, fileName }: CacheKey): string | undefined {
  const [nearest] = installFoldersOf(fileName);
  return nearest && join(nearest, CACHE_FOLDER, kind, `${relative(nearest, fileName)}.json`);
}

/** This module's own stamp stands for the version of toolsig. */
const inputsOf = ({ fileName, inputs }: CacheKey): string =>
  JSON.stringify([fileName, inputs, stampOf(fileURLToPath(import.meta.url))]);

/** The value that was kept for this key, if none of the files that it rests on has changed. */
export function readCached<Value>(key: CacheKey): Computed<Value> | undefined {
  const path = entryPathOf(key);
  const entry = path ? readEntry<Value>(path) : undefined;
  const isCurrent = entry?.inputs === inputsOf(key) && entry.stamps.every(([file, stamp]) => stampOf(file) === stamp);
  return isCurrent ? entry : undefined;
}

/** Computes a value and keeps it on disk, unless it is there already. */
export function cached<Value>(key: CacheKey, compute: () => Computed<Value>): Computed<Value> {
  const known = readCached<Value>(key);
  if (known) return known;

  const readAt = Date.now();
  const computed = compute();
  const path = entryPathOf(key);
  if (!path || computed.isTransient) return computed;
  const lockfiles = installFoldersOf(key.fileName).flatMap((folder) => LOCKFILES.map((name) => join(folder, name)));
  const stamps = [
    ...[...computed.dependencies, ...lockfiles].map((file): [string, Stamp] => [file, stampOf(file, readAt)]),
    ...(computed.missing ?? []).map((file): [string, Stamp] => [file, ABSENT]),
  ];
  writeEntry(path, { ...computed, inputs: inputsOf(key), stamps });
  return computed;
}
