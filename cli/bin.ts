#!/usr/bin/env node
import { Module } from "node:module";
import { call } from "./commands/call.js";
import { provide } from "./commands/provide.js";
import { CommandError, codeOf } from "./process/errors.js";
import { reportFailure } from "./process/report.js";

async function main(argv: string[]): Promise<void> {
  // These two run once for each of a model's calls. With no options to parse, they need no other file of ours.
  const [command, file, name, last] = argv;
  if (file && name && argv.length <= 4 && !argv.some((argument) => argument.startsWith("-"))) {
    if (command === "call") return call(file, name, last, {});
    if (command === "provide" && (last === undefined || last === "spec")) {
      return provide(file, name, last, {});
    }
  }
  // From Node 22, this keeps the compiled form of the compiler's large API between runs.
  (Module as { enableCompileCache?(): unknown }).enableCompileCache?.();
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
// Node would otherwise end with success, and without a word.
const reportStall = (): void =>
  reportFailure(new CommandError("the code is waiting for a promise that nothing can settle."));
process.once("beforeExit", reportStall);
// Not awaited: the code that is loaded later imports from this file, once it is bundled.
main(process.argv.slice(2))
  .catch(reportFailure)
  .finally(() => process.off("beforeExit", reportStall));
