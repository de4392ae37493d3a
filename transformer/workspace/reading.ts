import { analyse } from "../analyse.js";
import type { FileAnalysis } from "../analysis.js";
import type { Engine } from "../engines/engine.js";
import type { Program } from "./programs.js";

/** What has been read from one program. */
export interface Reading {
  program: Program;
  analysisOf(fileName: string): FileAnalysis;
  metUnresolvedType(): boolean;
}

export function startReading(program: Program): Reading {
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
    const unread = [...program.toolFiles].filter((other) => other !== fileName && !analyses.has(other));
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
