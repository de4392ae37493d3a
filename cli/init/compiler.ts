import { relative } from "node:path";
import { parseTsconfig, type TsConfigJson } from "get-tsconfig";
import { engineOfVersion } from "../../transformer/workspace/find-compiler.js";
import { installCommand, installTsPatch } from "../../transformer/workspace/install-command.js";
import { hasTransformer } from "../../transformer/workspace/locator.js";
import { EXIT, explained } from "../process/errors.js";
import { setJson } from "./edits.js";
import { type Setup, tsconfigAt } from "./setup.js";

const TSCONFIG = "tsconfig.json";
const TRANSFORMER = { transform: "toolsig/transformer", transformProgram: true };
const EDITOR_PLUGIN = { name: "toolsig/editor" };
const RUN_DIRECTLY = "Run a TypeScript file with:\n  node --import toolsig/register FILE.ts";
const MAKE_CONFIG = `To build instead, make a ${TSCONFIG} and run init again:\n  npx tsc --init`;

const resolvedOptions = (): TsConfigJson.CompilerOptions =>
  explained(() => parseTsconfig(TSCONFIG).compilerOptions ?? {}, TSCONFIG, EXIT.usage);

/** Gives `undefined` where a list of our own would hide the one that `extends` brings. */
function withPlugin(setup: Setup, file: string, plugin: object): string | undefined {
  const hasOwnList = setup.readJson<TsConfigJson>(file)?.compilerOptions?.plugins;
  const isInherited = !hasOwnList && tsconfigAt(file)?.compilerOptions.plugins?.length;
  return isInherited ? undefined : setJson(setup.read(file) ?? "", file, ["compilerOptions", "plugins", 0], plugin);
}

export function addTransformer(setup: Setup): void {
  const entry = resolvedOptions().plugins?.find(
    (each) => "transform" in each && each.transform === TRANSFORMER.transform,
  );
  if (!entry) {
    const step = `Add to compilerOptions.plugins, in ${TSCONFIG} or the file that it extends:\n  ${JSON.stringify(TRANSFORMER)}`;
    setup.edit(TSCONFIG, withPlugin(setup, TSCONFIG, TRANSFORMER), "added the transformer", step);
  } else if (!("transformProgram" in entry)) {
    setup.steps.push(`Add to the toolsig plugin in ${TSCONFIG}:\n  "transformProgram": true`);
  }
  const install = installTsPatch(setup.versionOf("typescript"));
  if (!setup.versionOf("ts-patch")) setup.steps.push(`Install ts-patch, which runs the transformer:\n  ${install}`);
}

/** Adds the editor plugin to tsconfig.json, or to the configs beside it that it refers to, as in Vite's template. */
export function addEditorPlugin(setup: Setup): void {
  const root = tsconfigAt();
  if (!root || engineOfVersion(setup.versionOf("typescript")) !== "classic") return;
  const paths = root.references.length > 0 ? root.references : [root.path];
  for (const file of paths.map((path) => relative(".", path)).filter((path) => /^tsconfig[\w.-]*$/.test(path))) {
    if (setup.read(file)?.includes(EDITOR_PLUGIN.name) !== false) continue;
    setup.edit(file, withPlugin(setup, file, EDITOR_PLUGIN), "added the editor plugin");
  }
}

function buildWith(setup: Setup, compiler: string): void {
  setup.rewriteCommands(({ program, text }) =>
    program === "tsc" && !/--(noEmit|init|clean)\b/.test(text) ? text.replace(/^tsc/, compiler) : undefined,
  );
  if (!setup.scripts.build && !setup.commandsOf().some(({ text }) => text.startsWith(compiler))) {
    setup.setScript("build", compiler);
  }
}

/** Sets up a project whose JavaScript comes from the compiler, or that has no build at all. */
export function setUpCompiler(setup: Setup): void {
  const version = setup.versionOf("typescript") ?? "";
  const hasVersion = /\d/.test(version);
  const hasConfig = setup.read(TSCONFIG) !== undefined;
  // Reports a mistake in the file's syntax, which get-tsconfig would pass over.
  setup.readJson(TSCONFIG);
  if (!hasConfig || !hasVersion || resolvedOptions().noEmit) {
    if (Object.values(setup.scripts).some((script) => script.includes("toolsig"))) return;
    setup.steps.push(RUN_DIRECTLY);
    if (!hasConfig && hasVersion) setup.steps.push(MAKE_CONFIG);
    return;
  }
  const engine = engineOfVersion(version);
  const upgrade = installCommand("-D typescript@latest");
  if (!engine) setup.steps.push(`TypeScript ${version} cannot run toolsig. Upgrade it:\n  ${upgrade}`);
  if (engine === "classic") addTransformer(setup);
  if (engine === "classic" && tsconfigAt()?.references.some((path) => !hasTransformer(tsconfigAt(path)))) {
    setup.steps.push(`Add to compilerOptions.plugins in each referenced project:\n  ${JSON.stringify(TRANSFORMER)}`);
  }
  buildWith(setup, engine === "classic" ? "tspc" : "toolsig build");
}
