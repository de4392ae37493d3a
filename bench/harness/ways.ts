import { CONTESTANTS, type Contestant } from "../contestants.js";
import { generateCalls } from "../model/calls.js";
import { generateTools } from "../model/tools.js";
import type { Filler } from "../model/values.js";
import type { WayJob } from "../workers/ways.js";
import type { Entrant } from "./race.js";
import type { Bench } from "./suite.js";

export const WAY_TOOLS = 100;

export interface WayOptions {
  label?: string;
  contestant?: Contestant;
  filler?: Filler;
}

/** An entrant that calls generated tools through one of a worker's ways. */
export async function wayEntrant(
  { builder }: Bench,
  worker: string,
  way: string,
  { label = way, contestant = CONTESTANTS.toolsig, filler }: WayOptions = {},
): Promise<Entrant> {
  const tools = generateTools(WAY_TOOLS);
  const job: WayJob = { way, entry: await builder.entry(contestant, tools), calls: generateCalls(tools, 2, filler) };
  return { label, worker, job };
}
