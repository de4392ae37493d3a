import { parseTsconfig } from "get-tsconfig";
import { findNodeAtLocation } from "jsonc-parser";
import { engineOfVersion } from "../../transformer/workspace/find-compiler.js";
import { installCommand, installTsPatch } from "../../transformer/workspace/install-command.js";
import { EXIT, explained } from "../process/errors.js";
import { parseJson, setJson } from "./edits.js";
import type { Setup } from "./setup.js";

export interface Manifest {
  scripts?: Record<string, string>;
  dependencies?: Record<string, string>;
  devDependencies?: Record<string, string>;
}

const TSCONFIG = "tsconfig.json";
const PLUGIN = { transform: "toolsig/transformer", transformProgram: true };
const RUN_DIRECTLY = "Run a TypeScript file with:\n  node --import toolsig/register FILE.ts";
/** `tsc` as the command of a script, or of one part of it, with its arguments. */
const TSC = /(?<=(?:^|&&|\|\||;)\s*(?:npx )?)tsc(?=\s|$)([^&|;]*)/g;

function compilerOptions(): { noEmit?: boolean; plugins?: object[] } {
  return explained(() => parseTsconfig(TSCONFIG).compilerOptions ?? {}, TSCONFIG, EXIT.usage);
}

function addTransformer(setup: Setup, text: string, plugins: object[]): void {
  const entry = plugins.find((plugin) => "transform" in plugin && plugin.transform === PLUGIN.transform);
  if (entry) {
    if (!("transformProgram" in entry))
      setup.steps.push(`Add to the toolsig plugin in ${TSCONFIG}:\n  "transformProgram": true`);
    return;
  }
  const root = parseJson(text, TSCONFIG);
  // A list of our own would hide the one that `extends` brings.
  const isInherited = plugins.length > 0 && !(root && findNodeAtLocation(root, ["compilerOptions", "plugins"]));
  setup.edit(
    TSCONFIG,
    isInherited ? undefined : setJson(text, TSCONFIG, ["compilerOptions", "plugins", 0], PLUGIN),
    "added the transformer",
    `Add to compilerOptions.plugins, in ${TSCONFIG} or the file that it extends:\n  ${JSON.stringify(PLUGIN)}`,
  );
}

function buildWith(setup: Setup, scripts: Record<string, string>, command: string): void {
  const setScript = (name: string, script: string): void =>
    setup.edit(
      "package.json",
      setJson(setup.read("package.json") ?? "", "package.json", ["scripts", name], script),
      `the ${name} script now runs ${command}`,
      `Build with:\n  ${command}`,
    );
  let isUsed = false;
  for (const [name, script] of Object.entries(scripts)) {
    const updated = script.replace(TSC, (whole, flags: string) =>
      /--(noEmit|init|clean)\b/.test(flags) ? whole : command + flags,
    );
    if (updated !== script) setScript(name, updated);
    isUsed ||= updated.includes(command);
  }
  if (isUsed) return;
  if (scripts.build) setup.steps.push(`Build with this in place of tsc:\n  ${command}`);
  else setScript("build", command);
}

/** Sets up a project whose JavaScript comes from the compiler, or that has no build at all. */
export function setUpCompiler(setup: Setup, manifest: Manifest, version: string | undefined): void {
  const text = setup.read(TSCONFIG);
  const root = text === undefined ? undefined : parseJson(text, TSCONFIG);
  const [, major, minor = "0"] = /(\d+)(?:\.(\d+))?/.exec(version ?? "") ?? [];
  const options = text === undefined ? undefined : compilerOptions();
  if (text === undefined || !major || options?.noEmit) {
    setup.steps.push(RUN_DIRECTLY);
    if (text === undefined && major)
      setup.steps.push(`To build instead, make a ${TSCONFIG} and run init again:\n  npx tsc --init`);
    return;
  }
  if (!engineOfVersion(version)) {
    setup.steps.push(
      `TypeScript ${major}.${minor} cannot run toolsig. Upgrade it:\n  ${installCommand("-D typescript@latest")}`,
    );
  }
  if (major !== "5" && major !== "6") {
    buildWith(setup, manifest.scripts ?? {}, "toolsig build");
    return;
  }

  addTransformer(setup, text, options?.plugins ?? []);
  if (root && findNodeAtLocation(root, ["references", 0])) {
    setup.steps.push(
      `Add to compilerOptions.plugins in each referenced project that has tools:\n  ${JSON.stringify(PLUGIN)}`,
    );
  }
  buildWith(setup, manifest.scripts ?? {}, "tspc");
  if (!manifest.devDependencies?.["ts-patch"] && !manifest.dependencies?.["ts-patch"]) {
    setup.steps.push(`Install ts-patch, which provides tspc:\n  ${installTsPatch(major)}`);
  }
}
