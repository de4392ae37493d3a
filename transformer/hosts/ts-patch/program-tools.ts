import type * as TS from "typescript";
import type { CompiledCall, Diagnostic, FileAnalysis } from "../../analysis.js";
import { createClassicEngine } from "../../engines/classic.js";
import { Analyses, type LoadedProgram } from "../../staleness/analyses.js";
import { isCompiledCopy } from "../../workspace/compiled-copy.js";
import { withStrictNullChecks } from "./strict-program.js";

/** One program's tools, compiled when first asked for. */
export interface ProgramTools {
  callsIn(fileName: string): readonly CompiledCall[];
  diagnostics(severity: Diagnostic["severity"]): TS.Diagnostic[];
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

/** Whether a program's files include toolsig's declarations. */
export const usesToolsig = (files: readonly TS.SourceFile[]): boolean =>
  files.some(({ text }) => text.includes("CompiledTool"));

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

function analyseProgram(ts: typeof TS, program: TS.Program): FileAnalysis[] {
  const files = program.getSourceFiles().filter((file) => !program.isSourceFileDefaultLibrary(file));
  if (!usesToolsig(files)) return [];
  const sources = files.filter(
    (file) => !file.isDeclarationFile && !program.isSourceFileFromExternalLibrary(file) && !isCompiledCopy(file.text),
  );
  const engine = createClassicEngine(ts, withStrictNullChecks(ts, program));
  const loaded = { engine, fileNames: files.map(({ fileName }) => fileName) };
  const options = program.getCompilerOptions();
  const analyses = options.watch ? analysesAfterEdits(loaded, files, options) : new Analyses(loaded);
  return analyses.of(sources.map(({ fileName }) => fileName));
}

export function toolsOfProgram(ts: typeof TS, program: TS.Program): ProgramTools {
  let analyses: Map<string, FileAnalysis> | undefined;
  function byFile(): Map<string, FileAnalysis> {
    analyses ??= new Map(analyseProgram(ts, program).map((analysis) => [analysis.fileName, analysis]));
    return analyses;
  }

  return {
    callsIn: (fileName) => byFile().get(fileName)?.calls ?? [],
    diagnostics: (severity) =>
      [...byFile().values()].flatMap(({ diagnostics }) =>
        diagnostics.filter((each) => each.severity === severity).map((each) => toCompilerDiagnostic(ts, program, each)),
      ),
  };
}
