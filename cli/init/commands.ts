// The last look at a project's scripts. A program counts as compiling tools only if init knows that it does.

import { isFile } from "../../transformer/workspace/disk.js";
import { hasTransformer } from "../../transformer/workspace/locator.js";
import { type Command, mainCommands, optionOf, scriptsRunBy } from "./scripts.js";
import { type Setup, tsconfigAt } from "./setup.js";

/** Programs that neither build nor run the project's source. */
const BYSTANDERS = new Set(
  `cd chmod cp cpy copyfiles del del-cli echo exit export git mkdir mkdirp mv rimraf rm set shx sleep touch true wait-on
  attw biome eslint oxlint prettier publint stylelint svelte-check svelte-kit vue-tsc
  drizzle-kit graphql-codegen husky postcss prisma sass tailwindcss ts-patch`.split(/\s+/),
);
const BUILD_LIBRARY =
  /["'](?:esbuild|rollup|rolldown|webpack|tsup|typescript|@swc\/core|@babel\/core|@rspack\/core|(?:node:)?child_process)["']/;
const OTHER_LOADER = /\b(?:ts-node|swc-node|babel\/register|esbuild-register)\b/;

const runsTypeScript = ({ program, args, text }: Command): boolean =>
  program === "tsx" ||
  (program === "node" && !OTHER_LOADER.test(text) && args.some((word) => /\.[cm]?tsx?$/.test(word)));

/** Has Node and tsx compile the tools in the TypeScript that they run. */
export function setUpRunners(setup: Setup): void {
  const main = new Set(mainCommands(setup.commandsOf()).map(({ script }) => script));
  setup.rewriteCommands((command) =>
    main.has(command.script) && runsTypeScript(command) && !command.text.includes("toolsig")
      ? command.text.replace(/^\w+(?: watch)?/, "$& --import toolsig/register")
      : undefined,
  );
}

/** Whether each project that the compiler is given either has the transformer or emits no JavaScript. */
function isSafeCompile(command: Command): boolean {
  const { args, program } = command;
  const isSolution = args.includes("-b") || args.includes("--build");
  const named = optionOf(command, "-p", "--project", "-b", "--build");
  const root = tsconfigAt(named?.startsWith("-") ? undefined : named);
  const references = isSolution ? (root?.references ?? []) : [];
  if (args.some((word) => /^--(?:noEmit|emitDeclarationOnly|clean)$/.test(word))) return true;
  return (references.length > 0 ? references.map(tsconfigAt) : [root]).every((config) => {
    const { noEmit, emitDeclarationOnly } = config?.compilerOptions ?? {};
    return noEmit || emitDeclarationOnly || (program === "tspc" && hasTransformer(config));
  });
}

function isKnown(setup: Setup, command: Command): boolean {
  const { script, program, args, text } = command;
  const { scripts } = setup;
  if (`${scripts[`pre${script}`]} ${scripts[script]}`.includes("toolsig compile")) return true;
  if (program === "toolsig" || BYSTANDERS.has(program) || setup.handled.has(program)) return true;
  if (program === "tsc" || program === "tspc") return isSafeCompile(command);
  if (program === "node" || program === "tsx") {
    const isOwnBuild = (source = ""): boolean => BUILD_LIBRARY.test(source) && !source.includes("toolsig");
    const files = /build/.test(script) ? args.filter(isFile) : [];
    return !OTHER_LOADER.test(text) && !files.some((file) => isOwnBuild(setup.read(file)));
  }
  if (text.includes("toolsig/") || scriptsRunBy(command, setup.commandsOf()).length > 0) return true;
  return /^[\w-]+$/.test(program) && setup.configsOf(program).some((file) => setup.read(file)?.includes("toolsig/"));
}

/** Adds a step for the commands that may leave tools uncompiled. It reads tsconfigs from disk, so save the edits first. */
export function reportUnknownCommands(setup: Setup): void {
  const unknown = mainCommands(setup.commandsOf()).filter((command) => !isKnown(setup, command));
  if (unknown.length === 0) return;
  setup.steps.push(`init does not know these commands to compile tools:
${unknown.map(({ script, text }) => `  ${script}: ${text}`).join("\n")}
If one builds or runs your tools, give it the plugin for its bundler, such as toolsig/vite or toolsig/esbuild.
If it takes no plugin, start its script with this, and import the copy in place of your file of tools:
  toolsig compile src/tools.ts --out src/tools.compiled.ts &&
If it runs other packages' scripts, run init in each of those.`);
}
