import type { Contestant } from "../contestants.js";
import { generateCalls } from "../model/calls.js";
import type { ToolModel } from "../model/shapes.js";
import type { InvokeJob } from "../workers/invoke.js";
import { runNode } from "./commands.js";
import type { Project } from "./projects.js";
import { check } from "./race.js";
import type { Bench } from "./suite.js";

/** Checks the answers of the first and last tools that a build has left in `dist`. */
export function checkBuilt(bench: Bench, project: Project, contestant: Contestant, tools: ToolModel[]): Promise<void> {
  const calls = generateCalls([...tools.slice(0, 10), ...tools.slice(-10)], 1);
  const job: InvokeJob = { entry: bench.builder.entryIn(project, contestant), calls, isFloor: contestant.isFloor };
  return check(bench, { label: contestant.label, worker: "invoke", job });
}

export interface BuildOptions {
  /** What to remove before each run. */
  clean?: string[];
  /** Throws if the first run's output is wrong, in which case no time is reported. */
  verify?: (() => Promise<unknown>) | undefined;
}

/** A measure, for `interleave`, of a command that builds from nothing. */
export function buildTime(
  project: Project,
  args: string[],
  { clean = ["dist"], verify }: BuildOptions = {},
): () => Promise<number> {
  let verified: Promise<unknown> | undefined;
  return async () => {
    for (const path of clean) project.remove(path);
    const { ms } = await runNode(project, args);
    verified ??= verify?.();
    await verified;
    return ms;
  };
}
