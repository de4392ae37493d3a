// The three things that a compiler can learn from the disk. Each answer is a string that changes when the thing does.
import { lstatSync, readdirSync, realpathSync, type Stats, statSync } from "node:fs";
import { SOURCE_FILE, unlessUnreadable } from "../workspace/disk.js";

/** `kind`: what is at a path, and where a link leads. `content`: a file's text. `entries`: what a folder holds. */
export type Question = "kind" | "content" | "entries";

/** A question that was put to the disk, and the answer that it had. */
export interface Fact {
  question: Question;
  path: string;
  answer: string;
  /** The text of a file that was so new that a second write might leave its size and times as they were. */
  text?: string;
}

/** All that a result was computed from, with one fact for each question and path. */
export type Facts = Map<string, Fact>;

export interface Entries {
  files: string[];
  directories: string[];
}

/** What is at a path. A link is followed. */
export interface Status {
  stats?: Stats;
  isLink?: boolean;
}

const NO_THROW = { throwIfNoEntry: false } as const;

export function statusOf(path: string): Status {
  const stats = unlessUnreadable(() => lstatSync(path, NO_THROW));
  return stats?.isSymbolicLink()
    ? { stats: unlessUnreadable(() => statSync(path, NO_THROW)), isLink: true }
    : { stats };
}

/** A plain file needs no real path: compilers ask about its folder first, and that answer shows any link above it. */
function describeKind(path: string, { stats, isLink }: Status): string {
  if (!stats) return "";
  const kind = stats.isDirectory() ? "folder" : "file";
  return isLink || kind === "folder" ? `${kind} ${unlessUnreadable(() => realpathSync.native(path))}` : kind;
}

/** Stands for a file's text. The time of change is included because, unlike the time of writing, it cannot be set. */
export const stampOf = ({ stats }: Status): string =>
  stats ? `${stats.ino}:${stats.size}:${stats.mtimeMs}:${stats.ctimeMs}` : "";

/**
 * Whether a write after `time` could leave the file with the same stamp. File times advance in steps of some
 * milliseconds, or of up to two seconds where only whole seconds are kept. See https://git-scm.com/docs/racy-git.
 */
export const mayKeepStamp = ({ stats }: Status, time: number): boolean =>
  stats !== undefined && stats.ctimeMs > time - (stats.ctimeMs % 1000 === 0 ? 2000 : 20);

/** Leaves out files that no compiler reads, such as logs and editors' backups. */
function listingOf(folder: string): string {
  const entries: Entries = { files: [], directories: [] };
  for (const entry of unlessUnreadable(() => readdirSync(folder, { withFileTypes: true })) ?? []) {
    const { name } = entry;
    const target = entry.isSymbolicLink() ? statusOf(`${folder}/${name}`).stats : entry;
    if (target?.isDirectory()) entries.directories.push(name);
    else if (target && (SOURCE_FILE.test(name) || name.endsWith(".json"))) entries.files.push(name);
  }
  return JSON.stringify({ files: entries.files.sort(), directories: entries.directories.sort() });
}

export function answerTo(question: Question, path: string, status: Status): string {
  if (question === "kind") return describeKind(path, status);
  return question === "content" ? stampOf(status) : listingOf(path);
}
