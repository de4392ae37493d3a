import { analyse } from "../analyse.js";
import type { FileAnalysis } from "../analysis.js";
import type { Engine } from "../engines/engine.js";
import type { Compiler, ConfigSource } from "./compiler.js";
import { isFile, isInstalled, readText, stampOf } from "./disk.js";
import { outlineOf } from "./outline.js";
import { createProgramLoader, type Program, type ProgramNeeds } from "./programs.js";
import type { Survey } from "./survey.js";
import type { WorkspaceAnalysis } from "./types.js";

/** The files of one config, and the engine that they share. */
export interface Project {
  analyse(needs: ProgramNeeds, text: string): WorkspaceAnalysis;
  engineFor(needs: ProgramNeeds): Engine;
}

/** What has been read from one program. */
interface Reading {
  program: Program;
  analysisOf(fileName: string): FileAnalysis;
  metUnresolvedType(): boolean;
}

function startReading(program: Program): Reading {
  const analyses = new Map<string, FileAnalysis>();
  let metUnresolvedType = false;
  const engine: Engine = {
    ...program.engine,
    isUnresolved(type) {
      const isUnresolved = program.engine.isUnresolved(type);
      metUnresolvedType ||= isUnresolved;
      return isUnresolved;
    },
  };

  // Hosts ask one file at a time, but the native engine is much faster in batches. Doubling wastes at most half.
  function readAhead(fileName: string): void {
    const unread = program.toolFiles.filter((other) => other !== fileName && !analyses.has(other));
    const ahead = unread.filter((other) => program.stamps.has(other)).slice(0, analyses.size);
    for (const analysis of analyse(engine, [fileName, ...ahead])) analyses.set(analysis.fileName, analysis);
  }

  return {
    program,
    analysisOf(fileName) {
      if (!analyses.has(fileName)) readAhead(fileName);
      const analysis = analyses.get(fileName);
      if (!analysis) throw new Error(`TypeScript did not load ${fileName}`);
      return analysis;
    },
    metUnresolvedType: () => metUnresolvedType,
  };
}

export function createProject(compiler: Compiler, source: ConfigSource): Project {
  const loadProgram = createProgramLoader(compiler, source);
  /** Where a new file would change what an import leads to. */
  const awaited = new Set<string>();
  let latest: { reading: Reading; survey: Survey } | undefined;

  function refresh(needs: ProgramNeeds): Reading {
    const hasArrival = [...awaited].some(isFile);
    if (hasArrival) awaited.clear();
    const program = loadProgram(hasArrival ? { ...needs, isThorough: true } : needs);
    const reading = latest?.reading.program === program ? latest.reading : startReading(program);
    latest = { reading, survey: needs.survey };
    return reading;
  }

  function refreshWith(needs: ProgramNeeds, text: string): Reading {
    const { fileName } = needs;
    const fromDisk = isFile(fileName) && readText(fileName) === text ? refresh(needs) : undefined;
    if (fromDisk?.program.engine.sourceFile(fileName)?.text === text) return fromDisk;
    return refresh({ ...needs, overlay: { fileName, text } });
  }

  /** The whole project is checked once a survey; in between, only the files that this result rests on. */
  function reuse({ fileName, survey, settingsFiles }: ProgramNeeds, text: string): Reading | undefined {
    if (latest?.survey !== survey) return undefined;
    const { program, analysisOf } = latest.reading;
    const isCurrent = (path: string): boolean =>
      path === fileName || (path !== program.overlay?.fileName && program.stamps.get(path) === stampOf(path));
    const isUsable =
      [...settingsFiles, ...program.globalFiles].every(isCurrent) &&
      program.toolFiles.includes(fileName) &&
      program.engine.sourceFile(fileName)?.text === text &&
      analysisOf(fileName).dependencies.every(isCurrent);
    return isUsable ? latest.reading : undefined;
  }

  /** What could not be found may have been created since, or be declared by a file that was left out. */
  function deservesSecondLook({ program, analysisOf, metUnresolvedType }: Reading, fileName: string): boolean {
    const hasFailed = analysisOf(fileName).diagnostics.some(({ severity }) => severity === "error");
    return hasFailed || (metUnresolvedType() && !program.isThorough);
  }

  return {
    analyse(needs, text) {
      const { fileName, survey, settingsFiles } = needs;
      const first = reuse(needs, text) ?? refreshWith(needs, text);
      const { program, analysisOf } = deservesSecondLook(first, fileName)
        ? refreshWith({ ...needs, isThorough: true }, text)
        : first;
      const analysis = analysisOf(fileName);
      const dependencies = new Set([...analysis.dependencies, ...program.globalFiles, ...settingsFiles]);
      dependencies.delete(fileName);
      const missing = new Set([
        ...survey.missingImports(fileName, outlineOf(text)),
        ...analysis.dependencies.flatMap((path) => (isInstalled(path) ? [] : survey.missingImports(path))),
      ]);
      for (const path of missing) awaited.add(path);
      // Under a broken config, any other complaint may be only a symptom.
      const diagnostics = program.configErrors.length > 0 ? program.configErrors : analysis.diagnostics;
      return { ...analysis, diagnostics, dependencies: [...dependencies], missing: [...missing] };
    },
    engineFor: (needs) => refresh(needs).program.engine,
  };
}
