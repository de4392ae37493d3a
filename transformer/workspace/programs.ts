import type { Diagnostic } from "../analysis.js";
import type { Engine } from "../engines/engine.js";
import type { Compiler, ConfigSource, Overlay } from "./compiler.js";
import { ABSENT, type Stamp, stampOf } from "./disk.js";
import type { Survey } from "./survey.js";

const JAVASCRIPT_FILE = /\.[cm]?jsx?$/;
/** "No inputs were found" and its like, which do not matter when the host names the file. */
const EMPTY_PROJECT_ERRORS = [18002, 18003];

/** A project's program, with a record of the disk as it was read. */
export interface Program {
  engine: Engine;
  configErrors: Diagnostic[];
  /** The files that are known to be worth analysing. The set grows as hosts ask about more. */
  toolFiles: ReadonlySet<string>;
  /** The roots that can change any file's types. */
  globalFiles: string[];
  stamps: Map<string, Stamp>;
  overlay: Overlay | undefined;
  /** Shared by programs that differ only in the text of their modules. */
  lineage: symbol;
  /** Whether it holds all of the project's files and found each of them afresh. */
  isThorough: boolean;
}

export interface ProgramNeeds {
  fileName: string;
  survey: Survey;
  /** The config files and manifests that decide how the project is compiled. */
  settingsFiles: string[];
  overlay?: Overlay;
  isThorough?: boolean;
}

/**
 * Gives a function that checks the whole project against the disk, and loads a new program unless the last will do.
 * Loading is most of a small build's time, so the roots grow only as needed: from one file and whatever declares
 * globals, to every file that may hold calls, to the whole project.
 */
export function createProgramLoader(compiler: Compiler, source: ConfigSource): (needs: ProgramNeeds) => Program {
  const toolFiles = new Set<string>();
  let holdsWholeProject = false;
  let last: { program: Program; listing: string; roots: string } | undefined;

  function addToolFiles({ fileName, survey }: ProgramNeeds, listed: string[]): void {
    if (toolFiles.has(fileName)) return;
    for (const other of toolFiles.size === 1 ? listed : []) {
      if (survey.mayHoldCalls(other, survey.outlineAt(other))) toolFiles.add(other);
    }
    toolFiles.add(fileName);
  }

  return (needs) => {
    const { survey, settingsFiles, overlay, isThorough = false } = needs;
    const readAt = Date.now();
    const config = compiler.parseConfig(source);
    const listing = JSON.stringify([settingsFiles, config.fileNames]);

    holdsWholeProject ||= isThorough;
    addToolFiles(needs, config.fileNames);
    const globalFiles = config.fileNames.filter((fileName) => survey.outlineAt(fileName).declaresGlobals());
    // In the config's order, on which the order of merged declarations depends.
    const wanted = new Set([...globalFiles, ...toolFiles]);
    const listed = config.fileNames.filter((fileName) => holdsWholeProject || wanted.has(fileName));
    const rootFiles = [...new Set([...listed, ...toolFiles])];
    const roots = JSON.stringify(rootFiles);

    const edited = [...(last?.program.stamps ?? [])].flatMap(([path, stamp]) => (stampOf(path) === stamp ? [] : path));
    const importsMayLeadElsewhere =
      listing !== last?.listing || edited.some((path) => settingsFiles.includes(path) || stampOf(path) === ABSENT);
    const startsOver = isThorough || importsMayLeadElsewhere;
    if (!startsOver && edited.length === 0 && roots === last?.roots && !overlay && !last.program.overlay) {
      return last.program;
    }

    const hasJavaScript = rootFiles.some((fileName) => JAVASCRIPT_FILE.test(fileName));
    const { engine, fileNames } = config.load({
      rootFiles,
      // Without strictNullChecks the checker forgets `null`.
      options: { strictNullChecks: true, ...(hasJavaScript && { allowJs: true }) },
      edited: startsOver ? undefined : edited,
      overlay,
    });
    const previous = startsOver ? undefined : last?.program;
    const program: Program = {
      engine,
      configErrors: config.errors.filter(({ code }) => !EMPTY_PROJECT_ERRORS.includes(code)),
      toolFiles,
      globalFiles,
      stamps: new Map([...settingsFiles, ...fileNames].map((path) => [path, stampOf(path, readAt)])),
      overlay,
      lineage: previous?.globalFiles.join() === globalFiles.join() ? previous.lineage : Symbol(),
      isThorough: startsOver && holdsWholeProject,
    };
    last = { program, listing, roots };
    return program;
  };
}
