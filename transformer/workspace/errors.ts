import type { Diagnostic } from "../analysis.js";

/** An error in the user's code or set-up, for which our stack trace would be only noise. */
export const userError = (name: "CompileError" | "MissingCompilerError", message: string): Error =>
  Object.assign(new Error(message), { name, stack: `${name}: ${message}` });

/** An error of the compiler's own, as one of our diagnostics. The compilers count lines and characters from 0. */
export const compilerError = (
  error: Omit<Diagnostic, "severity" | "line" | "column">,
  { line, character } = { line: 0, character: 0 },
): Diagnostic => ({ ...error, severity: "error", line: line + 1, column: character + 1 });
