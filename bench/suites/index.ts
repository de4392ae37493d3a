import type { Suite } from "../harness/suite.js";
import { invoke } from "./invoke.js";

/** By the names that the command takes, in the order of the report. */
export const SUITES: Record<string, Suite> = { invoke };
