import { dirname } from "node:path";
import type { TrackedDisk } from "../staleness/tracked-disk.js";
import { readText, SOURCE_FILE, unlessUnreadable } from "./disk.js";
import { createLayout, type Layout } from "./layout.js";
import { ANY, type Link, type Outline, outlineOf } from "./outline.js";
import { isPath, type Resolution, resolveImport } from "./resolve.js";

const PACKAGE = "toolsig";
/** The exports whose calls the compiler must see. */
const COMPILED_EXPORTS = [ANY, "default", "tool", "toolset", "toolsOf", "schema"];
/** Stands for a file in UTF-16, which only the compilers decode. It may hold calls, pass on `tool` and add globals. */
const UNREADABLE_MODULE = `import * as all from "${PACKAGE}"; export * from "${PACKAGE}"; declare global {}`;

/** What can be told about the user's files without a compiler. */
export interface Survey extends Layout {
  outlineAt(fileName: string): Outline;
  /** Whether a module imports one of the compiled functions, under any name and by any route. */
  mayHoldCalls(fileName: string, outline: Outline): boolean;
  /** Those of these files on disk that may hold calls. */
  filesWithCalls(fileNames: readonly string[]): string[];
  /** The paths at which a new file would change what the module's imports lead to. */
  missingImports(fileName: string, outline?: Outline): string[];
}

export function createSurvey(disk: TrackedDisk): Survey {
  const layout = createLayout(disk);
  const resolutionOf = disk.remember((_key: string, specifier: string, importer: string) =>
    resolveImport(disk, layout, specifier, importer),
  );
  /** A relative path leads to the same file from every module in a folder, so they share the answer. */
  const follow = (specifier: string, importer: string): Resolution =>
    resolutionOf(`${specifier} ${isPath(specifier) ? dirname(importer) : importer}`, specifier, importer);

  const outlineAt = disk.remember((fileName: string) => {
    if (!SOURCE_FILE.test(fileName)) return outlineOf("export {}");
    disk.note("content", fileName);
    const text = unlessUnreadable(() => readText(fileName)) ?? "export {}";
    return outlineOf(text.startsWith("\uFFFD") ? UNREADABLE_MODULE : text);
  });

  /** Judges a package whose files cannot be followed: an installed one, or a linked one that is not built yet. */
  function mayReExport({ manifest, isLinked }: Resolution, name: string): boolean {
    if (manifest?.name === PACKAGE) return COMPILED_EXPORTS.includes(name);
    return Boolean(isLinked || manifest?.dependencies?.[PACKAGE] || manifest?.peerDependencies?.[PACKAGE]);
  }

  /**
   * Follows an import through re-exports. A search that ignores names visits each module once, and can rule it out for
   * all of its exports. `deadEnds` collects the exports that were ruled out, for later searches to skip.
   */
  function leadsToPackage(importer: string, link: Link, ignoresNames: boolean, deadEnds: Set<string>): boolean {
    const seen = new Set<string>();
    const queue: [importer: string, specifier: string, name: string][] = [[importer, link.specifier, link.imported]];
    for (const [from, target, wanted] of queue) {
      if (target === PACKAGE && COMPILED_EXPORTS.includes(wanted)) return true;
      if (target === PACKAGE || target.startsWith(`${PACKAGE}/`)) continue;
      const resolution = follow(target, from);
      const { file } = resolution;
      if (!file && mayReExport(resolution, wanted)) return true;
      const name = ignoresNames ? ANY : wanted;
      const key = `${name} ${file}`;
      if (!file || seen.has(key) || deadEnds.has(key) || deadEnds.has(`${ANY} ${file}`)) continue;
      seen.add(key);
      for (const relay of outlineAt(file).relays()) {
        if (name !== ANY && relay.exported !== ANY && relay.exported !== name) continue;
        queue.push([file, relay.specifier, relay.isStar ? name : relay.imported]);
      }
    }
    for (const key of seen) deadEnds.add(key);
    return false;
  }

  const mayHoldCalls = (fileName: string, { imports }: Outline, deadEnds = new Set<string>()): boolean =>
    imports.some((link) =>
      [true, false].every((ignoresNames) => leadsToPackage(fileName, link, ignoresNames, deadEnds)),
    );

  return {
    ...layout,
    outlineAt,
    mayHoldCalls,
    filesWithCalls(fileNames) {
      const deadEnds = new Set<string>();
      return fileNames.filter((fileName) => mayHoldCalls(fileName, outlineAt(fileName), deadEnds));
    },
    missingImports: (fileName, { specifiers } = outlineAt(fileName)) =>
      specifiers.flatMap((specifier) => follow(specifier, fileName).missing),
  };
}
