// Whole commands, each in a fresh Node process.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { text } from "node:stream/consumers";
import { installed } from "./projects.js";
import type { Bench } from "./suite.js";

// Both TypeScripts install a `tsc`, so each compiler goes by its path.
export const TSPC = installed("ts-patch/bin/tspc.js");
export const TSC = installed("typescript/bin/tsc");
export const NATIVE_TSC = installed("typescript7/bin/tsc");

export interface RunOptions {
  input?: string;
  env?: Record<string, string>;
  onStart?(pid: number): void;
}

/** Where the hosts and the command keep what they have compiled. */
export const CACHE = "node_modules/.cache";

/** Throws if the command fails. */
export async function runNode(
  { root }: { root: string },
  args: string[],
  { input, env, onStart }: RunOptions = {},
): Promise<{ ms: number; stdout: string }> {
  const start = performance.now();
  const child = spawn(process.execPath, args, { cwd: root, env: { ...process.env, ...env } });
  if (child.pid) onStart?.(child.pid);
  child.stdin.end(input);
  const [stdout, stderr, [status]] = await Promise.all([text(child.stdout), text(child.stderr), once(child, "exit")]);
  const ms = performance.now() - start;
  if (status !== 0) throw new Error(`node ${args.join(" ")} failed in ${root}:\n${(stdout + stderr).slice(0, 3000)}`);
  return { ms, stdout };
}

/** Runs one of `workers/` that takes a job on standard input and prints its findings. */
export async function runScript<Findings>(
  { builder }: Bench,
  worker: string,
  job: unknown,
  flags: string[] = [],
): Promise<Findings> {
  const args = [...flags, builder.script(`workers/${worker}`)];
  return JSON.parse((await runNode(builder.sandbox, args, { input: JSON.stringify(job) })).stdout);
}
