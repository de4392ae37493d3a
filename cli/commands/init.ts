import { describeMissingCompiler, isUsableTypeScript } from "../../transformer/workspace/find-compiler.js";
import { installCommand } from "../../transformer/workspace/install-command.js";
import { setUpBundlers, usesBun } from "../init/bundlers.js";
import { reportUnknownCommands, setUpRunners } from "../init/commands.js";
import { addEditorPlugin, setUpCompiler } from "../init/compiler.js";
import { setUpMastra } from "../init/frameworks/mastra.js";
import { setUpNest } from "../init/frameworks/nest.js";
import { setUpWrangler } from "../init/frameworks/wrangler.js";
import { MANIFEST, Setup } from "../init/setup.js";
import { EXIT, UsageError } from "../process/errors.js";

/** Each sets up one kind of build if the project has it, and tells whether it has. */
const BUILDS = [setUpBundlers, setUpNest, setUpWrangler, setUpMastra];

export function init(): void {
  const setup = new Setup();
  if (!setup.readJson(MANIFEST)) throw new UsageError("there is no package.json here. Make one with: npm init");
  if (!setup.versionOf("toolsig")) setup.steps.push(`Install toolsig:\n  ${installCommand("toolsig")}`);

  setUpRunners(setup);
  const hasBuild = BUILDS.map((setUp) => setUp(setup)).includes(true);
  const usesCopies = setup.commandsOf("toolsig").some(({ args }) => args[0] === "compile");
  if (!hasBuild && !usesCopies) setUpCompiler(setup);
  if (!isUsableTypeScript(setup.versionOf("typescript"), usesBun(setup)) && !setup.versionOf("ts-morph")) {
    setup.steps.push(describeMissingCompiler());
  }
  addEditorPlugin(setup);
  setup.save();
  reportUnknownCommands(setup);

  const { changes, steps } = setup;
  const done = changes.length > 0 ? changes.join("\n") : "No file needed a change that init could make.";
  const outcome = steps.length > 0 ? ["The set-up is not finished. This is left:", ...steps] : ["toolsig is set up."];
  process.stderr.write(`${[done, ...outcome].join("\n\n")}\n`);
  if (steps.length > 0) process.exitCode = EXIT.failed;
}
