import { duration } from "../harness/figures.js";
import { race } from "../harness/race.js";
import type { Suite } from "../harness/suite.js";
import { WAY_TOOLS, type WayOptions, wayEntrant } from "../harness/ways.js";
import type { ProviderWay } from "../workers/providers.js";

const PROVIDERS: Record<ProviderWay, WayOptions> = {
  "`forOpenAI`": {},
  "`forOpenAI`, strict": { allKeys: true },
  "`forOpenAIResponses`": {},
  "`forOpenAIResponses`, strict": { allKeys: true },
  "`forAnthropic`": {},
  // Anthropic allows a request only 24 optional parameters in strict tools.
  "`forAnthropic`, strict": { tools: 5 },
  "`forBedrock`": {},
  "`forBedrock`, strict": {},
  "`forGemini`": {},
  "`forOllama`": {},
  "`forGorilla`, with call strings": {},
};

export const providers: Suite = async (bench) => {
  const ways = Object.entries(PROVIDERS);
  const entrants = await Promise.all(ways.map(([way, options]) => wayEntrant(bench, "providers", way, options)));
  const timings = await race(bench, "providers", entrants, bench.quick ? 30_000 : 150_000);
  const rows = ways.map(([way, { tools = WAY_TOOLS }]) => [
    way,
    `${tools}`,
    duration(timings(way, "offer")),
    duration(timings(way, "call")),
  ]);
  return {
    title: "Providers",
    method:
      "`tools` is the time to make the adapter for tools that it has not seen, which lowers every schema to the provider's dialect. `run` answers a " +
      "response that holds one call: it reads the call, checks it, runs it and writes the result's message.",
    tables: [[["Provider", "Tools", "`tools`", "`run`"], ...rows]],
  };
};
