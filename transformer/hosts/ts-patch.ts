import { createHash } from "node:crypto";
import type * as TS from "typescript";
import { problems } from "../diagnostics/catalogue.js";
import { describeProblem } from "../diagnostics/report.js";
import { once } from "../memoise.js";
import { addArguments } from "./ts-patch/add-arguments.js";
import { formatHostOf, type ProgramTools, toolsOfProgram } from "./ts-patch/program-tools.js";

interface Extras {
  ts: typeof TS;
  addDiagnostic(diagnostic: TS.Diagnostic): unknown;
}

/** Builders give each file a `version`, and emit it again when that changes. Editors' files also have a snapshot. */
type VersionedFile = TS.SourceFile & { version?: string; scriptSnapshot?: unknown };

const VERSION_SEPARATOR = "+toolsig:";

/** Makes a change of schema count as a change of the file, even when it came from a comment in another one. */
function addDataToVersions(files: readonly VersionedFile[], tools: ProgramTools): void {
  for (const file of files) {
    if (file.version === undefined || file.scriptSnapshot || file.isDeclarationFile) continue;
    const [textVersion = ""] = file.version.split(VERSION_SEPARATOR);
    const data = tools.callsIn(file.fileName).map(({ insertion, appendix }) => insertion.text + appendix);
    const suffix = data.length > 0 ? VERSION_SEPARATOR + createHash("sha256").update(data.join()).digest("hex") : "";
    file.version = textVersion + suffix;
  }
}

/** The compiler fails a build for a diagnostic of any category, so warnings are printed beside it. */
function printWarnings(ts: typeof TS, tools: ProgramTools): void {
  process.stderr.write(ts.formatDiagnostics(tools.diagnostics("warning"), formatHostOf(ts)));
}

function transformProgram(ts: typeof TS, program: TS.Program): TS.Program {
  const tools = toolsOfProgram(ts, program);
  const { emit, getGlobalDiagnostics } = program;
  addDataToVersions(program.getSourceFiles(), tools);

  const warnOnce = once(() => printWarnings(ts, tools));
  program.getGlobalDiagnostics = (token) => {
    warnOnce();
    const errors = tools.diagnostics("error");
    // After a global error the compiler skips its type errors, which are often the cause.
    const typeErrors = errors.length > 0 ? program.getSemanticDiagnostics(undefined, token) : [];
    return [...getGlobalDiagnostics(token), ...errors, ...typeErrors];
  };
  program.emit = (file, write, token, onlyDeclarations, transformers, ...rest) => {
    const before = [addArguments(ts, tools.callsIn), ...(transformers?.before ?? [])];
    return emit(file, write, token, onlyDeclarations, { ...transformers, before }, ...rest);
  };
  return program;
}

function transformSource({ ts, addDiagnostic }: Extras, program: TS.Program): TS.TransformerFactory<TS.SourceFile> {
  const { incremental, composite, watch, tscBuild } = program.getCompilerOptions();
  if (incremental || composite || watch || tscBuild) {
    // A builder drops the diagnostics of a source transformer, so only an exception can stop it.
    const problem = problems.needsProgramTransformer();
    throw new Error(`TS${problem.code}: ${describeProblem(problem)}`);
  }
  const tools = toolsOfProgram(ts, program);
  printWarnings(ts, tools);
  for (const error of tools.diagnostics("error")) addDiagnostic(error);
  return addArguments(ts, tools.callsIn);
}

/**
 * The entry for ts-patch, which calls it with four arguments as a program transformer and three as a source transformer.
 * @example { "compilerOptions": { "plugins": [{ "transform": "toolsig/transformer", "transformProgram": true }] } }
 */
export default function transformer(
  program: TS.Program,
  ...rest: [config: unknown, extras: Extras] | [host: unknown, config: unknown, extras: Pick<Extras, "ts">]
): TS.Program | TS.TransformerFactory<TS.SourceFile> {
  return rest.length === 3 ? transformProgram(rest[2].ts, program) : transformSource(rest[1], program);
}
