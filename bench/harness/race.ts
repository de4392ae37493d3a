// Times operations inside worker processes: one process for each entrant, so none sees another's JIT state.
import { fork } from "node:child_process";
import { once } from "node:events";
import type { Request } from "../workers/serve.js";
import { interleave } from "./rounds.js";
import type { Bench } from "./suite.js";

const ROUND_MS = 25;

export interface Entrant {
  label: string;
  /** A module of `workers/`. */
  worker: string;
  job: unknown;
}

/** Milliseconds per operation. */
export type Timings = (label: string, operation: string) => number;

function start({ builder }: Bench, { label, worker }: Entrant, flags: string[] = []) {
  const child = fork(builder.script(`workers/${worker}`), { execArgv: flags });
  const exited = once(child, "exit");
  return {
    async ask<Reply>(request: Request): Promise<Reply> {
      child.send(request);
      const [reply] = await Promise.race([once(child, "message"), exited.then(() => [])]);
      if (reply === undefined) throw new Error(`${label} failed, as shown above.`);
      return reply;
    },
    async stop(): Promise<void> {
      if (child.connected) child.disconnect();
      await exited;
    },
  };
}

/** In a process of its own, since refusals would leave their mark on the code that is timed. */
export async function check(bench: Bench, entrant: Entrant): Promise<void> {
  const worker = start(bench, entrant);
  await worker.ask({ kind: "check", job: entrant.job }).finally(worker.stop);
}

function profileFlags({ profile }: Bench, title: string, { label }: Entrant): string[] {
  const name = `${title} ${label}`.replace(/\W+/g, "-");
  return profile ? ["--cpu-prof", `--cpu-prof-dir=${profile}`, `--cpu-prof-name=${name}.cpuprofile`] : [];
}

/** Checks every entrant's answers, warms each operation up, and times them all in interleaved rounds. */
export async function race(bench: Bench, title: string, entrants: Entrant[], warmUpCalls: number): Promise<Timings> {
  bench.log(title);
  const checks = entrants.map((entrant) => check(bench, entrant));
  // A failure must leave no process to disturb the next suite.
  await Promise.allSettled(checks);
  await Promise.all(checks);
  const workers = entrants.map((entrant) => ({
    entrant,
    ...start(bench, entrant, profileFlags(bench, title, entrant)),
  }));
  try {
    const measures: Record<string, () => Promise<number>> = {};
    const prepared = await Promise.all(
      workers.map(({ entrant: { job }, ask }) => ask<string[]>({ kind: "prepare", job, warmUpCalls })),
    );
    for (const [index, { entrant, ask }] of workers.entries()) {
      for (const operation of prepared[index] ?? []) {
        const request: Request = { kind: "time", operation, ms: ROUND_MS, cpuTime: bench.cpuTime };
        measures[`${entrant.label}\0${operation}`] = () => ask(request);
      }
    }
    const medians = await interleave(bench.quick ? 5 : 21, measures);
    return (label, operation) => medians[`${label}\0${operation}`] ?? Number.NaN;
  } finally {
    await Promise.all(workers.map(({ stop }) => stop()));
  }
}
