import { createRequire } from "node:module";
import { dirname } from "node:path";
import type * as Sync from "typescript7/sync";
import type { Diagnostic } from "../analysis.js";
import { createNativeEngine, type NativeModules } from "../engines/native.js";
import type { Compiler, LoadedProgram, ProgramRequest } from "./compiler.js";
import type { Manifest } from "./layout.js";

const LIBRARY_FILE = /^bundled:|\/@typescript\/[^/]+\/lib\/lib\.[^/]+$/;

/** A running TypeScript 7, which any number of projects can share. */
export interface NativeProcess {
  modules: NativeModules;
  api: Sync.API;
}

/** Whether this TypeScript has the API that the native engine needs, as 7.1 and later do. */
export function hasNativeApi({ version = "" }: Manifest): boolean {
  const [major = 0, minor = 0] = version.split(".").map(Number);
  return major > 7 || (major === 7 && minor >= 1);
}

/** Starts the given TypeScript. Its process neither keeps this one alive nor outlives it. */
export function startNativeProcess(typescript: Manifest, cwd = dirname(typescript.path)): NativeProcess {
  const load = createRequire(typescript.path);
  const modules: NativeModules = { sync: load(`${typescript.name}/sync`), ast: load(`${typescript.name}/ast`) };
  return { modules, api: new modules.sync.API({ cwd }) };
}

function toDiagnostic(error: Sync.Diagnostic, configPath: string): Diagnostic {
  const { line, character } = error.startPosition ?? { line: 0, character: 0 };
  return {
    code: error.code,
    severity: "error",
    message: error.text,
    fileName: error.fileName ?? configPath,
    start: Math.max(error.pos, 0),
    end: Math.max(error.end, 0),
    line: line + 1,
    column: character + 1,
  };
}

/** Compiles with the project's own TypeScript 7. */
export function createNativeCompiler({ modules, api }: NativeProcess): Compiler {
  /** Follows the disk. An overlay can never be taken off a snapshot, so each goes on a branch from this one. */
  let trunk: { snapshot: Sync.Snapshot; id: Sync.SyntheticProjectId; settings: string } | undefined;
  let branch: Sync.Snapshot | undefined;

  function advance(config: Sync.ParsedCommandLine, { rootFiles, options, edited }: ProgramRequest) {
    const program = {
      rootFiles,
      compilerOptions: { ...config.options, ...options },
      options: { projectReferences: config.projectReferences },
    };
    const settings = JSON.stringify(program);
    if (!trunk || !edited) {
      const snapshot = api.createSnapshot({ createPrograms: [program] });
      return { snapshot, id: snapshot.operation.createdPrograms[0].id, settings };
    }
    const snapshot = trunk.snapshot.update({
      fileNotifications: { changed: edited },
      reconfigurePrograms: settings === trunk.settings ? [] : [{ ...program, id: trunk.id }],
      ensurePrograms: true,
    });
    return { snapshot, id: trunk.id, settings };
  }

  function load(config: Sync.ParsedCommandLine, request: ProgramRequest): LoadedProgram {
    const { overlay } = request;
    const spent = [branch, trunk?.snapshot];
    trunk = advance(config, request);
    branch =
      overlay &&
      trunk.snapshot.update({
        fileSystem: { kind: "layer", files: { [overlay.fileName]: overlay.text } },
        ensurePrograms: true,
      });
    for (const snapshot of spent) snapshot?.dispose();

    const project = (branch ?? trunk.snapshot).getProject(trunk.id);
    if (!project) throw new Error(`TypeScript made no program for ${config.options.configFilePath}`);
    return {
      engine: createNativeEngine(modules, api, project),
      fileNames: project.program.getSourceFileNames().filter((fileName) => !LIBRARY_FILE.test(fileName)),
    };
  }

  return {
    parseConfig({ path, json }) {
      const config = json ? api.parseJsonConfigFileContent(json, { configFileName: path }) : api.parseConfigFile(path);
      return {
        fileNames: config.fileNames,
        errors: config.errors.map((error) => toDiagnostic(error, path)),
        load: (request) => load(config, request),
      };
    },
  };
}
