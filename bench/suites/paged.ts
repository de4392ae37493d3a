import { runScript } from "../harness/commands.js";
import { atLeast, atMost, count, duration, percent } from "../harness/figures.js";
import { race } from "../harness/race.js";
import type { Bench, Section, Suite } from "../harness/suite.js";
import type { PagingJob } from "../workers/paging.js";
import type { Replay } from "../workers/replay.js";

type Part = Omit<Required<Section>, "title">;

const JOBS: Record<string, PagingJob> = {
  "1 kB of rows": { kind: "rows", size: 1000 },
  "1 MB of rows": { kind: "rows", size: 1e6 },
  "10 MB of rows": { kind: "rows", size: 1e7 },
  "1 MB of text": { kind: "text", size: 1e6 },
  "10 MB of text": { kind: "text", size: 1e7 },
};
const OPERATIONS = { plain: "A call, not paged", paged: "A call, paged", page: "A page", search: "A search" };

async function timing(bench: Bench): Promise<Part> {
  const entrants = Object.entries(JOBS).map(([label, job]) => ({ label, worker: "paging", job }));
  const timings = await race(bench, "paging", entrants, 0);
  const cell = (ms: number): string => (Number.isNaN(ms) ? "" : duration(ms));
  const rows = entrants.map(({ label }) => [label, ...Object.keys(OPERATIONS).map((key) => cell(timings(label, key)))]);
  const growth = (kind: string): number => timings(`10 MB of ${kind}`, "paged") / timings(`1 MB of ${kind}`, "paged");
  return {
    method: "Times are through `forOpenAI`, with the default store.",
    tables: [[["", ...Object.values(OPERATIONS)], ...rows]],
    targets: ["rows", "text"].map((kind) => atMost(`Paging 10 MB of ${kind}, against 1 MB`, growth(kind), 15)),
  };
}

async function replaying(bench: Bench, folder: string): Promise<Part> {
  const { runs, whole, cut, paged, missing, found, ...extremes } = await runScript<Replay>(bench, "replay", folder);
  const saved = ({ tokens }: Replay["whole"]): number => 1 - tokens / whole.tokens;
  const complete = (tally: Replay["whole"]): number => tally.complete / whole.complete;
  const rows = [
    ["", "Cut at 4,000 tokens", "`paged`"],
    ["Result tokens saved, before any reading back", percent(saved(cut)), percent(saved(paged))],
    [
      `Of ${whole.complete} large JSON results, those that show every used value`,
      percent(complete(cut)),
      percent(complete(paged)),
    ],
    ["Missing values that one search finds", "", `${found} of ${missing}`],
    ["Tokens of the longest answer", "", count(extremes.longestAnswer)],
    ["Tokens of the shortest result that got a preview", "", count(extremes.shortestPaged)],
  ];
  return {
    method:
      `Every result of ${runs} recorded runs of an agent is sent again at the default budget, with its JSON compact. Its o200k ` +
      "tokens count once for each later request of its run. A used value is one that the agent went on to write and had " +
      "not seen before. Previews were tuned on these runs, and no model read them.",
    tables: [rows],
    targets: [
      atLeast("Result tokens that `paged` saves", saved(paged), 0.42, percent),
      atLeast("Previews that show every used value", complete(paged), 0.6, percent),
      atLeast("Missing values that `read_result` finds", missing > 0 ? found / missing : 1, 1, percent),
      atMost("The longest answer, against the budget", extremes.longestAnswer / 4000, 1.1),
    ],
  };
}

export const paged: Suite = async (bench) => {
  const parts = [...(bench.runs ? [await replaying(bench, bench.runs)] : []), await timing(bench)];
  return {
    title: "Large results",
    method: parts.map(({ method }) => method).join(" "),
    tables: parts.flatMap(({ tables }) => tables),
    targets: parts.flatMap(({ targets }) => targets),
  };
};
