import type * as Sync from "typescript7/sync";
import type { Engine } from "../../transformer/engines/engine.js";
import { createNativeEngine } from "../../transformer/engines/native.js";
import type { NativeProcess } from "../../transformer/workspace/native-process.js";

/** One project at one moment. */
export interface ProjectState {
  snapshot: Sync.Snapshot;
  /** With the user's options, for checking and emitting. */
  program: Sync.Program;
  /** Over the same program, unless that has `strictNullChecks` off. */
  engine: Engine;
  /** The next state, which ends the life of this one. */
  advance(change: Pick<Sync.CreateSnapshotParams, "fileNotifications" | "fileSystem">): ProjectState;
}

export function openProject(
  native: NativeProcess,
  configPath: string,
  config: Sync.ParsedCommandLine,
  overrides: Sync.CompilerOptions,
): ProjectState {
  const options = { ...config.options, ...overrides };
  const withOptions = (compilerOptions: Sync.CompilerOptions) => ({
    rootFiles: config.fileNames,
    compilerOptions,
    options: { projectReferences: config.projectReferences, configFileParsingDiagnostics: config.errors },
  });
  // Opening a project by its config file gives errors in options a line number, but allows no overrides.
  const isOverridden = Object.keys(overrides).length > 0;
  const isStrict = options.strictNullChecks ?? options.strict ?? true;
  const first = native.api.createSnapshot({
    openProjects: isOverridden ? [] : [configPath],
    createPrograms: [
      ...(isOverridden ? [withOptions(options)] : []),
      ...(isStrict ? [] : [withOptions({ ...options, strictNullChecks: true })]),
    ],
  });
  const created = first.operation.createdPrograms ?? [];
  const ids = [first.getConfiguredProject(configPath), ...created].flatMap((project) => project?.id ?? []);

  function stateOf(snapshot: Sync.Snapshot): ProjectState {
    const [own, strict = own] = ids.map((id) => snapshot.getProject(id));
    if (!own || !strict) throw new Error(`TypeScript made no program for ${configPath}`);
    return {
      snapshot,
      program: own.program,
      engine: createNativeEngine(native.modules, native.api, strict),
      advance(change) {
        const next = snapshot.update({ ...change, ensurePrograms: true });
        snapshot.dispose();
        return stateOf(next);
      },
    };
  }
  return stateOf(first);
}
