import { atMost, duration, times } from "../harness/figures.js";
import { race } from "../harness/race.js";
import type { Suite } from "../harness/suite.js";
import type { ResultsJob } from "../workers/results.js";

const SOURCE = `import { tool } from "toolsig";
interface Row {
  id: number;
  name: string;
  email: string;
  active: boolean;
  balance: number;
  tags: string[];
  address: { city: string; zip: string };
}
export const store: { rows: Row[] } = { rows: [] };
export const list = tool((): Row[] => store.rows);
`;

const SIZES = { "1 row": 1, "200 rows": 200, "10 MB": 60_000 };
const WAYS: ResultsJob["way"][] = ["`JSON.stringify`", "fast-json-stringify", "`run`", "`run`, dropping a column"];

export const results: Suite = async (bench) => {
  const tools = await bench.builder.module("results", SOURCE);
  const entrants = WAYS.map((way) => ({ label: way, worker: "results", job: { tools, way, sizes: SIZES } }));
  const timings = await race(bench, "results", entrants, 0);
  const ratio = (way: string, size: string): number => timings(way, size) / timings("`JSON.stringify`", size);
  const sizes = Object.keys(SIZES);
  const rows = WAYS.map((way) => [
    way,
    ...sizes.map((size) => `${duration(timings(way, size))} (${times(ratio(way, size))})`),
  ]);
  return {
    title: "Results",
    method:
      "The time to turn a list of rows into text, and its ratio to `JSON.stringify`. `run` is `forOpenAI`'s: it also reads " +
      "and checks the call, and writes the message. In the last row, each row has a column that its type leaves out.",
    tables: [[["", ...sizes], ...rows]],
    targets: [atMost("`run` on 200 rows, against `JSON.stringify`", ratio("`run`", "200 rows"), 1.5)],
  };
};
