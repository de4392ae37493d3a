import type { Diagnostic } from "../analysis.js";

/** One line in the compiler's own style, which editors and terminals turn into a link. */
export function formatDiagnostic({ fileName, line, column, severity, code, message }: Diagnostic): string {
  return `${fileName}:${line}:${column} - ${severity} TS${code}: ${message}`;
}
