import { type FileAnalysis, isError } from "../analysis.js";
import type { Engine } from "../engines/engine.js";
import { isInstalled } from "../installed.js";
import type { ParsedConfig } from "./compiler.js";
import { readText, realPath, unlessUnreadable } from "./disk.js";
import { outlineOf } from "./outline.js";
import { createProgramLoader, type Program, type Roots } from "./programs.js";
import type { Survey } from "./survey.js";

/** "No inputs were found" and its like, which do not matter when the host names the file. */
const EMPTY_PROJECT_ERRORS = [18002, 18003];

export interface ProjectAnalysis extends FileAnalysis {
  /** Paths at which there is no file, and where a new one can change this result. */
  missing: string[];
  /** The project's other files. An edit to one matters only if it then declares globals. */
  unrelated: string[];
}

/** The files of one config, and the program that they share. */
export interface Project {
  analyse(fileName: string, text: string): ProjectAnalysis;
  /** An engine over the whole project and this file. */
  engineFor(fileName: string): Engine;
}

/** The package.json files that decided where imports lead, other than those of installed packages. */
function ownManifestsOf({ facts }: Program): string[] {
  return [...facts.values()]
    .filter(({ question, path, answer }) => question === "content" && answer && path.endsWith("/package.json"))
    .map(({ path }) => unlessUnreadable(() => realPath(path)) ?? path)
    .filter((path) => !isInstalled(path));
}

/**
 * Loading is most of a small build's time, so the program's roots grow only as needed: from one file and whatever
 * declares globals, to every file that may hold calls, to the whole project.
 */
export function createProject(survey: Survey, parseConfig: () => ParsedConfig): Project {
  const loadProgram = createProgramLoader(survey.disk);
  const keptConfig = survey.disk.remember(parseConfig);
  const toolFiles = new Set<string>();
  let holdsWholeProject = false;
  /** What has been learnt from the latest program. */
  let latest: { program: Program; sharedInputs: string[]; analysed: number } | undefined;

  const declaresGlobals = (fileName: string): boolean => survey.outlineAt(fileName).declaresGlobals();

  function rootsFor(fileName: string, listed: string[]): Roots {
    if (toolFiles.size === 1 && !toolFiles.has(fileName)) {
      for (const other of survey.filesWithCalls(listed)) toolFiles.add(other);
    }
    toolFiles.add(fileName);
    const needed = new Set(listed.filter((other) => holdsWholeProject || declaresGlobals(other))).add(fileName);
    // In the config's order, on which the order of merged declarations depends.
    const wanted = listed.filter((other) => needed.has(other) || toolFiles.has(other));
    return { all: [...new Set([...wanted, ...toolFiles])], needed: [...needed] };
  }

  function programWith(config: ParsedConfig, fileName: string, text: string): Program {
    const roots = rootsFor(fileName, config.fileNames);
    const fromDisk = unlessUnreadable(() => readText(fileName)) === text ? loadProgram(config, roots) : undefined;
    if (fromDisk?.engine.sourceFile(fileName)?.text === text) return fromDisk;
    return loadProgram(config, roots, { fileName, text });
  }

  function analyseIn(program: Program, fileName: string): FileAnalysis {
    const { analyses, fileNames } = program;
    if (latest?.program !== program) {
      const globalFiles = fileNames.filter((path) => !isInstalled(path) && declaresGlobals(path));
      latest = {
        program,
        sharedInputs: [...program.withImports(globalFiles), ...ownManifestsOf(program)],
        analysed: 0,
      };
    }
    // Hosts ask for one file at a time, but the native engine is much faster in batches. So read ahead by as many
    // files as this program has analysed, which wastes at most half of the work.
    const unread = analyses.has(fileName) ? [] : [...toolFiles].filter((other) => !analyses.has(other));
    const batch = [...new Set([fileName, ...unread.slice(0, latest.analysed)])];
    if (unread.length > 0) latest.analysed += batch.length;
    const [analysis] = analyses.of(batch);
    if (analysis?.fileName !== fileName) throw new Error(`TypeScript did not load ${fileName}`);
    const inputs = [...program.withImports([fileName]), ...analysis.dependencies, ...latest.sharedInputs];
    return { ...analysis, dependencies: [...new Set(inputs)].slice(1) };
  }

  function analyse(fileName: string, text: string): ProjectAnalysis {
    const config = keptConfig();
    const program = programWith(config, fileName, text);
    const analysis = analyseIn(program, fileName);
    // A type that was not found may be declared by a file that was left out, or by a package that such a file imports.
    const mayLackFiles = program.metUnresolvedType() || analysis.diagnostics.some(isError);
    if (!holdsWholeProject && (mayLackFiles || analysis.needsWholeProject)) {
      holdsWholeProject = true;
      return analyse(fileName, text);
    }
    const inputs = new Set([fileName, ...analysis.dependencies]);
    const missing = new Set([
      ...survey.missingImports(fileName, outlineOf(text)),
      ...analysis.dependencies.flatMap((path) => (isInstalled(path) ? [] : survey.missingImports(path))),
    ]);
    const configErrors = config.errors.filter(({ code }) => !EMPTY_PROJECT_ERRORS.includes(code));
    return {
      ...analysis,
      // Under a broken config, any other complaint may be only a symptom.
      diagnostics: configErrors.length > 0 ? configErrors : analysis.diagnostics,
      missing: [...missing],
      unrelated: holdsWholeProject ? [] : config.fileNames.filter((path) => !inputs.has(path)),
    };
  }

  return {
    analyse,
    engineFor(fileName) {
      holdsWholeProject = true;
      const config = keptConfig();
      return loadProgram(config, rootsFor(fileName, config.fileNames)).engine;
    },
  };
}
