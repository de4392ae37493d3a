import { CONTESTANTS } from "../contestants.js";
import { duration } from "../harness/figures.js";
import { race } from "../harness/race.js";
import type { Suite } from "../harness/suite.js";
import { WAY_TOOLS, type WayOptions, wayEntrant } from "../harness/ways.js";
import { WITH_RULES, WITH_STREAMS } from "../sources/toolsig.js";
import { WITH_INPUT } from "../sources/zod.js";
import type { FrameworkWay } from "../workers/frameworks.js";
import type { OptionWay } from "../workers/options.js";
import type { ProviderWay } from "../workers/providers.js";

const OPTIONS: OptionWay[] = [
  "`invoke`",
  "… with `onCall`",
  "… with a signal and a timeout",
  "… with a middleware",
  "… with a `check` rule",
  "… of a stream of three values",
  "… with a zod schema as `input`",
  "… with `input` and a middleware",
];
const PROVIDERS: ProviderWay[] = [
  "`forOpenAI`",
  "`forOpenAI`, strict",
  "`forOpenAIResponses`",
  "`forAnthropic`",
  "`forBedrock`",
  "`forGemini`",
  "`forOllama`",
  "`forGorilla`",
];
const FRAMEWORKS: FrameworkWay[] = [
  "`adapt`",
  "`toAiSdk`",
  "`toAiSdk`, with `input`",
  "`toOpenAIAgents`",
  "`toLangChain`",
  "`registerMcp`",
];

const PORTED: WayOptions = { contestant: { ...CONTESTANTS.toolsig, source: WITH_INPUT } };

const SPECIAL: Partial<Record<OptionWay | ProviderWay | FrameworkWay, WayOptions>> = {
  "… with a `check` rule": { contestant: { ...CONTESTANTS.toolsig, source: WITH_RULES } },
  "… of a stream of three values": { contestant: { ...CONTESTANTS.toolsig, source: WITH_STREAMS } },
  "… with a zod schema as `input`": PORTED,
  "… with `input` and a middleware": PORTED,
  "`toAiSdk`, with `input`": PORTED,
  "`forOpenAI`, strict": { filler: () => null },
  "`toOpenAIAgents`": { filler: (field) => field.default },
};

const GROUPS = [
  { worker: "options", ways: OPTIONS, warmUpCalls: 200_000 },
  { worker: "providers", ways: PROVIDERS, warmUpCalls: 150_000 },
  { worker: "frameworks", ways: FRAMEWORKS, warmUpCalls: 20_000 },
];

export const adapters: Suite = async (bench) => {
  const rows: string[][] = [];
  for (const { worker, ways, warmUpCalls } of GROUPS) {
    const entrants = await Promise.all(ways.map((way) => wayEntrant(bench, worker, way, SPECIAL[way])));
    const timings = await race(bench, worker, entrants, bench.quick ? warmUpCalls / 5 : warmUpCalls);
    const listing = (way: string): string => (worker === "options" ? "" : duration(timings(way, "offer")));
    rows.push(...ways.map((way) => [way, duration(timings(way, "call")), listing(way)]));
  }
  return {
    title: "Options and adapters",
    method:
      `One call among ${WAY_TOOLS} tools. Through an adapter, that includes reading the call and writing its result, ` +
      "and also LangChain's callbacks or the MCP SDK's client and server, joined in memory.",
    tables: [[["Through", "One call", `Adapting ${WAY_TOOLS} new tools`], ...rows]],
  };
};
