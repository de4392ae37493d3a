import { duration } from "../harness/figures.js";
import { race } from "../harness/race.js";
import type { Suite } from "../harness/suite.js";
import { WAY_TOOLS, wayEntrant } from "../harness/ways.js";
import type { FrameworkWay } from "../workers/frameworks.js";

const INCLUDES: Record<FrameworkWay, string> = {
  toAiSdk: "The SDK's `safeParseJSON`, then `execute` and `toModelOutput`",
  toOpenAIAgents: "The tool's `invoke`, without the SDK's runner",
  toLangChain: "LangChain's own `invoke`, with its callbacks",
  registerMcp: "The SDK's client and server, joined in memory",
};

export const frameworks: Suite = async (bench) => {
  const entrants = await Promise.all(Object.keys(INCLUDES).map((way) => wayEntrant(bench, "frameworks", way)));
  const timings = await race(bench, "frameworks", entrants, bench.quick ? 3000 : 20_000);
  const rows = Object.entries(INCLUDES).map(([way, includes]) => [
    `\`${way}\``,
    duration(timings(way, "offer")),
    duration(timings(way, "call")),
    includes,
  ]);
  return {
    title: "Framework adapters",
    method: `The time to adapt ${WAY_TOOLS} new tools, and to make one call through the adapter.`,
    tables: [[["Adapter", "Adapting", "One call", "What a call includes"], ...rows]],
  };
};
