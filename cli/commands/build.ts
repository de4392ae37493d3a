import { existsSync } from "node:fs";
import { createLayout } from "../../transformer/workspace/layout.js";
import { hasNativeApi } from "../../transformer/workspace/native-compiler.js";
import { type BuildRequest, requestedConfigs } from "../build/request.js";
import { CommandError } from "../process/errors.js";
import { installCommand } from "../process/install-command.js";

async function compile(request: BuildRequest): Promise<number> {
  // Only the compiler can tell a project from an option's value, but projects come first by custom.
  const [first = ""] = request.compilerArguments;
  const [configPath = ""] = requestedConfigs(request, request.build && existsSync(first) ? [first] : []);
  const layout = createLayout();
  const typescript = layout.findPackage("typescript", configPath);
  if (typescript && hasNativeApi(typescript))
    return (await import("../build/native.js")).buildNative(typescript, request);
  if (!typescript || !/^[56]\./.test(typescript.version ?? "")) {
    const found = typescript ? `TypeScript ${typescript.version}` : "no TypeScript";
    throw new CommandError(
      `this project has ${found}, and needs 5, 6, or 7.1 or later. Run: ${installCommand("-D typescript@latest")}`,
    );
  }
  const { buildWithTsPatch, checkClassic } = await import("../build/classic.js");
  return request.checkOnly
    ? checkClassic(typescript, request)
    : buildWithTsPatch(typescript, layout, configPath, request);
}

export async function build(request: BuildRequest): Promise<void> {
  process.exitCode = await compile(request);
}
