#!/usr/bin/env node
import { Module } from "node:module";
import { CommandError, codeOf, reportFailure } from "./process/errors.js";

async function main(argv: string[]): Promise<void> {
  // From Node 22, this keeps the compiled form of the compiler's large API between runs.
  (Module as { enableCompileCache?(): unknown }).enableCompileCache?.();
  // With no options to parse, a build starts sooner without the parser of the command line.
  const [command] = argv;
  if (argv.length === 1 && (command === "build" || command === "check")) {
    return (await import("./commands/build.js")).build({ compilerArguments: [], checkOnly: command === "check" });
  }
  await (await import("./program.js")).createProgram().parseAsync(argv, { from: "user" });
}

// A reader such as `head` may leave early, which is no failure.
process.stdout.on("error", (error) => {
  if (codeOf(error) !== "EPIPE") throw error;
  process.exit();
});
// When nothing is left that could settle a promise, Node exits silently with success.
const reportStall = (): void =>
  reportFailure(new CommandError("the code is waiting for a promise that nothing can settle."));
process.once("beforeExit", reportStall);
// Not awaited, because the command is built as CommonJS, which has no top-level `await`.
main(process.argv.slice(2))
  .catch(reportFailure)
  .finally(() => process.off("beforeExit", reportStall));
