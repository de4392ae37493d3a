import type * as TS from "typescript";
import type { FileAnalysis } from "../../analysis.js";
import type { Engine } from "../../engines/engine.js";
import { ImportGraph } from "../../import-graph.js";

/** What the last program of a watched project was made of, and what it compiled to. */
interface Memory {
  /** The options, the files and where each import leads. When any of these changes, everything is redone. */
  structure: string;
  texts: Map<string, string>;
  graph: ImportGraph;
  analyses: FileAnalysis[];
}

/** By tsconfig. A watcher makes a new program for each edit, and gives a transformer nowhere else to keep anything. */
const memories = new Map<unknown, Memory>();

/** Analyses only the files that the edits since the last program can reach. */
export function analyseAfterEdits(
  engine: Engine,
  options: TS.CompilerOptions,
  files: readonly TS.SourceFile[],
  analyseWhere: (isWanted: (fileName: string) => boolean) => FileAnalysis[],
): FileAnalysis[] {
  const structure = JSON.stringify([
    options,
    files.map((file) => [file.fileName, file.impliedNodeFormat, engine.importedFiles(file)]),
  ]);
  const last = memories.get(options.configFilePath);
  const kept = last?.structure === structure ? last : undefined;
  const graph = kept?.graph ?? new ImportGraph();
  const edited = files
    .filter(({ fileName, text }) => kept?.texts.get(fileName) !== text)
    .map(({ fileName }) => fileName);
  const reached = graph.update(engine, edited);
  const isStale = (fileName: string): boolean => reached?.has(fileName) ?? true;

  const analyses = [...(kept?.analyses.filter(({ fileName }) => !isStale(fileName)) ?? []), ...analyseWhere(isStale)];
  const texts = new Map(files.map(({ fileName, text }) => [fileName, text]));
  memories.set(options.configFilePath, { structure, texts, graph, analyses });
  return analyses;
}
