import { entryOf } from "../../runtime/json/maps.js";
import type { Engine } from "../engines/engine.js";

interface GraphNode {
  imports: string[];
  /** Whether files that do not import it can see what it declares. */
  isGlobal: boolean;
}

/** The user's own files, by name. */
export type ImportGraph = Map<string, GraphNode>;

/** The compilers keep these on a source file without declaring them. */
interface ModuleMarks {
  externalModuleIndicator?: unknown;
  moduleAugmentations?: readonly unknown[];
}

export function readNode(engine: Engine, fileName: string): GraphNode {
  const file = engine.sourceFile(fileName);
  if (!file) return { imports: [], isGlobal: true };
  const { externalModuleIndicator, moduleAugmentations } = file as ModuleMarks;
  const isGlobal =
    !externalModuleIndicator || Boolean(moduleAugmentations?.length) || file.text.includes("export as namespace");
  return { imports: engine.importedFiles(file), isGlobal };
}

/** These files, and all in the graph that import them at any remove. */
function withImporters(fileNames: readonly string[], graph: ImportGraph): Set<string> {
  const importers = new Map<string, string[]>();
  for (const [importer, { imports }] of graph) {
    for (const imported of imports) entryOf(importers, imported, () => []).push(importer);
  }
  const reached = new Set(fileNames);
  for (const fileName of reached) for (const importer of importers.get(fileName) ?? []) reached.add(importer);
  return reached;
}

/** Reads the edited files again. Gives them and all that import them, or `undefined` if any file may be affected. */
export function applyEdits(graph: ImportGraph, engine: Engine, edited: readonly string[]): Set<string> | undefined {
  // Nothing is known of who imports a file that is not in the graph.
  const isGlobal = (fileName: string): boolean => graph.get(fileName)?.isGlobal ?? true;
  const wasGlobal = edited.some(isGlobal);
  for (const fileName of edited) if (graph.has(fileName)) graph.set(fileName, readNode(engine, fileName));
  const reached = withImporters(edited, graph);
  return wasGlobal || [...reached].some(isGlobal) ? undefined : reached;
}
