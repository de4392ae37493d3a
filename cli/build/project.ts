import { existsSync } from "node:fs";
import type * as Sync from "typescript7/sync";
import type { FileAnalysis } from "../../transformer/analysis.js";
import { findStrippedGuard, stripsDeclarations } from "../../transformer/find/stripped-guards.js";
import { Analyses } from "../../transformer/staleness/analyses.js";
import type { NativeProcess } from "../../transformer/workspace/native-process.js";
import type { Scanner } from "../../transformer/workspace/scanner.js";
import { writeTextFile } from "../process/text.js";
import { asNativeDiagnostic, countErrors } from "./diagnostics.js";
import { emitDeclarations, emitJavaScript } from "./emit.js";
import { loadProject, type ProjectSettings, type ProjectState } from "./program.js";
import { STATUS } from "./request.js";
import { TypeCheck } from "./type-check.js";

/** Checks and emits one TypeScript 7 project, and after an edit redoes only what the edit reaches. */
export class ProjectBuilder {
  readonly #analyses: Analyses;
  readonly #typeCheck = new TypeCheck();
  readonly #written = new Map<string, string>();
  #state: ProjectState;
  #unemitted: Set<string>;

  constructor(
    native: NativeProcess,
    private readonly scanner: Scanner,
    private readonly settings: ProjectSettings,
  ) {
    this.#state = loadProject(native, settings);
    this.#analyses = new Analyses(this.#state);
    this.#unemitted = new Set(this.#state.ownFiles);
  }

  get inputs(): readonly string[] {
    return this.#state.fileNames;
  }

  prepareForEdits(): void {
    this.#analyses.prepareForEdits();
  }

  noteEdits(edited: readonly string[]): void {
    const changed = edited.filter((path) => this.inputs.includes(path));
    if (changed.length === 0) return;
    this.#state = this.#state.advance({ fileNotifications: { changed } });
    const reached = this.#analyses.advance(this.#state, changed);
    this.#typeCheck.forget(reached);
    for (const fileName of reached ?? this.#state.ownFiles) this.#unemitted.add(fileName);
  }

  build(): { diagnostics: Sync.Diagnostic[]; status: number } {
    const { program, engine, ownFiles } = this.#state;
    const options = program.getCompilerOptions();
    const { noEmit, noEmitOnError, declaration, composite } = options;
    const hasDeclarations = Boolean(declaration || composite);
    const emits = !noEmit && !this.settings.checkOnly;
    const diagnostics = this.#typeCheck.run(program, hasDeclarations && (!emits || Boolean(noEmitOnError)));
    const analyses = this.#analyses.of(this.scanner.filesWithCalls(ownFiles));
    const found = [
      ...analyses.flatMap((analysis) => [...analysis.diagnostics, ...(this.settings.checkOnly ? analysis.advice : [])]),
      ...(stripsDeclarations(options) ? findStrippedGuard(engine, ownFiles) : []),
    ];
    for (const each of found) diagnostics.push(asNativeDiagnostic(program, each));
    let isSkipped = emits && Boolean(noEmitOnError) && countErrors(diagnostics) > 0;
    for (const output of emits && !isSkipped ? this.#emit(analyses, hasDeclarations) : []) {
      diagnostics.push(...output.diagnostics);
      if (!this.#write(output) || output.emitSkipped) isSkipped = true;
    }
    const failure = isSkipped ? STATUS.outputsSkipped : STATUS.outputsGenerated;
    return { diagnostics, status: countErrors(diagnostics) > 0 ? failure : STATUS.ok };
  }

  #emit(analyses: FileAnalysis[], hasDeclarations: boolean): Sync.EmitOutput[] {
    const { program } = this.#state;
    const fileNames = this.#state.ownFiles.filter((fileName) => this.#unemitted.has(fileName));
    if (fileNames.length === 0) return [];
    const parts = hasDeclarations ? [emitDeclarations(program, fileNames)] : [];
    if (!program.getCompilerOptions().emitDeclarationOnly) parts.push(emitJavaScript(this.#state, fileNames, analyses));
    // A file whose emit had errors is emitted again next time, so that they are reported again.
    this.#unemitted = new Set(
      parts.flatMap(({ diagnostics }) => diagnostics.flatMap(({ fileName }) => fileName ?? [])),
    );
    return parts;
  }

  /** Writes the outputs that have changed. Tells whether all of them are now in place. */
  #write({ outputFiles }: Sync.EmitOutput): boolean {
    const inputs = new Set(this.inputs);
    for (const [path, { text }] of outputFiles) {
      if (!inputs.has(path) && (this.#written.get(path) !== text || !existsSync(path))) writeTextFile(path, text);
      this.#written.set(path, text);
    }
    // An output may have the path of an input: a clash that the compiler has reported, or JSON that stays in place.
    return [...outputFiles.keys()].every((path) => !inputs.has(path) || path.endsWith(".json"));
  }
}
