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

type FactList = [key: string, fact: Fact][];

/** The files of one program rest on nearly the same thousands of facts, so those are kept once, in a file of their own. */
interface Basis {
  path: string;
  /** Tells it from whatever replaces it at that path. */
  id: number;
  facts: Facts;
}

interface CacheEntry<Value> {
  inputs: string;
  basis?: Omit<Basis, "facts">;
  /** Those that the basis lacks. */
  facts: FactList;
  value: Value;
}

/** An entry with more facts than this has a basis, from which it differs by no more. */
const MOST_OWN_FACTS = 200;

/** The one that was last read or written. */
let lastBasis: Basis | undefined;

const readJson = <Content>(path: string): Content | undefined =>
  unlessUnreadable(() => JSON.parse(readFileSync(path, "utf8")));

/** Other processes may be reading the file, so it is replaced in one step. */
function writeJson(path: string, content: object): void {
  const draft = `${path}.${process.pid}.${threadId}`;
  try {
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(draft, JSON.stringify(content));
    renameSync(draft, path);
  } catch {
    // The disk is read-only or full, or Windows refuses to replace a file that is open. The next run tries again.
    unlessUnreadable(() => rmSync(draft, { force: true }));
  }
}

/** All that an entry rests on, or `undefined` if its basis is gone. */
function factsOf({ basis, facts }: CacheEntry<unknown>): Facts | undefined {
  if (!basis) return new Map(facts);
  if (lastBasis?.id !== basis.id) {
    const stored = readJson<{ id: number; facts: FactList }>(basis.path);
    if (stored?.id !== basis.id) return undefined;
    lastBasis = { ...basis, facts: new Map(stored.facts) };
  }
  return new Map([...lastBasis.facts, ...facts]);
}

const lackedBy = ({ facts: held }: Basis, facts: Facts): FactList =>
  [...facts].filter(([key, { answer, text }]) => held.get(key)?.answer !== answer || held.get(key)?.text !== text);

function fits(basis: Basis, facts: Facts): boolean {
  const isAlike = Math.max(lackedBy(basis, facts).length, basis.facts.size - facts.size) <= MOST_OWN_FACTS;
  return isAlike && existsSync(basis.path) && sharedWorkspace.scanner.disk.changesIn(basis.facts).length === 0;
}

/** An entry's facts as they are stored. A new basis goes beside the entry. */
function storeFacts(entryPath: string, facts: Facts): Pick<CacheEntry<unknown>, "basis" | "facts"> {
  if (facts.size <= MOST_OWN_FACTS) return { facts: [...facts] };
  if (!lastBasis || !fits(lastBasis, facts)) {
    lastBasis = { path: `${entryPath}.basis`, id: Math.random(), facts };
    writeJson(lastBasis.path, { id: lastBasis.id, facts: [...facts] });
  }
  return { basis: { path: lastBasis.path, id: lastBasis.id }, facts: lackedBy(lastBasis, facts) };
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
  const known = readJson<CacheEntry<Value>>(path);
  const knownFacts = known?.inputs === inputs && factsOf(known);
  if (knownFacts && sharedWorkspace.isCurrent(knownFacts, unrelatedTo?.(known.value) ?? [])) return known.value;
  const facts: Facts = new Map();
  const value = sharedWorkspace.scanner.disk.record(facts, compute);
  writeJson(path, { inputs, ...storeFacts(path, facts), value } satisfies CacheEntry<Value>);
  return value;
}
