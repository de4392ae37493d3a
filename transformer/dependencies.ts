import type * as ts from "typescript";
import type { Engine } from "./engines/engine.js";
import { isInstalled } from "./installed.js";
import { memoise } from "./memoise.js";

/** The same engine, which also adds the file of each declaration that it hands out to `consulted`. */
export function recording(engine: Engine, consulted: Set<ts.SourceFile>): Engine {
  return {
    ...engine,
    declarationsOf(symbol) {
      const declarations = engine.declarationsOf(symbol);
      for (const declaration of declarations) consulted.add(declaration.getSourceFile());
      return declarations;
    },
  };
}

/**
 * Lists the consulted files and all that they import, for a host to watch. Declarations alone would miss files that the
 * checker only passed through, such as barrels. A file of an installed package is listed, but its imports are not.
 */
export function createDependencyLister(engine: Engine): (consulted: Iterable<ts.SourceFile>) => Set<string> {
  const importsOf = memoise((fileName) => {
    const file = isInstalled(fileName) ? undefined : engine.sourceFile(fileName);
    return file ? engine.importedFiles(file) : [];
  });

  return (consulted) => {
    const found = new Set(Array.from(consulted, ({ fileName }) => fileName));
    for (const fileName of found) for (const imported of importsOf(fileName)) found.add(imported);
    return found;
  };
}
