// Opens the same files on each compiler, with "toolsig" standing for the runtime's source.

import { join } from "node:path";
import { Project, ts } from "ts-morph";
import installed from "typescript";
import * as ast from "typescript7/ast";
import { createFileSystemLayer } from "typescript7/fs";
import * as sync from "typescript7/sync";
import { entryOf } from "../../runtime/json/maps.js";
import { analyse } from "../../transformer/analyse.js";
import type { FileAnalysis } from "../../transformer/analysis.js";
import { createClassicEngine } from "../../transformer/engines/classic.js";
import { createNativeEngine } from "../../transformer/engines/native.js";
import { withStrictNullChecks } from "../../transformer/hosts/ts-patch/strict-program.js";
import { ROOT } from "../support/consumer.js";

const OPTIONS = {
  strict: true,
  target: "es2022",
  module: "nodenext",
  allowJs: true,
  noEmit: true,
  skipLibCheck: true,
  types: [],
  paths: { toolsig: [join(ROOT, "runtime/index.ts")] },
};

/** ts-morph holds the standard library in memory, at this path. */
const LIBRARY = "/node_modules/typescript/lib";
const library = new Project({ useInMemoryFileSystem: true }).getModuleResolutionHost();
/** The standard library and the runtime, which take longer to parse than most tests take to run. */
const parsed = new Map<string, ts.SourceFile | undefined>();

/** `files` maps paths to their text, which need not be on disk. */
export function classicProgram(files: Record<string, string>, options = {}) {
  const { options: compilerOptions } = ts.convertCompilerOptionsFromJson({ ...OPTIONS, ...options }, ROOT);
  const host = ts.createCompilerHost(compilerOptions, true);
  const { getSourceFile, readFile, fileExists, directoryExists } = host;
  const paths = Object.keys(files);
  Object.assign(host, {
    getDefaultLibLocation: () => LIBRARY,
    getDefaultLibFileName: () => `${LIBRARY}/${ts.getDefaultLibFileName(compilerOptions)}`,
    readFile: (path) => files[path] ?? (path.startsWith(LIBRARY) ? library.readFile(path) : readFile(path)),
    fileExists: (path) => path in files || fileExists(path),
    directoryExists: (folder) => directoryExists(folder) || paths.some((path) => path.startsWith(`${folder}/`)),
    getSourceFile: (path, how) =>
      path in files
        ? getSourceFile(path, how)
        : entryOf(parsed, JSON.stringify([path, options]), () => getSourceFile(path, how)),
  });
  return ts.createProgram(paths, compilerOptions, host);
}

export function analyseOnClassic(files: Record<string, string>, options = {}): FileAnalysis[] {
  return analyse(createClassicEngine(ts as never, classicProgram(files, options) as never), Object.keys(files));
}

/** As under ts-patch: the installed compiler, on files that are on disk. */
export function analyseOnInstalled(files: Record<string, string>, options = {}): FileAnalysis[] {
  const { options: compilerOptions } = installed.convertCompilerOptionsFromJson({ ...OPTIONS, ...options }, ROOT);
  const program = withStrictNullChecks(installed, installed.createProgram(Object.keys(files), compilerOptions));
  return analyse(createClassicEngine(installed, program), Object.keys(files));
}

export function analyseOnNative(files: Record<string, string>, options = {}): FileAnalysis[] {
  using api = new sync.API({ cwd: ROOT });
  const config = join(ROOT, "test/transformer/tsconfig.virtual.json");
  const tsconfig = JSON.stringify({ compilerOptions: { ...OPTIONS, ...options }, files: Object.keys(files) });
  const fileSystem = createFileSystemLayer([[config, tsconfig], ...Object.entries(files)]);
  const project = api.createSnapshot({ openProjects: [config], fileSystem }).getConfiguredProject(config);
  return analyse(createNativeEngine({ sync, ast }, api, project as sync.Project), Object.keys(files));
}
