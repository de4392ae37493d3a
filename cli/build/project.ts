import { existsSync } from "node:fs";
import type * as Sync from "typescript7/sync";
import type { FileAnalysis } from "../../transformer/analysis.js";
import { isInstalled } from "../../transformer/installed.js";
import { Analyses } from "../../transformer/staleness/analyses.js";
import { mendedText, type NativeProcess } from "../../transformer/workspace/native-process.js";
import type { Survey } from "../../transformer/workspace/survey.js";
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

  noteEdits(changed: string[]): void {
    this.#state = this.#state.advance({ fileNotifications: { changed } });
    const { engine, program } = this.#state;
    if (program.getSourceFileNames().join("\n") !== this.#sources.fileNames.join("\n")) {
      this.#sources = listSources(this.native.api, program, this.settings.referencedFiles);
    }
    const reached = this.#analyses.advance({ engine, fileNames: this.inputs }, changed);
    this.#typeCheck.forget(reached);
    for (const fileName of reached ?? this.#sources.own) this.#unemitted.add(fileName);
  }

  build(): Outcome {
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
    for (const emitted of emits && !isSkipped ? this.#emit(analyses, hasDeclarations) : []) {
      diagnostics.push(...emitted.diagnostics);
      isSkipped ||= emitted.isSkipped;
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

  #emit(analyses: FileAnalysis[], hasDeclarations: boolean): Emitted[] {
    const { snapshot, program } = this.#state;
    const fileNames = this.#sources.own.filter((fileName) => this.#unemitted.has(fileName));
    if (fileNames.length === 0) return [];
    const parts = [
      ...(program.getCompilerOptions().emitDeclarationOnly
        ? []
        : [emitJavaScript(snapshot, program, fileNames, analyses)]),
      ...(hasDeclarations ? [emitDeclarations(program, fileNames)] : []),
    ];
    const inputs = new Set(this.#sources.all);
    for (const part of parts) {
      for (const [path, text] of part.files) {
        // An output may have the path of an input: a clash that the compiler has reported, or JSON that stays in place.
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
