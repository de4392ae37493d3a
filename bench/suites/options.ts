import { duration } from "../harness/figures.js";
import { race } from "../harness/race.js";
import type { Suite } from "../harness/suite.js";
import { WAY_TOOLS, wayEntrant } from "../harness/ways.js";
import type { OptionWay } from "../workers/options.js";

const OPTIONS: OptionWay[] = ["None", "`onCall`", "`signal`", "`timeoutMs`", "`limits`"];

export const options: Suite = async (bench) => {
  const entrants = await Promise.all(OPTIONS.map((way) => wayEntrant(bench, "options", way)));
  const timings = await race(bench, "options", entrants, bench.quick ? 50_000 : 300_000);
  return {
    title: "Call options",
    method: `One \`invoke\` from text, over ${WAY_TOOLS} tools.`,
    tables: [[["Option", "One call"], ...OPTIONS.map((way) => [way, duration(timings(way, "call"))])]],
  };
};
