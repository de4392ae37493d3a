import { createRequire } from "node:module";
import { dirname, join } from "node:path";
import type * as TS from "typescript";
import { formatHostOf, toolsOfProgram } from "../../transformer/hosts/ts-patch/program-tools.js";
import { installTsPatch } from "../../transformer/workspace/install-command.js";
import { hasTransformer, type Locator, type Manifest } from "../../transformer/workspace/locator.js";
import { CommandError } from "../process/errors.js";
import { runAttached } from "../process/run-attached.js";
import { countErrors, isPretty } from "./diagnostics.js";
import { type BuildRequest, inBuildOrder, requestedConfigs, STATUS } from "./request.js";

/** Runs `tspc`, once it is sure to compile the tools. */
export async function buildWithTsPatch(
  typescript: Manifest,
  locator: Locator,
  configPath: string,
  request: BuildRequest,
): Promise<number> {
  const { project, build, watch, force, verbose, compilerArguments } = request;
  const tsPatch = locator.findPackage("ts-patch", configPath);
  const configs = inBuildOrder([configPath], (path) => (build && locator.configAt(path)?.references) || []);
  const hasPlugin = configs.map(locator.configAt).some(hasTransformer);
  if (!tsPatch?.bin?.tspc || !hasPlugin) {
    const { version = "" } = typescript;
    const fix = hasPlugin ? installTsPatch(version) : "npx toolsig init";
    throw new CommandError(
      `TypeScript ${version} builds tools through ts-patch, which is not set up here. Run: ${fix}`,
    );
  }
  const flags = Object.entries({ build, watch, force, verbose }).flatMap(([name, isSet]) => (isSet ? `--${name}` : []));
  const projects = project ? [...(build ? [] : ["-p"]), project] : [];
  const tspc = join(dirname(tsPatch.path), tsPatch.bin.tspc);
  return runAttached([process.execPath, tspc, ...flags, ...projects, ...compilerArguments]);
}

/** Checks with the project's own compiler, which needs no patch for that. */
export function checkClassic(typescript: Manifest, request: BuildRequest): number {
  if (request.watch) throw new CommandError("on TypeScript 5 and 6, watch with: tspc --noEmit --watch");
  const ts: typeof TS = createRequire(typescript.path)(dirname(typescript.path));
  const commandLine = ts.parseCommandLine(request.compilerArguments);
  function parse(path: string): TS.ParsedCommandLine {
    const file = ts.readJsonConfigFile(path, ts.sys.readFile);
    return ts.parseJsonSourceFileConfigFileContent(file, ts.sys, dirname(path), commandLine.options, path);
  }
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
    const { diagnostics, advice } = toolsOfProgram(ts, program);
    return [...ts.getPreEmitDiagnostics(program), ...diagnostics("error"), ...diagnostics("warning"), ...advice()];
  }

  const { errors, fileNames, options } = commandLine;
  const found =
    errors.length > 0 ? errors : inBuildOrder(requestedConfigs(request, fileNames), referencesOf).flatMap(check);
  const format = isPretty(options.pretty) ? ts.formatDiagnosticsWithColorAndContext : ts.formatDiagnostics;
  process.stdout.write(format(ts.sortAndDeduplicateDiagnostics(found), formatHostOf(ts)));
  if (errors.length > 0) return STATUS.outputsSkipped;
  return countErrors(found) > 0 ? STATUS.outputsGenerated : STATUS.ok;
}
