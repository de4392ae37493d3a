import { resolve } from "node:path";
import { getNodeValue } from "jsonc-parser";
import { createLayout } from "../../transformer/workspace/layout.js";
import { setUpBundlers } from "../init/bundlers.js";
import { type Manifest, setUpCompiler } from "../init/compiler.js";
import { parseJson } from "../init/edits.js";
import { Setup } from "../init/setup.js";
import { CommandError, EXIT } from "../process/errors.js";
import { installCommand } from "../process/install-command.js";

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
  const isBundled = await setUpBundlers(setup, Object.values(manifest.scripts ?? {}), versionOf);
  if (!isBundled) setUpCompiler(setup, manifest, versionOf("typescript"));
  setup.save();

  const changes = setup.changes.length > 0 ? setup.changes.join("\n") : "No file needed a change that init could make.";
  process.stderr.write(`${[changes, ...setup.steps].join("\n\n")}\n`);
}
