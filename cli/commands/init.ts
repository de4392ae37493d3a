import { resolve } from "node:path";
import { getNodeValue } from "jsonc-parser";
import {
  describeMissingCompiler,
  findCompiler,
  isUsableTypeScript,
} from "../../transformer/workspace/find-compiler.js";
import { installCommand } from "../../transformer/workspace/install-command.js";
import { createLayout } from "../../transformer/workspace/layout.js";
import { setUpBundlers, usesBun } from "../init/bundlers.js";
import { type Manifest, setUpCompiler } from "../init/compiler.js";
import { parseJson } from "../init/edits.js";
import { Setup } from "../init/setup.js";
import { CommandError, EXIT } from "../process/errors.js";

const MANIFEST = "package.json";

export async function init(): Promise<void> {
  const setup = new Setup();
  const root = parseJson(setup.read(MANIFEST) ?? "", MANIFEST);
  if (root?.type !== "object")
    throw new CommandError("there is no package.json here. Make one with: npm init", EXIT.usage);
  const manifest: Manifest = getNodeValue(root);
  const declared = { ...manifest.dependencies, ...manifest.devDependencies };
  const layout = createLayout();
  const installed = (name: string): string | undefined => layout.findPackage(name, resolve(MANIFEST))?.version;
  const versionOf = (name: string): string | undefined => installed(name) ?? declared[name];

  if (!declared.toolsig && !installed("toolsig")) setup.steps.push(`Install toolsig:\n  ${installCommand("toolsig")}`);
  const scripts = Object.values(manifest.scripts ?? {});
  // Editing a bundler's configuration takes a compiler that is installed now, and not merely declared.
  const canParse = findCompiler(layout, resolve(MANIFEST)) !== undefined;
  const isBundled = await setUpBundlers(setup, scripts, versionOf, canParse);
  if (!isBundled) setUpCompiler(setup, manifest, versionOf("typescript"));
  if (!isUsableTypeScript(versionOf("typescript"), usesBun(scripts)) && !versionOf("ts-morph")) {
    setup.steps.push(describeMissingCompiler());
  }
  setup.save();

  const changes = setup.changes.length > 0 ? setup.changes.join("\n") : "No file needed a change that init could make.";
  process.stderr.write(`${[changes, ...setup.steps].join("\n\n")}\n`);
}
