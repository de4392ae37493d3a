import type { Manifest } from "../../transformer/workspace/locator.js";
import { startNativeProcess } from "../../transformer/workspace/native-process.js";
import { Scanner } from "../../transformer/workspace/scanner.js";
import { CommandError } from "../process/errors.js";
import { foundErrors, isPretty, printDiagnostics } from "./diagnostics.js";
import { type BuildRequest, configFileAt, requestedConfigs, STATUS } from "./request.js";
import { Solution } from "./solution.js";

/** Options that ask `tsc` for something other than a build, or for a report on itself. */
const OTHER_JOBS = new Set([
  "all",
  "version",
  "init",
  "showconfig",
  "clean",
  "dry",
  "stopbuildonerrors",
  "listfiles",
  "listfilesonly",
  "listemittedfiles",
  "explainfiles",
  "diagnostics",
  "extendeddiagnostics",
  "traceresolution",
  "generatetrace",
]);

/** The compiler takes one dash or two, in any case, and `-b` changes what its letters stand for. */
function asksForOtherJob(argument: string, { build }: BuildRequest): boolean {
  const name = /^--?(\w+)$/.exec(argument)?.[1]?.toLowerCase() ?? "";
  return OTHER_JOBS.has(name) || name === (build ? "d" : "v");
}

/** Builds or checks a TypeScript 7 project, and gives the exit code. */
export async function buildNative(typescript: Manifest, request: BuildRequest): Promise<number> {
  const otherJob = request.compilerArguments.find((argument) => asksForOtherJob(argument, request));
  if (otherJob) throw new CommandError(`${otherJob} is not supported. Use tsc for it.`);
  const scanner = new Scanner();
  let native = startNativeProcess(typescript, process.cwd());
  const commandLine = native.api.parseCommandLine(request.compilerArguments);
  if (commandLine.errors.length > 0) {
    printDiagnostics(native, commandLine.errors, isPretty(undefined));
    return STATUS.outputsSkipped;
  }

  // Found only once. If tsconfig.json is gone for a moment, as in a checkout, a watcher must not pick the one above.
  const roots = requestedConfigs(request, commandLine.fileNames);
  const solution = new Solution(native, scanner, request, commandLine, roots);
  if (request.watch) {
    const { disk } = scanner;
    const { watchSolution } = await import("./watch.js");
    watchSolution(disk, solution.isPretty, () => {
      // A new process replaces one that has died, and frees all that the last solution held.
      native.close();
      native = startNativeProcess(typescript, process.cwd(), disk);
      for (const root of roots) disk.note("kind", root);
      return new Solution(native, scanner, request, commandLine, roots.map(configFileAt));
    });
    return STATUS.ok;
  }
  const { errors, status } = solution.build();
  if (errors > 0 && solution.isPretty) process.stdout.write(`${foundErrors(errors)}\n`);
  return status;
}
