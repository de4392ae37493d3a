import { CONTESTANTS, type Contestant } from "../contestants.js";
import { generateCalls } from "../model/calls.js";
import { generateTools } from "../model/tools.js";
import type { WayJob } from "../workers/ways.js";
import type { Entrant } from "./race.js";
import type { Bench } from "./suite.js";

export const WAY_TOOLS = 100;

export interface WayOptions {
  label?: string;
  contestant?: Contestant;
  /** Whether calls have null for what they leave out. */
  allKeys?: boolean;
}

/** An entrant that calls generated tools through one of a worker's ways. */
export async function wayEntrant(
  { builder }: Bench,
  worker: string,
  way: string,
  { label = way, contestant = CONTESTANTS.toolsig, allKeys }: WayOptions = {},
): Promise<Entrant> {
  const tools = generateTools(WAY_TOOLS);
  const job: WayJob = { way, entry: await builder.entry(contestant, tools), calls: generateCalls(tools, 2, allKeys) };
  return { label, worker, job };
}
