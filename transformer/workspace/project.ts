import { type Diagnostic, type FileAnalysis, isError } from "../analysis.js";
import type { Engine } from "../engines/engine.js";
import { isInstalled } from "../installed.js";
import type { ParsedConfig } from "./compiler.js";
import { readSource, unlessUnreadable } from "./disk.js";
import { outlineOf } from "./outline.js";
import { ProjectProgram } from "./program.js";
import type { Scanner } from "./scanner.js";

/** "No inputs were found" and its like, which do not matter when the host names the file. */
const EMPTY_PROJECT_ERRORS = [18002, 18003];
const JAVASCRIPT_FILE = /\.[cm]?jsx?$/;

export const mistakesIn = ({ errors }: ParsedConfig): Diagnostic[] =>
  errors.filter(({ code }) => !EMPTY_PROJECT_ERRORS.includes(code));

export interface ProjectAnalysis extends FileAnalysis {
  /** Paths at which there is no file, and where a new one can change this result. */
  missing: string[];
  /** The project's other files. An edit to one matters only if it then declares globals. */
  unrelated: string[];
}

function holdsAll(list: readonly string[], members: Iterable<string>): boolean {
  const held = new Set(list);
  return [...members].every((member) => held.has(member));
}

/**
 * The files of one config, and the program that they share. Loading is most of a small build's time, so the program
 * grows only as needed: from one file and whatever declares globals, to every file that may hold calls, to all files.
 */
export class Project {
  readonly #toolFiles = new Set<string>();
  #holdsAllFiles = false;
  #program: ProjectProgram | undefined;

  /** `readConfig` gives the config as it is now. */
  constructor(
    private readonly scanner: Scanner,
    private readonly readConfig: () => ParsedConfig,
  ) {}

  analyse(fileName: string, text: string): ProjectAnalysis {
    const { scanner } = this;
    const config = this.readConfig();
    const isSaved = unlessUnreadable(() => readSource(fileName)) === text;
    let program = isSaved ? this.#programFor(config, fileName) : undefined;
    // The file may have been written again between our read and the compiler's.
    if (program?.engine.sourceFile(fileName)?.text !== text) program = this.#programFor(config, fileName, text);
    const analysis = program.analyse(fileName, this.#toolFiles);
    // A type that was not found may be declared by a file that was left out, or by a package that such a file imports.
    const mayLackFiles = program.metUnresolvedType || analysis.diagnostics.some(isError);
    if (!this.#holdsAllFiles && mayLackFiles) {
      this.#holdsAllFiles = true;
      return this.analyse(fileName, text);
    }
    const inputs = new Set([fileName, ...analysis.dependencies]);
    const missing = new Set([
      ...scanner.missingImports(fileName, outlineOf(text)),
      ...analysis.dependencies.flatMap((path) => (isInstalled(path) ? [] : scanner.missingImports(path))),
    ]);
    const configErrors = mistakesIn(config);
    return {
      ...analysis,
      // Under a broken config, any other complaint may be only a symptom.
      diagnostics: configErrors.length > 0 ? configErrors : analysis.diagnostics,
      missing: [...missing],
      unrelated: this.#holdsAllFiles ? [] : config.fileNames.filter((path) => !inputs.has(path)),
    };
  }

  /** An engine over the whole project and this file. */
  engineFor(fileName: string): Engine {
    this.#holdsAllFiles = true;
    return this.#programFor(this.readConfig(), fileName).engine;
  }

  /** A program must hold the `needed` files now. The rest of its `rootFiles` are there to save loading again later. */
  #rootsFor(fileName: string, listed: string[]): { rootFiles: string[]; needed: Set<string> } {
    const toolFiles = this.#toolFiles;
    if (toolFiles.size === 1 && !toolFiles.has(fileName)) {
      for (const other of this.scanner.filesWithCalls(listed)) toolFiles.add(other);
    }
    toolFiles.add(fileName);
    const needed = new Set(this.#holdsAllFiles ? listed : listed.filter(this.scanner.declaresGlobals)).add(fileName);
    // In the config's order, on which the order of merged declarations depends.
    const wanted = listed.filter((other) => needed.has(other) || toolFiles.has(other));
    return { rootFiles: [...new Set([...wanted, ...toolFiles])], needed };
  }

  /** Loads a program only if the last will not do. `text` stands for the file's text on disk. */
  #programFor(config: ParsedConfig, fileName: string, text?: string): ProjectProgram {
    const { disk } = this.scanner;
    const { rootFiles, needed } = this.#rootsFor(fileName, config.fileNames);
    const overlay = text === undefined ? undefined : { fileName, text };
    const last = this.#program;
    const edited = last?.config.settings === config.settings ? disk.editsIn(last.facts, last.fileNames) : undefined;
    if (last && edited && holdsAll(last.fileNames, needed) && holdsAll(rootFiles, last.request.rootFiles)) {
      const held = last.request.overlay;
      if (edited.length === 0 && held?.fileName === overlay?.fileName && held?.text === text) {
        disk.dependOn(last.facts);
        return last;
      }
      last.analyses.prepareForEdits();
    }
    const hasJavaScript = rootFiles.some((path) => JAVASCRIPT_FILE.test(path));
    // Without strictNullChecks the checker forgets `null`.
    const options = { strictNullChecks: true, ...(hasJavaScript && { allowJs: true }) } as const;
    // If loading throws, the compiler is in an unknown state, and the next program must start over.
    this.#program = undefined;
    this.#program = new ProjectProgram(this.scanner, config, { rootFiles, options, edited, overlay }, last);
    return this.#program;
  }
}
