import { execFile } from "node:child_process";
import { promisify } from "node:util";
import { runNode } from "./commands.js";
import type { Cost } from "./growth.js";
import type { Project } from "./projects.js";

const SAMPLE_MS = 100;

/** The native compiler is a process of its own, so a command's memory is that of its whole family. */
async function familyBytes(root: number): Promise<number> {
  const { stdout } = await promisify(execFile)("ps", ["-A", "-o", "pid=,ppid=,rss="]);
  const processes = stdout.split("\n").map((line) => line.trim().split(/\s+/).map(Number));
  const below = (ancestor: number): number =>
    processes.reduce((sum, [pid = 0, parent, kib = 0]) => {
      if (pid === ancestor) return sum + kib * 1024;
      return parent === ancestor ? sum + below(pid) : sum;
    }, 0);
  return below(root);
}

/** Runs a command, sampling its resident memory. */
export async function runWatchingMemory(project: Project, args: string[]): Promise<Cost> {
  const samples: Promise<number>[] = [];
  let timer: NodeJS.Timeout | undefined;
  const onStart = (pid: number): void => {
    timer = setInterval(() => samples.push(familyBytes(pid)), SAMPLE_MS);
  };
  const { ms } = await runNode(project, args, { onStart }).finally(() => clearInterval(timer));
  return { ms, peakBytes: Math.max(0, ...(await Promise.all(samples))) };
}
