import type { Suite } from "../harness/suite.js";
import { largeArguments } from "./arguments.js";
import { build } from "./build.js";
import { coldStart } from "./cold-start.js";
import { commands } from "./commands.js";
import { frameworks } from "./frameworks.js";
import { heap } from "./heap.js";
import { hosts } from "./hosts.js";
import { invoke } from "./invoke.js";
import { noTools } from "./no-tools.js";
import { options } from "./options.js";
import { providers } from "./providers.js";
import { repairs } from "./repairs.js";
import { scaling } from "./scaling.js";
import { size } from "./size.js";
import { tokens } from "./tokens.js";
import { watch } from "./watch.js";

/** By the names that the command takes, in the order of the report. */
export const SUITES: Record<string, Suite> = {
  invoke,
  repairs,
  options,
  providers,
  frameworks,
  arguments: largeArguments,
  heap,
  "cold-start": coldStart,
  size,
  tokens,
  build,
  scaling,
  "no-tools": noTools,
  hosts,
  watch,
  commands,
};
