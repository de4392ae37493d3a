import type * as TS from "typescript";
import { analyse } from "../../analyse.js";
import type { CompiledCall, Diagnostic, FileAnalysis } from "../../analysis.js";
import { createClassicEngine } from "../../engines/classic.js";
import { withStrictNullChecks } from "./strict-program.js";
import { analyseAfterEdits } from "./watch-memory.js";

/** One program's tools, compiled when first asked for. */
export interface Compilation {
  callsIn(fileName: string): readonly CompiledCall[];
  diagnostics(severity: Diagnostic["severity"]): TS.Diagnostic[];
}

function analyseProgram(ts: typeof TS, program: TS.Program): FileAnalysis[] {
  const files = program.getSourceFiles().filter((file) => !program.isSourceFileDefaultLibrary(file));
  if (!files.some(({ text }) => text.includes("CompiledTool"))) return [];
  const sources = files.filter((file) => !file.isDeclarationFile && !program.isSourceFileFromExternalLibrary(file));
  const engine = createClassicEngine(ts, withStrictNullChecks(ts, program));
  const analyseWhere = (isWanted: (fileName: string) => boolean): FileAnalysis[] =>
    analyse(engine, sources.map(({ fileName }) => fileName).filter(isWanted), { listsDependencies: false });
  const options = program.getCompilerOptions();
  return options.watch ? analyseAfterEdits(engine, options, files, analyseWhere) : analyseWhere(() => true);
}

export function compile(ts: typeof TS, program: TS.Program): Compilation {
  let analyses: Map<string, FileAnalysis> | undefined;
  function byFile(): Map<string, FileAnalysis> {
    analyses ??= new Map(analyseProgram(ts, program).map((analysis) => [analysis.fileName, analysis]));
    return analyses;
  }

  const convert = ({ fileName, start, end, code, message, severity }: Diagnostic): TS.Diagnostic => ({
    file: program.getSourceFile(fileName),
    start,
    length: end - start,
    code,
    messageText: message,
    category: severity === "error" ? ts.DiagnosticCategory.Error : ts.DiagnosticCategory.Warning,
  });

  return {
    callsIn: (fileName) => byFile().get(fileName)?.calls ?? [],
    diagnostics: (severity) =>
      [...byFile().values()].flatMap(({ diagnostics }) =>
        diagnostics.filter((each) => each.severity === severity).map(convert),
      ),
  };
}
