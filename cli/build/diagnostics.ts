import type * as Sync from "typescript7/sync";
import type { Diagnostic } from "../../transformer/analysis.js";
import type { NativeProcess } from "../../transformer/workspace/native-process.js";

/** The compilers' `DiagnosticCategory`, which is part of their output formats. */
const CATEGORY = { warning: 0, error: 1 } as const;

export const countErrors = (diagnostics: readonly { category: number }[]): number =>
  diagnostics.filter(({ category }) => category === CATEGORY.error).length;

/** One of toolsig's diagnostics as the compiler would have made it. */
export function asNativeDiagnostic(program: Sync.Program, diagnostic: Diagnostic): Sync.Diagnostic {
  const { fileName, start, end, line, column, code, severity, message } = diagnostic;
  const file = program.getSourceFile(fileName);
  const startPosition = { line: line - 1, character: column - 1 };
  const endPosition = file?.getLineAndCharacterOfPosition(end) ?? startPosition;
  const starts = file?.getLineStarts() ?? [];
  const shown = new Set([startPosition.line, startPosition.line + 1, endPosition.line - 1, endPosition.line]);
  return {
    fileName: fileName as Sync.RootedFilePath,
    pos: start,
    end,
    startPosition,
    endPosition,
    sourceLines: [...shown]
      .filter((index) => index >= startPosition.line && index <= endPosition.line)
      .map((index) => ({ line: index, text: file?.text.slice(starts[index], starts[index + 1]) ?? "" })),
    code,
    category: CATEGORY[severity],
    text: message,
  };
}

export const isPretty = (option: unknown): boolean =>
  typeof option === "boolean"
    ? option
    : !process.env.NO_COLOR && Boolean(process.env.FORCE_COLOR || process.stdout.isTTY);

/** Prints to standard output, as the compiler does. */
export function printDiagnostics(
  { modules, api }: NativeProcess,
  diagnostics: Sync.Diagnostic[],
  pretty: boolean,
): void {
  if (diagnostics.length === 0) return;
  const { formatDiagnostics, formatDiagnosticsWithColorAndContext, sortAndDeduplicateDiagnostics } = modules.sync;
  const sorted = sortAndDeduplicateDiagnostics(diagnostics);
  process.stdout.write(
    pretty ? `${formatDiagnosticsWithColorAndContext(sorted, api)}\n` : formatDiagnostics(sorted, api),
  );
}

export const foundErrors = (count: number): string => `Found ${count} error${count === 1 ? "" : "s"}.`;
