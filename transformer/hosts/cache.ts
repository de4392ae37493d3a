import { createHash } from "node:crypto";
import { existsSync, mkdirSync, readFileSync, renameSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { threadId } from "node:worker_threads";
import { ABSENT, foldersAbove, type Stamp, stampOf } from "../workspace/disk.js";
import { sharedWorkspace } from "../workspace/workspace.js";
import { type Compilation, compile, report } from "./compile.js";

/** An install can point an import at other files and leave the old ones in place. */
const LOCKFILES = ["package-lock.json", "pnpm-lock.yaml", "yarn.lock", "bun.lock"];

/** A JSON value, and the paths that it rests on. */
export interface Computed<Value> {
  value: Value;
  dependencies: string[];
  missing?: string[];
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

export const hashOf = (value: unknown): string => createHash("sha256").update(JSON.stringify(value)).digest("hex");

function readEntry<Value>(path: string): Entry<Value> | undefined {
  try {
    return JSON.parse(readFileSync(path, "utf8"));
  } catch {
    return undefined;
  }
}

function writeEntry(path: string, entry: Entry<unknown>): void {
  const draft = `${path}.${process.pid}.${threadId}`;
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
  return nearest && join(nearest, "node_modules/.cache/toolsig");
}

/** Computes a value, unless the cache has it for these inputs, these files and this toolsig. */
export function cached<Value>(key: CacheKey, compute: () => Computed<Value>): Computed<Value> {
  const cacheFolder = cacheFolderOf(key.fileName);
  if (!cacheFolder) return compute();
  const path = join(cacheFolder, `${hashOf([key.kind, key.fileName])}.json`);
  const inputs = hashOf([key.inputs, stampOf(fileURLToPath(import.meta.url))]);
  const known = readEntry<Value>(path);
  if (known?.inputs === inputs && known.stamps.every(([file, stamp]) => stampOf(file) === stamp)) return known;

  const readAt = Date.now();
  const computed = compute();
  const lockfiles = installFoldersOf(key.fileName).flatMap((folder) => LOCKFILES.map((name) => join(folder, name)));
  const stamps = [
    ...[...computed.dependencies, ...lockfiles].map((file): [string, Stamp] => [file, stampOf(file, readAt)]),
    ...(computed.missing ?? []).map((file): [string, Stamp] => [file, ABSENT]),
  ];
  writeEntry(path, { ...computed, inputs, stamps });
  return computed;
}

/** For hosts that start afresh on each run: a file that is in the cache loads no engine. Throws its errors. */
export function compileWithCache(fileName: string, text: string): Compilation | undefined {
  if (!sharedWorkspace.mayHoldCalls(fileName, text)) return undefined;
  const inputs = [text, sharedWorkspace.configOf(fileName)?.path];
  const { value } = cached({ fileName, kind: "calls", inputs }, () => {
    const compilation = compile(fileName, text);
    // A failure is not kept, since anything at all might cure it.
    if (compilation?.errors.length) report(compilation, console.warn);
    return { value: compilation, dependencies: compilation?.dependencies ?? [], missing: compilation?.missing };
  });
  if (value) report(value, console.warn);
  return value;
}
