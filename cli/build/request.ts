import { join, resolve } from "node:path";
import { statusOf } from "../../transformer/staleness/facts.js";
import { foldersAbove, fullPath, isFile } from "../../transformer/workspace/disk.js";
import { CommandError } from "../process/errors.js";

/** What `build` or `check` was asked to do. */
export interface BuildRequest {
  /** `-p` */
  project?: string;
  /** `-b`: the referenced projects are compiled too, and arguments that are no options name projects. */
  build?: boolean;
  watch?: boolean;
  /** Options of `-b` that only `tspc` has a use for. */
  force?: boolean;
  verbose?: boolean;
  /** Nothing is written, whatever the options say. */
  checkOnly?: boolean;
  /** The rest of the command line, for the compiler to parse. */
  compilerArguments: string[];
}

/** The compiler's exit codes. */
export const STATUS = { ok: 0, outputsSkipped: 1, outputsGenerated: 2, referenceCycle: 4 } as const;

/** The config file at a path or in a folder, which must exist. */
export function configFileAt(path: string): string {
  const file = statusOf(path).stats?.isDirectory() ? join(path, "tsconfig.json") : path;
  if (!isFile(file)) throw new CommandError(`${file} does not exist.`);
  return fullPath(file);
}

/** The config files that the command line names, or else the nearest one. */
export function requestedConfigs({ project, build }: BuildRequest, positionals: string[]): string[] {
  if (!build && positionals.length > 0) {
    throw new CommandError(`${positionals[0]}: name a project with -p, not single files.`);
  }
  const named = project === undefined ? positionals : [project, ...positionals];
  if (named.length > 0) return named.map(configFileAt);
  const folder = foldersAbove(resolve("tsconfig.json")).find((above) => isFile(join(above, "tsconfig.json")));
  if (!folder)
    throw new CommandError(
      "there is no tsconfig.json here or above. Name a project with -p, or make one with: npx tsc --init",
    );
  return [configFileAt(folder)];
}

/** The projects to compile, each after those that it references. */
export function inBuildOrder(roots: string[], referencesOf: (config: string) => string[]): string[] {
  const ordered = new Set<string>();
  function visit(config: string, path: string[]): void {
    if (ordered.has(config)) return;
    const chain = [...path, config];
    if (path.includes(config)) {
      throw new CommandError(`project references form a cycle:\n  ${chain.join("\n  ")}`, STATUS.referenceCycle);
    }
    for (const reference of referencesOf(config)) visit(configFileAt(reference), chain);
    ordered.add(config);
  }
  for (const root of roots) visit(root, []);
  return [...ordered];
}
