// Runs the suites, and writes a Markdown report to standard output.
import { resolve } from "node:path";
import { Argument, program } from "commander";
import { Builder } from "./harness/compiled.js";
import { duration } from "./harness/figures.js";
import { ROOT, Sandbox } from "./harness/projects.js";
import { section, setting, summary } from "./harness/report.js";
import type { Flags, Target } from "./harness/suite.js";
import { SUITES } from "./suites/index.js";

program
  .name("npm run bench --")
  .addArgument(new Argument("[suites...]", "the suites to run (default: all)").choices(Object.keys(SUITES)))
  .option("--quick", "make a rough pass, with fewer rounds and without the largest inputs", false)
  .option("--cpu-time", "time calls by processor time, for a busy machine", false)
  .option("--profile <folder>", "save a CPU profile of each timed worker", (path) => resolve(ROOT, path))
  .option("--keep", "keep the generated projects")
  .parse();

const { keep, ...flags } = program.opts<Flags & { keep?: boolean }>();
const chosen = Object.entries(SUITES).filter(([name]) => program.args.length === 0 || program.args.includes(name));

const sandbox = new Sandbox();
process.on("exit", () => (keep ? console.error(`The projects are in ${sandbox.root}`) : sandbox.remove()));
process.on("SIGINT", () => process.exit(130));

const builder = new Builder(sandbox);
const targets: Target[] = [];
console.log(setting(sandbox, process.argv.slice(2)));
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
if (targets.length > 0) console.log(summary(targets));
