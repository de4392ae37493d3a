import type { Engine } from "./engines/engine.js";

interface Module {
  imports: string[];
  /** Whether files that do not import it can see what it declares. */
  isGlobal: boolean;
}

/** The compilers keep these on a source file without declaring them. */
interface ModuleFacts {
  externalModuleIndicator?: unknown;
  moduleAugmentations?: readonly unknown[];
}

/** Tells which files an edit can reach. */
export class ImportGraph {
  readonly #modules = new Map<string, Module>();

  /** Reads these files anew. Gives them and all that import them, or `undefined` if any file may be affected. */
  update(engine: Engine, fileNames: readonly string[]): Set<string> | undefined {
    let isGlobal = false;
    for (const fileName of fileNames) {
      const file = engine.sourceFile(fileName);
      const { externalModuleIndicator, moduleAugmentations } = (file ?? {}) as ModuleFacts;
      const module = {
        imports: file ? engine.importedFiles(file) : [],
        isGlobal: !externalModuleIndicator || Boolean(moduleAugmentations?.length),
      };
      isGlobal ||= this.#modules.get(fileName)?.isGlobal ?? true;
      this.#modules.set(fileName, module);
    }
    const affected = this.#withImporters(fileNames);
    return isGlobal || [...affected].some((fileName) => this.#modules.get(fileName)?.isGlobal) ? undefined : affected;
  }

  #withImporters(fileNames: readonly string[]): Set<string> {
    const importers = new Map<string, string[]>();
    for (const [importer, { imports }] of this.#modules) {
      for (const imported of imports) importers.get(imported)?.push(importer) ?? importers.set(imported, [importer]);
    }
    const reached = new Set(fileNames);
    for (const fileName of reached) for (const importer of importers.get(fileName) ?? []) reached.add(importer);
    return reached;
  }
}
