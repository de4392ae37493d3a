// Runs the suites, and writes a Markdown report to standard output. Progress and our own targets go to standard error.
import { loadavg } from "node:os";
import { resolve } from "node:path";
import { Argument, program } from "commander";
import { Builder } from "./harness/compiled.js";
import { duration } from "./harness/figures.js";
import { ROOT, Sandbox } from "./harness/projects.js";
import { section, setting, summary } from "./harness/report.js";
import type { Flags, Target } from "./harness/suite.js";
import { OTHER_SUITES, USUAL_SUITES } from "./suites/index.js";

const SUITES = { ...USUAL_SUITES, ...OTHER_SUITES };
const fromRoot = (path: string): string => resolve(ROOT, path);
const aboutSuites = `the suites to run (default: all but ${Object.keys(OTHER_SUITES).join(", ")})`;

program
  .name("npm run bench --")
  .addArgument(new Argument("[suites...]", aboutSuites).choices(Object.keys(SUITES)))
  .option("--quick", "make a rough pass, with fewer rounds and without the largest inputs", false)
  .option("--cpu-time", "time calls by processor time, for a busy machine", false)
  .option("--profile <folder>", "save a CPU profile of each timed worker", fromRoot)
  .option("--bfcl <folder>", "measure recall on the Berkeley Function Calling Leaderboard files in it", fromRoot)
  .option("--mcp-tools <file>", "count the tokens of real tools: a JSON list of `tools/list` answers", fromRoot)
  .option("--runs <folder>", "page the results of recorded runs: JSON files with `messages`, as Toolathlon's", fromRoot)
  .option("--keep", "keep the generated projects")
  .parse();

const { keep, ...flags } = program.opts<Flags & { keep?: boolean }>();
const names = program.args.length > 0 ? program.args : Object.keys(USUAL_SUITES);
const chosen = Object.entries(SUITES).filter(([name]) => names.includes(name));

const sandbox = new Sandbox();
process.on("exit", () => (keep ? console.error(`The projects are in ${sandbox.root}`) : sandbox.remove()));
process.on("SIGINT", () => process.exit(130));

const builder = new Builder(sandbox);
const targets: Target[] = [];
const loadAtStart = loadavg()[0] ?? 0;
for (const [name, suite] of chosen) {
  const log = (message: string): void => console.error(`[${duration(performance.now())}] ${name}: ${message}`);
  try {
    const result = await suite({ ...flags, builder, log });
    console.log(section(result));
    targets.push(...(result.targets ?? []));
    log("done");
  } catch (error) {
    // The other suites' figures are still worth having.
    log(`failed: ${error instanceof Error ? error.stack : error}`);
    process.exitCode = 1;
  }
}
// The paths mean nothing on another machine.
const shownArguments = process.argv.slice(2).map((each) => each.replace(/^(--[\w-]+=)?.*[/\\](?=.)/, "$1"));
console.log(setting(sandbox, shownArguments, loadAtStart));
if (targets.length > 0) console.error(summary(targets));
