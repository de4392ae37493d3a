import { CONTESTANTS } from "../contestants.js";
import { runScript } from "../harness/commands.js";
import { atMost, bytes, count } from "../harness/figures.js";
import type { Suite } from "../harness/suite.js";
import { generateCalls } from "../model/calls.js";
import { generateTools } from "../model/tools.js";
import type { LongRunJob } from "../workers/long-run.js";

const STAGES = 5;

export const heap: Suite = async (bench) => {
  const tools = generateTools(100);
  const callsPerStage = bench.quick ? 20_000 : 200_000;
  const entry = await bench.builder.entry(CONTESTANTS.toolsig, tools);
  const job: LongRunJob = { entry, calls: generateCalls(tools, 4), stages: STAGES, callsPerStage };
  const heaps = await runScript<number[]>(bench, "long-run", job, ["--expose-gc"]);
  const growth = Math.max(...heaps) - (heaps[0] ?? 0);
  return {
    title: "Heap over many calls",
    method:
      "The heap after a full collection, while 100 tools are called in turn. A fifth of the calls have a signal, a " +
      "timeout and `onCall`. Some need repair, and some are refused for a key or a name that was never seen before.",
    tables: [
      [
        ["Calls", ...heaps.map((_, stage) => count((stage + 1) * callsPerStage))],
        ["Heap", ...heaps.map(bytes)],
      ],
    ],
    targets: [
      atMost(`Heap growth from ${count(callsPerStage)} to ${count(STAGES * callsPerStage)} calls`, growth, 5e5, bytes),
    ],
  };
};
