import type { Suite } from "../harness/suite.js";
import { adapters } from "./adapters.js";
import { application } from "./application.js";
import { largeArguments } from "./arguments.js";
import { build } from "./build.js";
import { coldStart } from "./cold-start.js";
import { commands } from "./commands.js";
import { heap } from "./heap.js";
import { hosts } from "./hosts.js";
import { invoke } from "./invoke.js";
import { linked } from "./linked.js";
import { noTools } from "./no-tools.js";
import { paged } from "./paged.js";
import { repairs } from "./repairs.js";
import { results } from "./results.js";
import { scaling } from "./scaling.js";
import { search } from "./search.js";
import { size } from "./size.js";
import { tokens } from "./tokens.js";
import { types } from "./types.js";
import { watch } from "./watch.js";

/** The suites of docs/performance.md, in its order, by the names that the command takes. */
export const USUAL_SUITES: Record<string, Suite> = {
  tokens,
  search,
  paged,
  build,
  linked,
  types,
  application,
  hosts,
  "cold-start": coldStart,
  size,
  invoke,
  results,
  adapters,
};

/** These run only when they are named. Most check that a cost grows no faster than its input. */
export const OTHER_SUITES: Record<string, Suite> = {
  watch,
  commands,
  repairs,
  arguments: largeArguments,
  heap,
  scaling,
  "no-tools": noTools,
};
