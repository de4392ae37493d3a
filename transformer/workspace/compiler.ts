import type * as TS from "typescript";
import type { Diagnostic } from "../analysis.js";
import type { LoadedProgram } from "../staleness/analyses.js";

/** A config file, or the settings that stand in for one. */
export interface ConfigSource {
  path: string;
  json?: object;
}

/** A file's text as a host holds it, where that is not what is on disk. */
export interface Overlay {
  fileName: string;
  text: string;
}

export interface ProgramRequest {
  rootFiles: string[];
  /** These overrule the config's options. */
  options: { strictNullChecks: true; allowJs?: boolean };
  /** The files that have been edited since the last program, or `undefined` to reuse nothing from it. */
  edited: string[] | undefined;
  overlay: Overlay | undefined;
}

export interface ParsedConfig {
  fileNames: string[];
  /** The options and references, as text that can be compared. */
  settings: string;
  errors: Diagnostic[];
  /** Makes the project's next program. The last one must not be used afterwards. */
  load(request: ProgramRequest): LoadedProgram;
}

export interface Transpiled {
  outputText: string;
  sourceMapText?: string;
  errors: Diagnostic[];
}

/** A file's syntax tree, with the numbers that its compiler gives to each kind of node. */
export interface ParsedFile {
  file: TS.SourceFile;
  SyntaxKind: typeof TS.SyntaxKind;
}

/** One installed TypeScript, which any number of projects can share. It reads through a `TrackedDisk`. */
export interface Compiler {
  /** Gives a function that reads the project's config as it is now. */
  openProject(source: ConfigSource): () => ParsedConfig;
  /** Strips one file's types without reading any other. The options are written as in a tsconfig.json. */
  transpile(fileName: string, text: string, options: object): Transpiled;
  /** The tree is good only until `use` returns. */
  withSyntax<Result>(fileName: string, text: string, use: (syntax: ParsedFile) => Result): Result;
}
