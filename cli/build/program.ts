import type * as Sync from "typescript7/sync";
import { createNativeEngine } from "../../transformer/engines/native.js";
import { isInstalled } from "../../transformer/installed.js";
import type { LoadedProgram } from "../../transformer/staleness/analyses.js";
import { DECLARATION_FILE } from "../../transformer/workspace/disk.js";
import { mendedText, type NativeProcess } from "../../transformer/workspace/native-process.js";

export interface ProjectSettings {
  configPath: string;
  config: Sync.ParsedCommandLine;
  /** From the command line. */
  overrides: Sync.CompilerOptions;
  /** The files of the projects that it references, which are theirs to compile. */
  referencedFiles: ReadonlySet<string>;
  checkOnly?: boolean;
}

/** One project at one moment. Its engine reads `program`, or a twin of it if `strictNullChecks` is off. */
export interface ProjectState extends LoadedProgram {
  snapshot: Sync.Snapshot;
  /** With the user's options, for checking and emitting. */
  program: Sync.Program;
  /** The files that this project emits. */
  ownFiles: string[];
  /** Gives the next state. This one must not be used afterwards. */
  advance(change: Pick<Sync.CreateSnapshotParams, "fileNotifications" | "fileSystem">): ProjectState;
}

export function loadProject({ modules, api, isTracked }: NativeProcess, settings: ProjectSettings): ProjectState {
  const { configPath, config, overrides, referencedFiles } = settings;
  const options = { ...config.options, ...overrides };
  const withOptions = (compilerOptions: Sync.CompilerOptions) => ({
    rootFiles: config.fileNames,
    compilerOptions,
    options: { projectReferences: config.projectReferences, configFileParsingDiagnostics: config.errors },
  });
  // Opening a project by its config file gives errors in options a line number, but allows no overrides.
  const isOverridden = Object.keys(overrides).length > 0;
  const isStrict = options.strictNullChecks ?? options.strict ?? true;
  const first = api.createSnapshot({
    openProjects: isOverridden ? [] : [configPath],
    createPrograms: [
      ...(isOverridden ? [withOptions(options)] : []),
      ...(isStrict ? [] : [withOptions({ ...options, strictNullChecks: true })]),
    ],
  });
  const created = first.operation.createdPrograms ?? [];
  const ids = [first.getConfiguredProject(configPath), ...created].flatMap((project) => project?.id ?? []);
  /** Most edits leave the list of files as it was, and need not ask about each again. */
  let last: { files: string; metadata: (Sync.SourceFileMetadata | undefined)[] } | undefined;

  function stateOf(snapshot: Sync.Snapshot): ProjectState {
    const [own, strict = own] = ids.map((id) => snapshot.getProject(id));
    if (!own || !strict) throw new Error(`TypeScript made no program for ${configPath}`);
    const { program } = own;
    const all = program.getSourceFileNames();
    const files = all.join("\n");
    if (last?.files !== files) {
      last = { files, metadata: api.batch(...all.map((fileName) => program.getSourceFileMetadata.gen(fileName))) };
    }
    const { metadata } = last;
    const local = all.filter(
      (_, index) => !metadata[index]?.isDefaultLibrary && !metadata[index]?.isFromExternalLibrary,
    );
    return {
      snapshot,
      program,
      engine: createNativeEngine(modules, api, strict),
      fileNames: all.filter((_, index) => !metadata[index]?.isDefaultLibrary),
      ownFiles: local.filter((fileName) => !DECLARATION_FILE.test(fileName) && !referencedFiles.has(fileName)),
      advance(change) {
        const next = snapshot.update({ ...change, ensurePrograms: true });
        snapshot.dispose();
        return stateOf(next);
      },
    };
  }

  const state = stateOf(first);
  // A compiler that reads the disk by itself has not been given the text of files with malformed bytes.
  const unseen = isTracked ? [] : state.fileNames.filter((path) => !isInstalled(path));
  const mended = unseen.map((path) => [path, mendedText(path)]).filter(([, text]) => text !== undefined);
  return mended.length > 0
    ? state.advance({ fileSystem: { kind: "layer", files: Object.fromEntries(mended) } })
    : state;
}
