import { entryOf } from "../../runtime/json/maps.js";
import { isInstalled } from "../../transformer/installed.js";
import type { TrackedDisk } from "../../transformer/staleness/tracked-disk.js";
import { isCompiledCopy } from "../../transformer/workspace/compiled-copy.js";
import { SOURCE_FILE } from "../../transformer/workspace/disk.js";
import type { Layout } from "../../transformer/workspace/layout.js";
import { resolveImport } from "../../transformer/workspace/resolve.js";
import type { WorkspaceAnalysis } from "../../transformer/workspace/types.js";
import { sharedWorkspace } from "../../transformer/workspace/workspace.js";
import { readTextFile } from "../process/text.js";
import { type Reference, referencesIn } from "./references.js";

/** One of the user's source files. */
export interface Module {
  fileName: string;
  text: string;
  /** `target` is the source file that an import leads to. */
  references: (Reference & { target?: string })[];
  analysis: WorkspaceAnalysis | undefined;
}

const isOwnSource = (path: string): boolean =>
  SOURCE_FILE.test(path) && !/\.d\.[cm]?ts$/.test(path) && !isInstalled(path);

/** Gives a function that reads a module, and reads it again only after something that it rests on has changed. */
export function createModuleReader(disk: TrackedDisk, layout: Layout): (fileName: string) => Module {
  return disk.remember((fileName: string) => {
    disk.note("content", fileName);
    const text = readTextFile(fileName) ?? "";
    const found = isCompiledCopy(text)
      ? []
      : sharedWorkspace.withCompiler(fileName, (compiler) => compiler.withSyntax(fileName, text, referencesIn));
    const references = found.map((reference) => {
      const file = reference.isModule ? resolveImport(disk, layout, reference.text, fileName).file : undefined;
      return { ...reference, target: file && isOwnSource(file) ? file : undefined };
    });
    const analysis = sharedWorkspace.analyse(fileName, text);
    if (analysis) disk.dependOn(analysis.facts);
    return { fileName, text, references, analysis };
  });
}

/** The entry, the modules with tools that it imports at any remove, and those that lie on the way to them. */
export function modulesToCopy(entry: string, read: (fileName: string) => Module): Module[] {
  const importersOf = new Map<string, string[]>([[entry, []]]);
  const needed = new Set([entry]);
  for (const fileName of importersOf.keys()) {
    const { references, analysis } = read(fileName);
    if (analysis?.calls.length || analysis?.diagnostics.length) needed.add(fileName);
    for (const { target } of references) if (target) entryOf(importersOf, target, () => []).push(fileName);
  }
  for (const fileName of needed) for (const importer of importersOf.get(fileName) ?? []) needed.add(importer);
  return [...needed].map((fileName) => read(fileName));
}
