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
 * The checker reads files that leave no declaration behind, such as barrels and the inputs of a conditional type,
 * so a result depends on everything that the consulted files import. Installed packages are not searched, only listed.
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
