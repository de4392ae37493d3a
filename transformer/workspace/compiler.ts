import type { Diagnostic } from "../analysis.js";
import type { Engine } from "../engines/engine.js";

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
  options: { strictNullChecks: true; allowJs?: true };
  /** The files that have been edited since the last program, or `undefined` to trust nothing that it found. */
  edited: string[] | undefined;
  overlay: Overlay | undefined;
}

export interface LoadedProgram {
  engine: Engine;
  /** Without the standard library. */
  fileNames: string[];
}

export interface ParsedConfig {
  fileNames: string[];
  errors: Diagnostic[];
  /** Makes the next program, which ends the life of the last one. */
  load(request: ProgramRequest): LoadedProgram;
}

/** One project's side of a compiler, which keeps what it can from one program to the next. */
export interface Compiler {
  parseConfig(source: ConfigSource): ParsedConfig;
}
