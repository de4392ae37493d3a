import type * as TS from "typescript";
import { entryOf } from "../../../runtime/json/maps.js";
import type { CompiledCall, Diagnostic, FileAnalysis } from "../../analysis.js";
import { createClassicEngine } from "../../engines/classic.js";
import { findStrippedGuard, stripsDeclarations } from "../../find/stripped-guards.js";
import { once } from "../../memoise.js";
import { Analyses, type LoadedProgram } from "../../staleness/analyses.js";
import { isCompiledCopy } from "../../workspace/compiled-copy.js";
import { withStrictNullChecks } from "./strict-program.js";

/** One program's tools, compiled when first asked for. */
export interface ProgramTools {
  callsIn(fileName: string): readonly CompiledCall[];
  diagnostics(severity: Diagnostic["severity"]): TS.Diagnostic[];
  advice(): TS.Diagnostic[];
}

/** What the last program of a watched project was made of, and what it compiled to. */
interface Watched {
  /** The options, and where each import leads. */
  structure: string;
  texts: Map<string, string>;
  analyses: Analyses;
}

/** By tsconfig. A watcher makes a new program for each edit, and gives a transformer nowhere else to keep anything. */
const watched = new Map<unknown, Watched>();

/** The compiler's own watcher reads the disk, so what has changed is found by comparing its two programs. */
function analysesAfterEdits(next: LoadedProgram, files: TS.SourceFile[], options: TS.CompilerOptions): Analyses {
  const imports = files.map((file) => [file.impliedNodeFormat, next.engine.importedFiles(file)]);
  const structure = JSON.stringify([options, imports]);
  const texts = new Map(files.map(({ fileName, text }) => [fileName, text]));
  const last = watched.get(options.configFilePath);
  const edited = next.fileNames.filter((fileName) => last?.texts.get(fileName) !== texts.get(fileName));
  last?.analyses.advance(next, last.structure === structure ? edited : undefined);
  const analyses = last?.analyses ?? new Analyses(next);
  analyses.prepareForEdits();
  watched.set(options.configFilePath, { structure, texts, analyses });
  return analyses;
}

export const formatHostOf = ({ sys }: typeof TS): TS.FormatDiagnosticsHost => ({
  getCurrentDirectory: sys.getCurrentDirectory,
  getCanonicalFileName: (name) => name,
  getNewLine: () => sys.newLine,
});

export function toCompilerDiagnostic(ts: typeof TS, program: TS.Program, diagnostic: Diagnostic): TS.Diagnostic {
  const { fileName, start, end, code, message, severity } = diagnostic;
  return {
    file: program.getSourceFile(fileName),
    start,
    length: end - start,
    code,
    messageText: message,
    category: severity === "error" ? ts.DiagnosticCategory.Error : ts.DiagnosticCategory.Warning,
  };
}

/** Gives `undefined` for a program that does not use toolsig. */
function startAnalyses(ts: typeof TS, program: TS.Program): Analyses | undefined {
  const all = program.getSourceFiles().filter((file) => !program.isSourceFileDefaultLibrary(file));
  if (!all.some(({ text }) => text.includes("CompiledTool"))) return undefined;
  const engine = createClassicEngine(ts, withStrictNullChecks(ts, program));
  const loaded = { engine, fileNames: all.map(({ fileName }) => fileName) };
  const options = program.getCompilerOptions();
  return options.watch ? analysesAfterEdits(loaded, all, options) : new Analyses(loaded);
}

const analysesByProgram = new WeakMap<TS.Program, Analyses | undefined>();

/** Compiles the calls in some of a program's files. Each file is read only once, when it is first asked about. */
export function analyseFiles(ts: typeof TS, program: TS.Program, files: readonly TS.SourceFile[]): FileAnalysis[] {
  const names = files.flatMap((file) => (file.isDeclarationFile || isCompiledCopy(file.text) ? [] : file.fileName));
  return entryOf(analysesByProgram, program, () => startAnalyses(ts, program))?.of(names) ?? [];
}

export function toolsOfProgram(ts: typeof TS, program: TS.Program): ProgramTools {
  const own = once(() => program.getSourceFiles().filter((file) => !program.isSourceFileFromExternalLibrary(file)));
  const byFile = once(() => new Map(analyseFiles(ts, program, own()).map((analysis) => [analysis.fileName, analysis])));
  // A library of plain functions need not import toolsig, so this does not wait for an analysis.
  const stripped = once(() => {
    if (!stripsDeclarations(program.getCompilerOptions())) return [];
    const emitted = own().filter((file) => !file.isDeclarationFile);
    return findStrippedGuard(
      createClassicEngine(ts, program),
      emitted.map(({ fileName }) => fileName),
    );
  });
  const convert = (diagnostic: Diagnostic): TS.Diagnostic => toCompilerDiagnostic(ts, program, diagnostic);
  return {
    callsIn: (fileName) => byFile().get(fileName)?.calls ?? [],
    diagnostics: (severity) =>
      [...[...byFile().values()].flatMap(({ diagnostics }) => diagnostics), ...stripped()]
        .filter((each) => each.severity === severity)
        .map(convert),
    advice: () => [...byFile().values()].flatMap(({ advice }) => advice.map(convert)),
  };
}
