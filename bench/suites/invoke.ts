import { CONTESTANTS, type Contestant } from "../contestants.js";
import { atMost, duration, fromColumns, leastInBold } from "../harness/figures.js";
import { race, type Timings } from "../harness/race.js";
import type { Bench, Suite } from "../harness/suite.js";
import { type Call, generateCalls } from "../model/calls.js";
import { ORDER_TOOL, orderCall } from "../model/order.js";
import type { ToolModel } from "../model/shapes.js";
import { generateTools } from "../model/tools.js";
import type { InvokeJob } from "../workers/invoke.js";

const { literals: _literals, ...FIELD } = CONTESTANTS;
const { toolsig, aiSdk } = FIELD;
const ALL: Contestant[] = Object.values(FIELD);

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
  title: size,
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

export const invoke: Suite = async (bench) => {
  const small = await measure(bench, oneTool("60 B", 60));
  const large = await measure(bench, oneTool("3.5 kB", 3500));
  const hundred = await measure(bench, mixed("100 tools", 100, 4, bench.quick ? 1500 : 5000));
  const floors = ALL.map(({ isFloor = false }) => isFloor);
  const columns = [small, large, hundred].flatMap(({ title, timings }) =>
    ["text", "object"].map((operation) => {
      const figures = ALL.map(({ label }) => timings(label, operation));
      return [`${title}, ${operation}`, ...leastInBold(figures, (ms) => (ms ? duration(ms) : ""), floors)];
    }),
  );
  const labels = ["Library", ...ALL.map(({ label }) => label)];
  const overPeer = hundred.timings(toolsig.label, "text") / hundred.timings(aiSdk.label, "text");
  return {
    title: "Calling a tool",
    method:
      "One warm call, from JSON text or a parsed object: find the tool, check the arguments and run the function. Each " +
      "library first accepted every call and refused a break of each rule. Figures are medians of interleaved rounds, " +
      "with a process for each library. Only toolsig and typia's LLM path repair a call, and only toolsig refuses " +
      "unknown keys. Ajv and typia's `validate` give the function no copy. The AI SDK's loop is left out.",
    tables: [fromColumns(labels, ...columns)],
    targets: [atMost("`invoke` from text, 100 tools, against the AI SDK with zod", overPeer, 0.5)],
  };
};
