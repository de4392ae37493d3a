import { existsSync } from "node:fs";
import { engineOfVersion } from "../../transformer/workspace/find-compiler.js";
import { installCommand } from "../../transformer/workspace/install-command.js";
import { Locator } from "../../transformer/workspace/locator.js";
import { type BuildRequest, requestedConfigs } from "../build/request.js";
import { CommandError } from "../process/errors.js";

async function runCompiler(request: BuildRequest): Promise<number> {
  // The project decides which compiler parses the command line. With -b, people write it before the options.
  const [first = ""] = request.compilerArguments;
  const [configPath = ""] = requestedConfigs(request, request.build && existsSync(first) ? [first] : []);
  const locator = new Locator();
  const typescript = locator.findPackage("typescript", configPath);
  const engine = engineOfVersion(typescript?.version);
  if (typescript && engine === "native") return (await import("../build/native.js")).buildNative(typescript, request);
  if (!typescript || !engine) {
    const found = typescript ? `TypeScript ${typescript.version}` : "no TypeScript";
    throw new CommandError(
      `this project has ${found}, and needs 5, 6, or 7.1 or later. Run: ${installCommand("-D typescript@latest")}`,
    );
  }
  const { buildWithTsPatch, checkClassic } = await import("../build/classic.js");
  return request.checkOnly
    ? checkClassic(typescript, request)
    : buildWithTsPatch(typescript, locator, configPath, request);
}

export async function build(request: BuildRequest): Promise<void> {
  process.exitCode = await runCompiler(request);
}
