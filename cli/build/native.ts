import type { Manifest } from "../../transformer/workspace/layout.js";
import { startNativeProcess } from "../../transformer/workspace/native-compiler.js";
import { CommandError } from "../process/errors.js";
import { foundErrors, isPretty, printDiagnostics } from "./diagnostics.js";
import { type BuildRequest, configAt, requestedConfigs, STATUS } from "./request.js";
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
  let native = startNativeProcess(typescript, process.cwd());
  const commandLine = native.api.parseCommandLine(request.compilerArguments);
  if (commandLine.errors.length > 0) {
    printDiagnostics(native, commandLine.errors, isPretty(undefined));
    return STATUS.outputsSkipped;
  }

  // Found once, or a watcher would take the project above for its own while a checkout replaces tsconfig.json.
  const roots = requestedConfigs(request, commandLine.fileNames);
  const solution = new Solution(native, request, commandLine, roots);
  if (request.watch) {
    const { watchSolution } = await import("./watch.js");
    watchSolution(solution, () => {
      // A new process, so that nothing of the old one's view of the disk is left.
      native.api.close();
      native = startNativeProcess(typescript, process.cwd());
      return new Solution(native, request, commandLine, roots.map(configAt));
    });
    return STATUS.ok;
  }
  const { errors, status } = solution.build();
  if (errors > 0 && solution.isPretty) process.stdout.write(`${foundErrors(errors)}\n`);
  return status;
}
