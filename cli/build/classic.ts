// Projects on TypeScript 5 or 6, whose build belongs to ts-patch.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { createRequire } from "node:module";
import { dirname, join } from "node:path";
import type * as TS from "typescript";
import { toolsOfProgram } from "../../transformer/hosts/ts-patch/program-tools.js";
import { installTsPatch } from "../../transformer/workspace/install-command.js";
import type { Layout, Manifest } from "../../transformer/workspace/layout.js";
import { CommandError } from "../process/errors.js";
import { countErrors, isPretty } from "./diagnostics.js";
import { type BuildRequest, inBuildOrder, requestedConfigs, STATUS } from "./request.js";

/** Runs `tspc`, once it is sure to compile the tools. */
export async function buildWithTsPatch(
  typescript: Manifest,
  layout: Layout,
  configPath: string,
  request: BuildRequest,
): Promise<number> {
  const { project, build, watch, force, verbose, compilerArguments } = request;
  const tsPatch = layout.findPackage("ts-patch", configPath) as (Manifest & { bin: { tspc: string } }) | undefined;
  const configs = inBuildOrder([configPath], (path) => (build && layout.configAt(path)?.references) || []);
  const hasPlugin = configs.some((path) =>
    JSON.stringify(layout.configAt(path)?.compilerOptions.plugins)?.includes("toolsig/transformer"),
  );
  if (!tsPatch || !hasPlugin) {
    const { version = "" } = typescript;
    const fix = hasPlugin ? installTsPatch(version) : "npx toolsig init";
    throw new CommandError(
      `TypeScript ${version} builds tools through ts-patch, which is not set up here. Run: ${fix}`,
    );
  }
  const args = [
    ...(build ? ["-b"] : []),
    ...(project ? [...(build ? [] : ["-p"]), project] : []),
    ...(watch ? ["--watch"] : []),
    ...(force ? ["--force"] : []),
    ...(verbose ? ["--verbose"] : []),
  ];
  const tspc = join(dirname(tsPatch.path), tsPatch.bin.tspc);
  const child = spawn(process.execPath, [tspc, ...args, ...compilerArguments], { stdio: "inherit" });
  for (const signal of ["SIGINT", "SIGTERM"] as const) process.on(signal, () => child.kill(signal));
  const [status] = await once(child, "exit");
  return status ?? STATUS.outputsSkipped;
}

/** Checks with the project's own compiler, which needs no patch for that. */
export function checkClassic(typescript: Manifest, request: BuildRequest): number {
  if (request.watch) throw new CommandError("on TypeScript 5 and 6, watch with: tspc --noEmit --watch");
  const ts: typeof TS = createRequire(typescript.path)(dirname(typescript.path));
  const commandLine = ts.parseCommandLine(request.compilerArguments);
  const parse = (path: string): TS.ParsedCommandLine =>
    ts.parseJsonSourceFileConfigFileContent(
      ts.readJsonConfigFile(path, ts.sys.readFile),
      ts.sys,
      dirname(path),
      commandLine.options,
      path,
    );
  const referencesOf = (path: string): string[] =>
    parse(path).projectReferences?.map((reference) => reference.path) ?? [];

  function check(path: string): TS.Diagnostic[] {
    const config = parse(path);
    const options = { ...config.options, noEmit: true, emitDeclarationOnly: undefined };
    const program = ts.createProgram({
      rootNames: config.fileNames,
      options,
      projectReferences: config.projectReferences,
      configFileParsingDiagnostics: ts.getConfigFileParsingDiagnostics(config),
      // A referenced project is read from its sources, since nothing builds it first.
      host: Object.assign(ts.createCompilerHost(options), { useSourceOfProjectReferenceRedirect: () => true }),
    });
    const { diagnostics } = toolsOfProgram(ts, program);
    return [...ts.getPreEmitDiagnostics(program), ...diagnostics("error"), ...diagnostics("warning")];
  }

  const { errors, fileNames, options } = commandLine;
  const found =
    errors.length > 0 ? errors : inBuildOrder(requestedConfigs(request, fileNames), referencesOf).flatMap(check);
  const format = isPretty(options.pretty) ? ts.formatDiagnosticsWithColorAndContext : ts.formatDiagnostics;
  const host = {
    getCurrentDirectory: process.cwd,
    getCanonicalFileName: (name: string) => name,
    getNewLine: () => ts.sys.newLine,
  };
  process.stdout.write(format(ts.sortAndDeduplicateDiagnostics(found), host));
  if (errors.length > 0) return STATUS.outputsSkipped;
  return countErrors(found) > 0 ? STATUS.outputsGenerated : STATUS.ok;
}
