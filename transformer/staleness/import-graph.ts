import { entryOf } from "../../runtime/json/maps.js";
import type { Engine } from "../engines/engine.js";

interface GraphNode {
  imports: string[];
  /** Whether files that do not import it can see what it declares. */
  isGlobal: boolean;
}

/** The compilers keep these on a source file without declaring them. */
interface ModuleMarks {
  externalModuleIndicator?: unknown;
  moduleAugmentations?: readonly unknown[];
}

function readNode(engine: Engine, fileName: string): GraphNode {
  const file = engine.sourceFile(fileName);
  if (!file) return { imports: [], isGlobal: true };
  const { externalModuleIndicator, moduleAugmentations } = file as ModuleMarks;
  const isGlobal =
    !externalModuleIndicator || Boolean(moduleAugmentations?.length) || file.text.includes("export as namespace");
  return { imports: engine.importedFiles(file), isGlobal };
}

/** Tells which files an edit can reach. */
export class ImportGraph {
  readonly #modules: Map<string, GraphNode>;

  constructor(engine: Engine, fileNames: readonly string[]) {
    this.#modules = new Map(fileNames.map((fileName) => [fileName, readNode(engine, fileName)]));
  }

  /** Reads the edited files again. Gives them and all that import them, or `undefined` if any file may be affected. */
  update(engine: Engine, edited: readonly string[]): Set<string> | undefined {
    let wasGlobal = false;
    for (const fileName of edited) {
      const before = this.#modules.get(fileName);
      // Nothing is known of who imports a file that is not in the graph.
      wasGlobal ||= before?.isGlobal ?? true;
      if (before) this.#modules.set(fileName, readNode(engine, fileName));
    }
    const reached = this.#withImporters(edited);
    return wasGlobal || [...reached].some((fileName) => this.#modules.get(fileName)?.isGlobal) ? undefined : reached;
  }

  #withImporters(fileNames: readonly string[]): Set<string> {
    const importers = new Map<string, string[]>();
    for (const [importer, { imports }] of this.#modules) {
      for (const imported of imports) entryOf(importers, imported, () => []).push(importer);
    }
    const reached = new Set(fileNames);
    for (const fileName of reached) for (const importer of importers.get(fileName) ?? []) reached.add(importer);
    return reached;
  }
}
