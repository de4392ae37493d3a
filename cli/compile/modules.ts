import { entryOf } from "../../runtime/json/maps.js";
import type { FileAnalysis } from "../../transformer/analysis.js";
import { isInstalled } from "../../transformer/installed.js";
import { isCompiledCopy } from "../../transformer/workspace/compiled-copy.js";
import { DECLARATION_FILE, SOURCE_FILE } from "../../transformer/workspace/disk.js";
import { resolveImport } from "../../transformer/workspace/resolve.js";
import { sharedWorkspace } from "../../transformer/workspace/workspace.js";
import { readTextFile } from "../process/text.js";
import { type Reference, referencesIn } from "./references.js";

/** One of the user's source files. */
export interface SourceModule {
  fileName: string;
  text: string;
  /** `target` is the source file that an import leads to. */
  references: (Reference & { target?: string })[];
  analysis: FileAnalysis | undefined;
}

const { scanner } = sharedWorkspace;

export const isOwnSource = (path: string): boolean =>
  SOURCE_FILE.test(path) && !DECLARATION_FILE.test(path) && !isInstalled(path);

/** Reads a module, and reads it again only after something that it depends on has changed. */
export const readModule = scanner.disk.remember((fileName: string): SourceModule => {
  scanner.disk.note("content", fileName);
  const text = readTextFile(fileName) ?? "";
  const found = isCompiledCopy(text) ? [] : sharedWorkspace.withSyntax(fileName, text, referencesIn);
  const references = found.map((reference) => {
    const file = reference.isModule ? resolveImport(scanner, reference.text, fileName).file : undefined;
    return { ...reference, target: file && isOwnSource(file) ? file : undefined };
  });
  return { fileName, text, references, analysis: sharedWorkspace.analyse(fileName, text) };
});

/** The entry, the modules with tools that it imports at any remove, and those that lie on the way to them. */
export function modulesToCopy(entry: string): SourceModule[] {
  const importersOf = new Map<string, string[]>([[entry, []]]);
  const needed = new Set([entry]);
  for (const fileName of importersOf.keys()) {
    const { references, analysis } = readModule(fileName);
    if (analysis?.calls.length || analysis?.diagnostics.length) needed.add(fileName);
    for (const { target } of references) if (target) entryOf(importersOf, target, () => []).push(fileName);
  }
  for (const fileName of needed) for (const importer of importersOf.get(fileName) ?? []) needed.add(importer);
  return [...needed].map((fileName) => readModule(fileName));
}
