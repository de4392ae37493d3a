import type { CompiledMethods, CompiledSchema, CompiledTool } from "../runtime/compiled/format.js";

/** All that a host needs to know about one source file. Plain data, so it can be cached. */
export interface FileAnalysis {
  fileName: string;
  calls: CompiledCall[];
  diagnostics: Diagnostic[];
  /** The warnings that only `toolsig check` shows, since a build may not load enough to find them, or would be noisy. */
  advice: Diagnostic[];
  /** The other files whose text can change this result, barrels included and the standard library left out. */
  dependencies: string[];
}

/** One `tool()` or `schema<T>()` call that compiled without an error. */
export interface CompiledCall {
  /** The offset just past the call's closing parenthesis, which identifies the call within its file. */
  end: number;
  data: CompiledTool | CompiledMethods | CompiledSchema;
  /** The arguments to append to the call, as source text on one line. */
  addedArguments: string[];
  /** The same as a text edit. Offsets count UTF-16 units of the text as the engine holds it. */
  insertion: { offset: number; text: string };
  /** Lines for the end of the file: the result types that this call is the first to share with others. Mostly empty. */
  appendix: string;
}

export const appendixOf = (calls: readonly CompiledCall[]): string => calls.map(({ appendix }) => appendix).join("");

export interface Diagnostic {
  /** Stable, and listed in docs/diagnostics.md. */
  code: number;
  severity: "error" | "warning";
  /** The problem, the path to it and the fix. */
  message: string;
  fileName: string;
  start: number;
  end: number;
  /** Counted from 1. */
  line: number;
  column: number;
}

export const isError = ({ severity }: Diagnostic): boolean => severity === "error";
