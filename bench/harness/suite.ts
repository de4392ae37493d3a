import type { Builder } from "./compiled.js";

export interface Flags {
  /** Fewer rounds and smaller inputs, for a rough pass. */
  quick: boolean;
  /** Whether workers count processor time, which other programs disturb less than they do the clock. */
  cpuTime: boolean;
  /** The folder for the workers' CPU profiles, if they are wanted. */
  profile?: string | undefined;
  /** A folder of Berkeley Function Calling Leaderboard files, on which to measure a search's recall. */
  bfcl?: string | undefined;
  /** A JSON file of MCP servers' `tools/list` answers, whose tokens are to be counted. */
  mcpTools?: string | undefined;
  /** A folder of recorded runs of an agent, whose results are to be paged. */
  runs?: string | undefined;
}

/** What a suite is given. */
export interface Bench extends Flags {
  builder: Builder;
  /** Shows progress, apart from the report. */
  log(message: string): void;
}

export interface Target {
  measure: string;
  target: string;
  result: string;
  met: boolean;
}

export interface Section {
  title: string;
  /** What was measured, and how. */
  method: string;
  /** The first row of each is its heading. */
  tables: string[][][];
  targets?: Target[];
}

export type Suite = (bench: Bench) => Promise<Section>;
