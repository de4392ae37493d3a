import { isFile } from "../../../transformer/workspace/disk.js";
import { engineOfVersion } from "../../../transformer/workspace/find-compiler.js";
import { addTransformer } from "../compiler.js";
import { setJson } from "../edits.js";
import { type Command, optionOf } from "../scripts.js";
import type { Setup } from "../setup.js";
import { compileCommand, compileFor, isPlainPath, requireScript } from "./copies.js";

const CONFIG = "nest-cli.json";
/** Files that often say how the app is started in production. */
const LAUNCHERS = ["Dockerfile", "Procfile", "ecosystem.config.js", "ecosystem.config.cjs"];
const OTHER_BUILD_FLAGS = /\s(?:-b|--builder|--webpack|-p|--path)\b/;

interface NestConfig {
  sourceRoot?: string;
  entryFile?: string;
  projects?: object;
  compilerOptions?: { builder?: string | { type?: string }; webpack?: boolean; tsConfigPath?: string };
}

const isNestBuild = ({ program, args: [action] }: Command): boolean =>
  program === "nest" && (action === "build" || action === "start");

/** Whether every build is by `tsc`, with the usual tsconfig. Nest then loads the project's TypeScript, which ts-patch can patch. */
function usesPlainTsc(setup: Setup, config: NestConfig): boolean {
  const { builder = "tsc", webpack, tsConfigPath } = config.compilerOptions ?? {};
  const hasOtherFlags = setup.commandsOf("nest").some(({ text }) => OTHER_BUILD_FLAGS.test(text));
  const isClassic = engineOfVersion(setup.versionOf("typescript")) === "classic";
  return builder === "tsc" && !webpack && !tsConfigPath && !hasOtherFlags && isClassic && isFile("tsconfig.json");
}

function startFromCopy(setup: Setup, { sourceRoot = "src", entryFile = "main" }: NestConfig): void {
  const name = entryFile.replace(/\.compiled$/, "");
  const copy = `${name}.compiled`;
  const compile = compileCommand(`${sourceRoot}/${name}.ts`, `${sourceRoot}/${copy}.ts`);
  if (entryFile !== copy) {
    const text = setJson(setup.read(CONFIG) ?? "", CONFIG, ["entryFile"], copy);
    setup.edit(CONFIG, text, `the entry is now ${copy}`, `Set in ${CONFIG}:\n  "entryFile": "${copy}"`);
  }
  compileFor(setup, compile, isNestBuild, ({ args }) => args.includes("--watch") || args.includes("-w"));

  const builtEntry = new RegExp(`(?<=\\bdist/(?:\\w+/)*)${name}(?!\\.compiled)\\b`, "g");
  setup.rewriteCommands(({ text }) => text.replace(builtEntry, copy));
  for (const file of LAUNCHERS.filter((launcher) => setup.read(launcher)?.match(builtEntry))) {
    setup.steps.push(`In ${file}, start ${copy}.js in place of ${name}.js.`);
  }
  for (const { script, args, text } of setup.commandsOf("nest")) {
    if (args[0] === "deploy" && !text.includes(copy)) {
      setup.steps.push(`Make the ${script} script start ${copy}.js in place of ${name}.js, or remove it.`);
    }
  }
}

export function setUpNest(setup: Setup): boolean {
  const config = setup.readJson<NestConfig>(CONFIG);
  if (!config) return false;
  requireScript(setup, "nest");
  const hasSeveralApps =
    Object.keys(config.projects ?? {}).length > 0 ||
    setup.commandsOf("nest").some((command) => optionOf(command, "--entryFile", "--config", "-c"));
  // Whatever is not handled here is reported with the other commands that init does not know.
  if (hasSeveralApps || !isPlainPath(`${config.sourceRoot}/${config.entryFile}`)) return true;

  setup.handled.add("nest");
  if (!config.entryFile?.endsWith(".compiled") && usesPlainTsc(setup, config)) {
    addTransformer(setup);
    // Not in `prepare`, which also runs in a production install, where there is no ts-patch.
    setup.runBefore(setup.commandsOf().filter(isNestBuild), "ts-patch install -s");
  } else startFromCopy(setup, config);
  return true;
}
