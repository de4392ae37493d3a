import { CONTESTANTS, type Contestant } from "../contestants.js";
import { atMost, duration, fasterBy, leastInBold } from "../harness/figures.js";
import { race, type Timings } from "../harness/race.js";
import type { Bench, Suite, Target } from "../harness/suite.js";
import { type Call, generateCalls } from "../model/calls.js";
import { ORDER_TOOL, orderCall } from "../model/order.js";
import type { ToolModel } from "../model/shapes.js";
import { generateTools } from "../model/tools.js";
import type { InvokeJob } from "../workers/invoke.js";

const { toolsig, typia, aiSdk, jsonParse } = CONTESTANTS;
const ALL: Contestant[] = Object.values(CONTESTANTS);

interface Workload {
  title: string;
  tools: ToolModel[];
  calls: Call[];
  /** Each tool's calls before timing, from text and again from objects. Generated validators warm up one by one. */
  warmUp: number;
}

interface Result {
  title: string;
  timings: Timings;
}

const oneTool = (size: string, bytes: number): Workload => ({
  title: `1 tool, ${size}`,
  tools: [ORDER_TOOL],
  calls: [orderCall(bytes)],
  warmUp: 0,
});

function mixed(title: string, count: number, perTool: number, warmUp: number): Workload {
  const tools = generateTools(count);
  return { title, tools, calls: generateCalls(tools, perTool), warmUp };
}

async function measure(bench: Bench, { title, tools, calls, warmUp }: Workload): Promise<Result> {
  const entrants = await Promise.all(
    ALL.map(async (contestant) => {
      const job: InvokeJob = {
        entry: await bench.builder.entry(contestant, tools),
        calls,
        isFloor: contestant.isFloor,
      };
      return { label: contestant.label, worker: "invoke", job };
    }),
  );
  return { title, timings: await race(bench, title, entrants, warmUp * tools.length) };
}

function table(heading: string, operation: string, contestants: Contestant[], results: Result[]): string[][] {
  const floors = contestants.map(({ isFloor = false }) => isFloor);
  const columns = results.map(({ timings }) =>
    leastInBold(
      contestants.map(({ label }) => timings(label, operation)),
      duration,
      floors,
    ),
  );
  return [
    [heading, ...results.map(({ title }) => title)],
    ...contestants.map(({ label }, row) => [label, ...columns.map((column) => column[row] ?? "")]),
  ];
}

function textTargets({ title, timings }: Result): Target[] {
  const ours = timings(toolsig.label, "text");
  const measure = `\`invoke\` from text, ${title}, against`;
  return [
    atMost(`${measure} \`JSON.parse\``, ours / timings(jsonParse.label, "text"), 1.4),
    fasterBy(`${measure} ${aiSdk.label}`, ours, timings(aiSdk.label, "text"), 3),
  ];
}

function objectTarget({ title, timings }: Result): Target {
  const measure = `\`invoke\` from an object, ${title}, against typia`;
  return fasterBy(measure, timings(toolsig.label, "object"), timings(typia.label, "object"), 2);
}

export const invoke: Suite = async (bench) => {
  const small = await measure(bench, oneTool("60 B", 60));
  const large = await measure(bench, oneTool("3.5 kB", 3500));
  const huge = bench.quick ? [] : [await measure(bench, oneTool("1 MB", 1e6))];
  const hundred = await measure(bench, mixed("100 tools", 100, 4, bench.quick ? 1500 : 5000));
  const thousand = bench.quick ? [] : [await measure(bench, mixed("1,000 tools", 1000, 2, 500))];
  const results = [small, large, ...huge, hundred, ...thousand];
  const checkers = ALL.filter(({ isFloor }) => !isFloor);
  return {
    title: "Calling a tool",
    method:
      "Time for one awaited call, once warm: find the tool, check the arguments and run a function that returns them. " +
      "Each library first accepted every call and refused a break of each of its rules. Each ran in its own process, " +
      "in interleaved rounds. Figures are medians, with the fastest in bold. With many tools, every tool is called, in " +
      "shuffled order. In a full run, each of 100 tools has had 10,000 calls by then. Each of 1,000 has had 1,000, " +
      "too few for V8 to finish with generated validators, so those peers would gain from a longer run.",
    tables: [
      table("From JSON text", "text", ALL, results),
      table("From a parsed object", "object", checkers, results),
      [["Library", "What a call includes"], ...ALL.map(({ label, includes }) => [label, includes])],
    ],
    targets: [...textTargets(hundred), ...[small, large, hundred].map(objectTarget)],
  };
};
