import { CONTESTANTS } from "../contestants.js";
import { duration, leastInBold } from "../harness/figures.js";
import { race } from "../harness/race.js";
import type { Suite } from "../harness/suite.js";
import { WAY_TOOLS, wayEntrant } from "../harness/ways.js";
import { BLUNDERS, SLIPS } from "../model/slips.js";

const REPAIRERS = [CONTESTANTS.toolsig, CONTESTANTS.typia];

export const repairs: Suite = async (bench) => {
  const slips = Object.keys(SLIPS);
  const blunders = Object.keys(BLUNDERS);
  const entrants = await Promise.all([
    ...slips.flatMap((way) =>
      REPAIRERS.map((contestant) =>
        wayEntrant(bench, "repairs", way, { contestant, label: `${contestant.label}: ${way}` }),
      ),
    ),
    ...blunders.map((way) => wayEntrant(bench, "repairs", way)),
  ]);
  const timings = await race(bench, "repairs", entrants, bench.quick ? 30_000 : 400_000);
  const slipRow = (way: string): string[] => {
    const figures = REPAIRERS.map(({ label }) => timings(`${label}: ${way}`, "call"));
    return [way, ...leastInBold(figures, duration)];
  };
  return {
    title: "Repairs and refusals",
    method:
      `One call from text, over ${WAY_TOOLS} tools. Of the peers, only typia repairs. A refusal includes its message ` +
      "for the model; typia is left out of those, since it runs such calls.",
    tables: [
      [["Repaired", ...REPAIRERS.map(({ label }) => label)], ...slips.map(slipRow)],
      [["Refused", "toolsig"], ...blunders.map((way) => [way, duration(timings(way, "call"))])],
    ],
  };
};
