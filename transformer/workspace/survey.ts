import { resolve } from "node:path";
import { memoise } from "../memoise.js";
import { isFile, readText, type Stamp, stampOf } from "./disk.js";
import { createLayout, type Layout } from "./layout.js";
import { ANY, type Link, type Outline, outlineOf } from "./outline.js";
import { isPath, type Resolution, resolveImport, SOURCE_FILE } from "./resolve.js";

const PACKAGE = "toolsig";
const COMPILED_EXPORTS = [ANY, "default", "tool", "schema"];
const NO_OUTLINE: Outline = { imports: [], specifiers: [], relays: () => [], declaresGlobals: () => false };

/** What the user's files look like without a compiler. It remembers its answers, so make another to see changes. */
export interface Survey extends Layout {
  /** The file as it is on disk at this moment. */
  outlineAt(fileName: string): Outline;
  /** Whether the module imports `tool` or `schema`, under any name and by any route. */
  mayHoldCalls(fileName: string, outline: Outline): boolean;
  /** The paths at which a new file would change what the module's imports lead to. */
  missingImports(fileName: string, outline?: Outline): string[];
}

/** Outlines that outlive a survey, each with the state of the file that it describes. */
type OutlineCache = Map<string, { stamp: Stamp; outline: Outline }>;

function createSurvey(outlines: OutlineCache): Survey {
  const layout = createLayout();
  const resolverFor = memoise((importer) => memoise((specifier) => resolveImport(layout, specifier, importer)));
  const resolvePath = memoise((path) => resolveImport(layout, path, path));
  /** Paths lead to the same file from anywhere, so importers share the answer. */
  const follow = (specifier: string, importer: string): Resolution =>
    isPath(specifier) ? resolvePath(resolve(importer, "..", specifier)) : resolverFor(importer)(specifier);
  /** Exports that are known not to lead to the package. */
  const deadEnds = new Set<string>();

  function outlineAt(fileName: string): Outline {
    const known = outlines.get(fileName);
    if (known?.stamp === stampOf(fileName)) return known.outline;
    const stamp = stampOf(fileName, Date.now());
    const outline = SOURCE_FILE.test(fileName) && isFile(fileName) ? outlineOf(readText(fileName)) : NO_OUTLINE;
    outlines.set(fileName, { stamp, outline });
    return outline;
  }
  const passedOnBy = memoise((fileName) => outlineAt(fileName).relays());

  const missingFor = (fileName: string, { specifiers }: Outline): string[] =>
    specifiers.flatMap((specifier) => follow(specifier, fileName).missing);
  const missingOnDisk = memoise((fileName) => missingFor(fileName, outlineAt(fileName)));

  /** For a package whose files cannot be followed: an installed one, or a linked one that is not built yet. */
  function mayReExport({ manifest, isLinked }: Resolution, name: string): boolean {
    if (manifest?.name === PACKAGE) return COMPILED_EXPORTS.includes(name);
    return Boolean(isLinked || manifest?.dependencies?.[PACKAGE] || manifest?.peerDependencies?.[PACKAGE]);
  }

  /** Ignoring names takes linear time, and settles most modules once for all of their exports. */
  function leadsToPackage(importer: string, { specifier, imported }: Link, ignoresNames: boolean): boolean {
    const seen = new Set<string>();
    const queue: [importer: string, specifier: string, name: string][] = [[importer, specifier, imported]];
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
      for (const link of passedOnBy(file)) {
        if (name !== ANY && link.exported !== ANY && link.exported !== name) continue;
        queue.push([file, link.specifier, link.isStar ? name : link.imported]);
      }
    }
    for (const key of seen) deadEnds.add(key);
    return false;
  }

  return {
    ...layout,
    outlineAt,
    mayHoldCalls: (fileName, { imports }) =>
      imports.some((link) => leadsToPackage(fileName, link, true) && leadsToPackage(fileName, link, false)),
    missingImports: (fileName, outline) => (outline ? missingFor(fileName, outline) : missingOnDisk(fileName)),
  };
}

/**
 * Gives a function that supplies the survey for each file a host asks about. One survey serves a whole pass over the
 * files, as one for each would take quadratic time. It ends when a file comes round again, or after a moment.
 */
export function createSurveyor(): (visited?: string) => Survey {
  const outlines: OutlineCache = new Map();
  const visits = new Map<string, number>();
  let current: { survey: Survey; pass: number; startedAt: number } | undefined;

  return (visited) => {
    const pass = visited ? (visits.get(visited) ?? 0) + 1 : 0;
    if (visited) visits.set(visited, pass);
    // Starting again costs time for each file, so a larger project waits longer.
    const lifetimeMs = 1000 + 2 * outlines.size;
    const now = performance.now();
    if (!current || pass > current.pass || now > current.startedAt + lifetimeMs) {
      current = { survey: createSurvey(outlines), pass: Math.max(pass, current?.pass ?? 0), startedAt: now };
    }
    return current.survey;
  };
}
