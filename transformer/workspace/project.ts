import { type FileAnalysis, isError } from "../analysis.js";
import type { Engine } from "../engines/engine.js";
import { isInstalled } from "../installed.js";
import type { Compiler, ConfigSource } from "./compiler.js";
import { isFile, readText, type Stamp, stampOf } from "./disk.js";
import { outlineOf } from "./outline.js";
import { createProgramLoader, type ProgramNeeds } from "./programs.js";
import { type Reading, startReading } from "./reading.js";
import type { Survey } from "./survey.js";
import type { WorkspaceAnalysis } from "./types.js";

/** The files of one config, and the engine that they share. */
export interface Project {
  analyse(needs: ProgramNeeds, text: string): WorkspaceAnalysis;
  engineFor(needs: ProgramNeeds): Engine;
}

/** A result that can outlive its program. */
interface Kept {
  text: string;
  result: WorkspaceAnalysis;
  lineage: symbol;
  stamps: (Stamp | undefined)[];
}

const hasErrors = ({ diagnostics }: FileAnalysis): boolean => diagnostics.some(isError);

export function createProject(compiler: Compiler, source: ConfigSource): Project {
  const loadProgram = createProgramLoader(compiler, source);
  /** Where a new file would change what an import leads to. */
  const awaited = new Set<string>();
  const kept = new Map<string, Kept>();
  let failures: { survey: Survey; files: Set<string> } | undefined;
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
      program.toolFiles.has(fileName) &&
      program.engine.sourceFile(fileName)?.text === text &&
      analysisOf(fileName).dependencies.every(isCurrent);
    return isUsable ? latest.reading : undefined;
  }

  /** What could not be found may have been created since, or be declared by a file that was left out. */
  function deservesSecondLook(reading: Reading, { fileName, survey }: ProgramNeeds): boolean {
    const { program, analysisOf, metUnresolvedType } = reading;
    if (!hasErrors(analysisOf(fileName))) return metUnresolvedType() && !program.isThorough;
    // One broken type can fail every file in a pass, and one look serves them all.
    if (failures?.survey === survey && program.isThorough && !failures.files.has(fileName)) {
      failures.files.add(fileName);
      return false;
    }
    failures = { survey, files: new Set([fileName]) };
    return true;
  }

  function analyseAfresh(needs: ProgramNeeds, text: string): WorkspaceAnalysis {
    const { fileName, survey, settingsFiles } = needs;
    const first = reuse(needs, text) ?? refreshWith(needs, text);
    const { program, analysisOf } = deservesSecondLook(first, needs)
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
    const result = { ...analysis, diagnostics, dependencies: [...dependencies], missing: [...missing] };
    const stamps = result.dependencies.map((path) => program.stamps.get(path));
    if (hasErrors(result)) kept.delete(fileName);
    else kept.set(fileName, { text, result, lineage: program.lineage, stamps });
    return result;
  }

  /** Some watchers pass every file through again after each edit. Most of the results still hold. */
  function recall(needs: ProgramNeeds, text: string): WorkspaceAnalysis | undefined {
    const known = kept.get(needs.fileName);
    if (known?.text !== text) return undefined;
    if (known.result.dependencies.some((path, index) => stampOf(path) !== known.stamps[index])) return undefined;
    const { program } = latest?.survey === needs.survey ? latest.reading : refresh(needs);
    return program.lineage === known.lineage ? known.result : undefined;
  }

  return {
    analyse: (needs, text) => recall(needs, text) ?? analyseAfresh(needs, text),
    engineFor: (needs) => refresh(needs).program.engine,
  };
}
