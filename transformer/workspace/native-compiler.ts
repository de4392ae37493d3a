import { dirname } from "node:path";
import type * as Sync from "typescript7/sync";
import type { Diagnostic } from "../analysis.js";
import { createNativeEngine } from "../engines/native.js";
import type { LoadedProgram } from "../staleness/analyses.js";
import type { Compiler, ConfigSource, ParsedConfig, ParsedFile, ProgramRequest } from "./compiler.js";
import { compilerError } from "./errors.js";
import { LIBRARY_FILE, type NativeProcess } from "./native-process.js";

function fromNativeError(error: Sync.Diagnostic, fileName: string): Diagnostic {
  const place = { fileName: error.fileName ?? fileName, start: Math.max(error.pos, 0), end: Math.max(error.end, 0) };
  return compilerError({ code: error.code, message: error.text, ...place }, error.startPosition);
}

function openProject({ modules, api }: NativeProcess, { path, json }: ConfigSource): () => ParsedConfig {
  /** The snapshot of the files on disk. An overlay cannot be removed from a snapshot, so each goes on a `branch` of it. */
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

  return () => {
    const config = json ? api.parseJsonConfigFileContent(json, { configFileName: path }) : api.parseConfigFile(path);
    return {
      fileNames: config.fileNames,
      settings: JSON.stringify([config.options, config.projectReferences]),
      errors: config.errors.map((error) => fromNativeError(error, path)),
      load: (request) => load(config, request),
    };
  };
}

/** Compiles with the project's own TypeScript 7. */
export function createNativeCompiler(native: NativeProcess): Compiler {
  const { modules, api } = native;
  return {
    openProject: (source) => openProject(native, source),
    transpile(fileName, text, json) {
      const config = { compilerOptions: json, files: [] };
      const { options } = api.parseJsonConfigFileContent(config, { configDirectory: dirname(fileName) });
      const output = api.transpileModule(text, { fileName, compilerOptions: options, reportDiagnostics: true });
      const errors = output.diagnostics?.filter((error) => error.fileName) ?? [];
      return { ...output, errors: errors.map((error) => fromNativeError(error, fileName)) };
    },
    withSyntax(fileName, text, use) {
      const lease = api.createSourceFile(fileName, text);
      try {
        return use({ file: lease.sourceFile, SyntaxKind: modules.ast.SyntaxKind } as unknown as ParsedFile);
      } finally {
        lease.dispose();
      }
    },
  };
}
