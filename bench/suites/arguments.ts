import { CONTESTANTS } from "../contestants.js";
import { runScript } from "../harness/commands.js";
import { bytes } from "../harness/figures.js";
import { type Cost, costText, linearTargets } from "../harness/growth.js";
import { median, sampleInTurns } from "../harness/rounds.js";
import type { Suite, Target } from "../harness/suite.js";
import { ORDER_TOOL } from "../model/order.js";
import type { LargeCallJob } from "../workers/large-call.js";

const FLOOR = "`JSON.parse` alone";
const PATHS: LargeCallJob["path"][] = [FLOOR, "From text", "From an object", "From text that needs repair"];
/** Linear work costs up to this much more per byte once it outgrows the processor's caches and the young heap. */
const LINEAR = 3;
const ROUNDS = 3;

export const largeArguments: Suite = async (bench) => {
  const sizes = bench.quick ? [1e5, 1e6] : [1e5, 1e6, 1e7];
  const span = `${bytes(Math.max(...sizes))} against less`;
  const entry = await bench.builder.entry(CONTESTANTS.toolsig, [ORDER_TOOL]);
  const rows: string[][] = [];
  const targets: Target[] = [];
  for (const path of PATHS) {
    bench.log(path);
    const measureAt = (size: number) => (): Promise<Cost> => {
      const job: LargeCallJob = { entry, path, bytes: size, repeats: Math.ceil(2e6 / size) };
      return runScript(bench, "large-call", job, ["--expose-gc"]);
    };
    const runs = await sampleInTurns(bench.quick ? 1 : ROUNDS, sizes.map(measureAt));
    const costs = runs.map((each) => ({
      ms: median(each.map(({ ms }) => ms)),
      peakBytes: median(each.map(({ peakBytes }) => peakBytes)),
    }));
    rows.push([path, ...costs.map(costText)]);
    if (path !== FLOOR)
      targets.push(...linearTargets(`per byte at ${span}, ${path.toLowerCase()}`, sizes, costs, LINEAR));
  }
  return {
    title: "Large arguments",
    method:
      "The time of one `invoke`, and the most that the heap grew during it, uncollected garbage included. " +
      `Growth counts as linear if the cost of a byte rises at most ${LINEAR} times.`,
    tables: [[["Arguments", ...sizes.map(bytes)], ...rows]],
    targets,
  };
};
