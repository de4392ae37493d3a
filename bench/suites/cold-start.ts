import assert from "node:assert/strict";
import { CONTESTANTS, type Contestant } from "../contestants.js";
import { runScript } from "../harness/commands.js";
import { atMost, duration, leastInBold } from "../harness/figures.js";
import { interleave, mapValues } from "../harness/rounds.js";
import type { Suite } from "../harness/suite.js";
import { generateCalls } from "../model/calls.js";
import { generateTools } from "../model/tools.js";
import type { ColdStart } from "../workers/cold-start.js";

const { toolsig, typia, aiSdk, zod, valibot, ajv, literals } = CONTESTANTS;
const PEERS = { typia, aiSdk, zod, valibot, ajv };
const FIELD = { toolsig, ...PEERS, literals };
type Name = keyof typeof FIELD;
const NAMES = Object.keys(FIELD) as Name[];

export const coldStart: Suite = async (bench) => {
  const tools = generateTools(100);
  const [call] = generateCalls(tools, 1);
  assert(call);
  const startOf = (contestant: Contestant) => async (): Promise<number> => {
    const entry = await bench.builder.entry(contestant, tools);
    const { ms, listed, result } = await runScript<ColdStart>(bench, "cold-start", { entry, call });
    assert.deepEqual([listed, result], [tools.length, JSON.parse(call.expected)], `${contestant.label} is wrong`);
    return ms;
  };
  const ms = await interleave(bench.quick ? 3 : 31, mapValues(FIELD, startOf));
  const above = (name: Name): number => ms[name] - ms.literals;
  const [best = "typia"] = (Object.keys(PEERS) as Name[]).sort((a, b) => ms[a] - ms[b]);
  const totals = leastInBold(
    NAMES.map((name) => ms[name]),
    duration,
    NAMES.map((name) => name === "literals"),
  );
  const measure = `Cold start above literals alone, against the best peer (${FIELD[best].label})`;
  return {
    title: "Cold start",
    method:
      "In a fresh process: import the library and 100 built tools in five files, list their JSON Schemas, and make " +
      "one call. Node's own start is left out, and nothing is bundled. Ajv compiles only the tool that is called. " +
      "With literals alone, nothing is checked.",
    tables: [[NAMES.map((name) => FIELD[name].label), totals]],
    targets: [atMost(measure, above("toolsig") / above(best), 0.5)],
  };
};
