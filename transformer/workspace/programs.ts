import { createDependencyLister } from "../dependencies.js";
import type { Engine } from "../engines/engine.js";
import { memoise } from "../memoise.js";
import { Analyses, type LoadedProgram } from "../staleness/analyses.js";
import type { Facts } from "../staleness/facts.js";
import type { TrackedDisk } from "../staleness/tracked-disk.js";
import type { Overlay, ParsedConfig, ProgramRequest } from "./compiler.js";

const JAVASCRIPT_FILE = /\.[cm]?jsx?$/;

/** A project's program as the disk now stands, with the analyses that still hold. */
export interface Program extends LoadedProgram {
  analyses: Analyses;
  /** All that the compiler has asked of the disk to make it. */
  facts: Facts;
  /** Whether an analysis has met a type that could not be found. */
  metUnresolvedType(): boolean;
  /** These files and all that they import. */
  withImports(fileNames: string[]): Set<string>;
}

function holdsAll(list: readonly string[], members: string[]): boolean {
  const held = new Set(list);
  return members.every((member) => held.has(member));
}

export interface Roots {
  /** The roots of the next program to be loaded. */
  all: string[];
  /** Those that a program must hold now. The rest are there to save loading again later. */
  needed: string[];
}

/** Gives a function that supplies a program, and loads one only if the last will not do. */
export function createProgramLoader(
  disk: TrackedDisk,
): (config: ParsedConfig, roots: Roots, overlay?: Overlay) => Program {
  let last: { program: Program; settings: string; rootFiles: string[]; overlay: Overlay | undefined } | undefined;

  function load(config: ParsedConfig, request: ProgramRequest, previous: typeof last): Program {
    const { edited, overlay } = request;
    // After mere edits the compiler reuses what it found before, so those facts still apply.
    const facts: Facts = new Map(edited && previous?.program.facts);
    disk.renew(facts, "content", edited ?? []);
    const loaded = disk.record(facts, () => config.load(request));
    let metUnresolvedType = false;
    const engine: Engine = {
      ...loaded.engine,
      importedFiles: memoise(loaded.engine.importedFiles),
      isUnresolved(type) {
        const isUnresolved = loaded.engine.isUnresolved(type);
        metUnresolvedType ||= isUnresolved;
        return isUnresolved;
      },
    };
    const next = { ...loaded, engine };
    const overlaid = [previous?.overlay, overlay].flatMap((each) => each?.fileName ?? []);
    previous?.program.analyses.advance(next, edited && [...edited, ...overlaid]);
    const listImports = createDependencyLister(engine);
    return {
      ...next,
      analyses: previous?.program.analyses ?? new Analyses(next, { listsDependencies: true }),
      facts,
      metUnresolvedType: () => metUnresolvedType,
      withImports: (fileNames) => listImports(fileNames.flatMap((fileName) => engine.sourceFile(fileName) ?? [])),
    };
  }

  return (config, { all: rootFiles, needed }, overlay) => {
    const previous = last;
    const { settings } = config;
    const edited =
      previous?.settings === settings ? disk.editsIn(previous.program.facts, previous.program.fileNames) : undefined;
    if (previous && edited) {
      const { program } = previous;
      const hasSameOverlay =
        previous.overlay?.fileName === overlay?.fileName && previous.overlay?.text === overlay?.text;
      const hasRightFiles = holdsAll(program.fileNames, needed) && holdsAll(rootFiles, previous.rootFiles);
      if (hasRightFiles && hasSameOverlay && edited.length === 0) {
        disk.dependOn(program.facts);
        return program;
      }
      if (hasRightFiles) program.analyses.prepareForEdits();
    }
    const hasJavaScript = rootFiles.some((fileName) => JAVASCRIPT_FILE.test(fileName));
    // Without strictNullChecks the checker forgets `null`.
    const options = { strictNullChecks: true, ...(hasJavaScript && { allowJs: true }) } as const;
    // If loading throws, the compiler is in an unknown state, and the next program must start over.
    last = undefined;
    last = { program: load(config, { rootFiles, options, edited, overlay }, previous), settings, rootFiles, overlay };
    return last.program;
  };
}
