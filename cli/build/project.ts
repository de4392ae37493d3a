import { existsSync } from "node:fs";
import type * as Sync from "typescript7/sync";
import type { FileAnalysis } from "../../transformer/analysis.js";
import { isInstalled } from "../../transformer/installed.js";
import { Analyses } from "../../transformer/staleness/analyses.js";
import { mendedText, type NativeProcess } from "../../transformer/workspace/native-process.js";
import type { Survey } from "../../transformer/workspace/survey.js";
import { writeTextFile } from "../process/text.js";
import { asNativeDiagnostic, countErrors } from "./diagnostics.js";
import { emitDeclarations, emitJavaScript } from "./emit.js";
import { openProject, type ProjectState } from "./program.js";
import { STATUS } from "./request.js";
import { listSources, type Sources } from "./sources.js";
import { TypeCheck } from "./type-check.js";

export interface ProjectSettings {
  configPath: string;
  config: Sync.ParsedCommandLine;
  /** From the command line. */
  overrides: Sync.CompilerOptions;
  /** The files of the projects that it references, which are theirs to compile. */
  referencedFiles: ReadonlySet<string>;
  checkOnly?: boolean;
}

/** Checks and emits one TypeScript 7 project, and after an edit redoes only what the edit reaches. */
export class ProjectBuilder {
  readonly #analyses: Analyses;
  readonly #typeCheck = new TypeCheck();
  readonly #written = new Map<string, string>();
  #state: ProjectState;
  #sources: Sources;
  #unemitted: Set<string>;

  constructor(
    private readonly native: NativeProcess,
    private readonly survey: Survey,
    private readonly settings: ProjectSettings,
  ) {
    this.#state = openProject(native, settings.configPath, settings.config, settings.overrides);
    this.#sources = listSources(native.api, this.#state.program, settings.referencedFiles);
    if (!native.isTracked) this.#mendTexts();
    this.#analyses = new Analyses({ engine: this.#state.engine, fileNames: this.inputs });
    this.#unemitted = new Set(this.#sources.own);
  }

  get inputs(): readonly string[] {
    return this.#sources.all;
  }

  prepareForEdits(): void {
    this.#analyses.prepareForEdits();
  }

  noteEdits(edited: readonly string[]): void {
    const changed = edited.filter((path) => this.inputs.includes(path));
    if (changed.length === 0) return;
    this.#state = this.#state.advance({ fileNotifications: { changed } });
    const { engine, program } = this.#state;
    if (program.getSourceFileNames().join("\n") !== this.#sources.fileNames.join("\n")) {
      this.#sources = listSources(this.native.api, program, this.settings.referencedFiles);
    }
    const reached = this.#analyses.advance({ engine, fileNames: this.inputs }, changed);
    this.#typeCheck.forget(reached);
    for (const fileName of reached ?? this.#sources.own) this.#unemitted.add(fileName);
  }

  build(): { diagnostics: Sync.Diagnostic[]; status: number } {
    const { program } = this.#state;
    const { noEmit, noEmitOnError, declaration, composite } = program.getCompilerOptions();
    const hasDeclarations = Boolean(declaration || composite);
    const emits = !noEmit && !this.settings.checkOnly;
    const diagnostics = this.#typeCheck.run(program, hasDeclarations && (!emits || Boolean(noEmitOnError)));
    const analyses = this.#analyses.of(this.survey.filesWithCalls(this.#sources.own));
    for (const found of analyses.flatMap((analysis) => analysis.diagnostics)) {
      diagnostics.push(asNativeDiagnostic(program, found));
    }
    let isSkipped = emits && Boolean(noEmitOnError) && countErrors(diagnostics) > 0;
    for (const output of emits && !isSkipped ? this.#emit(analyses, hasDeclarations) : []) {
      diagnostics.push(...output.diagnostics);
      if (!this.#write(output) || output.emitSkipped) isSkipped = true;
    }
    const failure = isSkipped ? STATUS.outputsSkipped : STATUS.outputsGenerated;
    return { diagnostics, status: countErrors(diagnostics) > 0 ? failure : STATUS.ok };
  }

  /** A compiler that reads the disk by itself has not been given the text of files with malformed bytes. */
  #mendTexts(): void {
    const mended = this.inputs.map((path) => [path, isInstalled(path) ? undefined : mendedText(path)]);
    const files = Object.fromEntries(mended.filter(([, text]) => text !== undefined));
    if (Object.keys(files).length > 0) this.#state = this.#state.advance({ fileSystem: { kind: "layer", files } });
  }

  #emit(analyses: FileAnalysis[], hasDeclarations: boolean): Sync.EmitOutput[] {
    const { snapshot, program } = this.#state;
    const fileNames = this.#sources.own.filter((fileName) => this.#unemitted.has(fileName));
    if (fileNames.length === 0) return [];
    const parts = hasDeclarations ? [emitDeclarations(program, fileNames)] : [];
    if (!program.getCompilerOptions().emitDeclarationOnly)
      parts.push(emitJavaScript(snapshot, program, fileNames, analyses));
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
