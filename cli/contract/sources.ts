// Finds the source files that a contract covers.
import { relative } from "node:path";
import type * as ts from "typescript";
import type { Engine } from "../../transformer/engines/engine.js";
import { reportDiagnostics } from "../../transformer/hosts/common/compile.js";
import { isCompiledCopy } from "../../transformer/workspace/compiled-copy.js";
import { foldersAbove, fullPath, isFile, realPath } from "../../transformer/workspace/disk.js";
import { mistakesIn } from "../../transformer/workspace/project.js";
import { resolveImport } from "../../transformer/workspace/resolve.js";
import { sharedWorkspace } from "../../transformer/workspace/workspace.js";
import { inBuildOrder } from "../build/request.js";
import { isOwnSource } from "../compile/modules.js";
import { referencesIn } from "../compile/references.js";
import { sourcePath } from "../load/source-path.js";
import { UsageError } from "../process/errors.js";

const { scanner } = sharedWorkspace;

/** The files of the nearest config, and of those that it references. */
function projectFiles(): string[] {
  const root = foldersAbove(fullPath("tsconfig.json"))
    .flatMap((folder) => [fullPath(folder, "tsconfig.json"), fullPath(folder, "jsconfig.json")])
    .find(isFile);
  if (!root)
    throw new UsageError("there is no tsconfig.json here or above. Name the file that your program starts at.");
  const files = inBuildOrder([root], (path) => scanner.configAt(path)?.references ?? []).flatMap((path) => {
    const config = sharedWorkspace.parseConfig(path);
    reportDiagnostics(mistakesIn(config));
    return config.fileNames.filter(isOwnSource);
  });
  if (files.length === 0) throw new UsageError(`${relative(".", root)} includes no source files.`);
  return files;
}

function importsOf({ SyntaxKind }: Engine, file: ts.SourceFile): string[] {
  return referencesIn({ file, SyntaxKind })
    .flatMap(({ text, isModule }) => (isModule && resolveImport(scanner, text, file.fileName).file) || [])
    .filter(isOwnSource);
}

/**
 * Gives a file, or else the project's files, and the user's files that those import. They come in groups, each with an
 * engine that is good until the next group is asked for.
 */
export function* sourcesOf(entry: string | undefined): Generator<{ engine: Engine; files: ts.SourceFile[] }> {
  const wanted = new Set(entry === undefined ? projectFiles() : [realPath(sourcePath(entry))]);
  const done = new Set<string>();
  for (const first of wanted) {
    if (done.has(first)) continue;
    const engine = sharedWorkspace.engineFor(first);
    const config = scanner.configOf(first);
    const files: ts.SourceFile[] = [];
    for (const fileName of wanted) {
      // A file is read under its own config, as a build reads it.
      const file =
        !done.has(fileName) && scanner.configOf(fileName)?.path === config?.path && engine.sourceFile(fileName);
      if (!file) continue;
      done.add(fileName);
      if (!isCompiledCopy(file.text)) {
        files.push(file);
        for (const imported of importsOf(engine, file)) wanted.add(imported);
      } else if (entry !== undefined) {
        const copy = relative(".", fileName);
        throw new UsageError(`${copy} is a compiled copy. Name the file that it was made from, or no file at all.`);
      }
    }
    if (!done.has(first)) throw new Error(`TypeScript did not load ${first}`);
    yield { engine, files };
  }
}
