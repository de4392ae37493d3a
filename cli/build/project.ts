import { existsSync } from "node:fs";
import type * as Sync from "typescript7/sync";
import { analyse } from "../../transformer/analyse.js";
import type { FileAnalysis } from "../../transformer/analysis.js";
import { ImportGraph } from "../../transformer/import-graph.js";
import type { NativeProcess } from "../../transformer/workspace/native-compiler.js";
import { createSurveyor } from "../../transformer/workspace/survey.js";
import { writeTextFile } from "../process/text.js";
import { asNativeDiagnostic, countErrors } from "./diagnostics.js";
import { type Emitted, emitDeclarations, emitJavaScript } from "./emit.js";
import { openProject, type ProjectState } from "./program.js";
import { STATUS } from "./request.js";
import { listSources, type Sources } from "./sources.js";
import { TypeCheck } from "./type-check.js";

export interface Outcome {
  diagnostics: Sync.Diagnostic[];
  status: number;
}

export interface ProjectSettings {
  configPath: string;
  config: Sync.ParsedCommandLine;
  /** From the command line. */
  overrides: Sync.CompilerOptions;
  /** The files of the projects that it references, which are theirs to compile. */
  referencedFiles: ReadonlySet<string>;
  checkOnly: boolean;
}

/** With inlining, V8 spends as long on optimising the reader as on running it, and takes the compiler's cores to do so. */
function optimiseLightly(): void {
  process.getBuiltinModule("node:v8").setFlagsFromString("--no-turbo-inlining");
}

/** Checks and emits one TypeScript 7 project, and after an edit redoes only what the edit reaches. */
export class ProjectBuilder {
  readonly #analyses = new Map<string, FileAnalysis>();
  readonly #typeCheck = new TypeCheck();
  readonly #written = new Map<string, string>();
  #state: ProjectState;
  #sources: Sources;
  #unanalysed: Set<string>;
  #unemitted: Set<string>;
  #graph: ImportGraph | undefined;

  constructor(
    private readonly native: NativeProcess,
    readonly settings: ProjectSettings,
  ) {
    this.#state = openProject(native, settings.configPath, settings.config, settings.overrides);
    this.#sources = listSources(native.api, this.#state.program, settings.referencedFiles);
    this.#unanalysed = new Set(this.#sources.own);
    this.#unemitted = new Set(this.#sources.own);
  }

  get inputs(): readonly string[] {
    return this.#sources.all;
  }

  wrote(path: string): boolean {
    return this.#written.has(path);
  }

  /** Learns which file imports which. Without that, any edit redoes everything. */
  prepareForEdits(): void {
    if (this.#graph) return;
    this.#graph = new ImportGraph();
    this.#graph.update(this.#state.engine, this.#sources.local);
  }

  noteEdits(changed: string[]): void {
    const before = this.#sources;
    this.#state = this.#state.advance(changed);
    const fileNames = this.#state.program.getSourceFileNames();
    if (fileNames.join("\n") !== before.fileNames.join("\n")) {
      this.#sources = listSources(this.native.api, this.#state.program, this.settings.referencedFiles);
      this.#graph = undefined;
    }
    const affected = this.#graph?.update(this.#state.engine, changed);
    this.#typeCheck.forget(affected);
    for (const fileName of affected ?? this.#sources.own) {
      this.#unanalysed.add(fileName);
      this.#unemitted.add(fileName);
    }
  }

  build(): Outcome {
    const { program } = this.#state;
    const { noEmit, noEmitOnError, declaration, composite } = program.getCompilerOptions();
    const hasDeclarations = Boolean(declaration || composite);
    const emits = !noEmit && !this.settings.checkOnly;
    const diagnostics = [
      ...this.#typeCheck.run(program, hasDeclarations && (!emits || Boolean(noEmitOnError))),
      ...this.#analyse(),
    ];
    let isSkipped = emits && Boolean(noEmitOnError) && countErrors(diagnostics) > 0;
    for (const emitted of emits && !isSkipped ? this.#emit(hasDeclarations) : []) {
      diagnostics.push(...emitted.diagnostics);
      isSkipped ||= emitted.isSkipped;
    }
    const failure = isSkipped ? STATUS.outputsSkipped : STATUS.outputsGenerated;
    return { diagnostics, status: countErrors(diagnostics) > 0 ? failure : STATUS.ok };
  }

  #analyse(): Sync.Diagnostic[] {
    const { engine, program } = this.#state;
    const survey = createSurveyor()();
    const candidates = this.#sources.own.filter(
      (fileName) => this.#unanalysed.has(fileName) && survey.mayHoldCalls(fileName, survey.outlineAt(fileName)),
    );
    for (const fileName of this.#unanalysed) this.#analyses.delete(fileName);
    if (candidates.length > 0) optimiseLightly();
    const analyses = analyse(engine, candidates, { listsDependencies: false });
    for (const analysis of analyses) this.#analyses.set(analysis.fileName, analysis);
    this.#unanalysed.clear();
    return this.#sources.own
      .flatMap((fileName) => this.#analyses.get(fileName)?.diagnostics ?? [])
      .map((diagnostic) => asNativeDiagnostic(program, diagnostic));
  }

  #emit(hasDeclarations: boolean): Emitted[] {
    const { snapshot, program } = this.#state;
    const fileNames = this.#sources.own.filter((fileName) => this.#unemitted.has(fileName));
    if (fileNames.length === 0) return [];
    const parts = [
      ...(program.getCompilerOptions().emitDeclarationOnly
        ? []
        : [emitJavaScript(snapshot, program, fileNames, this.#analyses)]),
      ...(hasDeclarations ? [emitDeclarations(program, fileNames)] : []),
    ];
    const inputs = new Set(this.#sources.all);
    for (const part of parts) {
      for (const [path, text] of part.files) {
        // The API hands over even what `tsc` would not write: a clash, which it has reported, or JSON that stays in place.
        if (inputs.has(path)) part.isSkipped ||= !path.endsWith(".json");
        else if (this.#written.get(path) !== text || !existsSync(path)) this.#write(path, text);
      }
    }
    // A file whose emit had errors is emitted again next time, so that they are reported again.
    this.#unemitted = new Set(
      parts.flatMap(({ diagnostics }) => diagnostics.flatMap(({ fileName }) => fileName ?? [])),
    );
    return parts;
  }

  #write(path: string, text: string): void {
    writeTextFile(path, text);
    this.#written.set(path, text);
  }
}
