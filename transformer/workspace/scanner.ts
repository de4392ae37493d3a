import { dirname } from "node:path";
import { readSource, realPath, SOURCE_FILE, unlessUnreadable } from "./disk.js";
import { Locator } from "./locator.js";
import { ANY_NAME, type Link, type Outline, outlineOf } from "./outline.js";
import { isPath, type Resolution, resolveImport } from "./resolve.js";

const PACKAGE = "toolsig";
/** The exports whose calls the compiler must see. */
const COMPILED_EXPORTS = [ANY_NAME, "default", "tool", "toolset", "toolsOf", "schema", "fromSchema"];
/** Stands for a file in UTF-16, which only the compilers decode. It may hold calls, pass on `tool` and add globals. */
const UNREADABLE_MODULE = `import * as all from "${PACKAGE}"; export * from "${PACKAGE}"; declare global {}`;

/** Judges a package whose files cannot be followed: an installed one, or a linked one that is not built yet. */
function mayReExport({ manifest, isLinked }: Resolution, name: string): boolean {
  if (manifest?.name === PACKAGE) return COMPILED_EXPORTS.includes(name);
  return Boolean(isLinked || manifest?.dependencies?.[PACKAGE] || manifest?.peerDependencies?.[PACKAGE]);
}

/** What can be told about the user's files without a compiler. */
export class Scanner extends Locator {
  readonly #outlineAt = this.disk.remember((fileName: string): Outline => {
    if (!SOURCE_FILE.test(fileName)) return outlineOf("export {}");
    this.disk.note("content", fileName);
    const text = unlessUnreadable(() => readSource(fileName)) ?? "export {}";
    return outlineOf(text.startsWith("\uFFFD") ? UNREADABLE_MODULE : text);
  });

  declaresGlobals = (fileName: string): boolean => this.#outlineAt(fileName).declaresGlobals();

  /** Whether a module imports one of the compiled functions, under any name and by any route. */
  mayHoldCalls(fileName: string, { imports }: Outline, deadEnds = new Set<string>()): boolean {
    // `fromSchema` is only checked, so JavaScript that uses nothing else needs no compiler.
    const links = /\.[cm]?tsx?$/.test(fileName) ? imports : imports.filter(({ imported }) => imported !== "fromSchema");
    return links.some((link) =>
      [true, false].every((ignoresNames) => this.#leadsToPackage(fileName, link, ignoresNames, deadEnds)),
    );
  }

  /** Those of these files on disk that may hold calls. */
  filesWithCalls(fileNames: readonly string[]): string[] {
    const deadEnds = new Set<string>();
    return fileNames.filter((fileName) => this.mayHoldCalls(fileName, this.#outlineAt(fileName), deadEnds));
  }

  /** The paths at which a new file would change what the module's imports lead to. */
  missingImports(fileName: string, { specifiers }: Outline = this.#outlineAt(fileName)): string[] {
    return specifiers.flatMap((specifier) => this.#follow(specifier, fileName).missing);
  }

  /** The packages that a module imports through a link, each by the path of its package.json on this side of the link. */
  linkedImports(fileName: string): string[] {
    return this.#outlineAt(fileName).specifiers.flatMap((specifier) => {
      const { manifest } = this.#follow(specifier, fileName);
      return manifest && manifest.name !== PACKAGE && realPath(manifest.path) !== manifest.path ? manifest.path : [];
    });
  }

  readonly #resolve = this.disk.remember((_key: string, specifier: string, importer: string) =>
    resolveImport(this, specifier, importer),
  );

  /** A relative path leads to the same file from every module in a folder, so they share the answer. */
  #follow(specifier: string, importer: string): Resolution {
    return this.#resolve(`${specifier} ${isPath(specifier) ? dirname(importer) : importer}`, specifier, importer);
  }

  /**
   * Whether an import leads to toolsig through re-exports. The quick search, which ignores names, visits each module
   * once, so it rules out a large barrel for all of its exports. `deadEnds` holds what earlier searches ruled out.
   */
  #leadsToPackage(importer: string, link: Link, ignoresNames: boolean, deadEnds: Set<string>): boolean {
    const seen = new Set<string>();
    const queue: [importer: string, specifier: string, name: string][] = [[importer, link.specifier, link.imported]];
    for (const [from, target, wanted] of queue) {
      if (target === PACKAGE && COMPILED_EXPORTS.includes(wanted)) return true;
      if (target === PACKAGE || target.startsWith(`${PACKAGE}/`)) continue;
      const resolution = this.#follow(target, from);
      const { file } = resolution;
      if (!file && mayReExport(resolution, wanted)) return true;
      const name = ignoresNames ? ANY_NAME : wanted;
      const key = `${name} ${file}`;
      if (!file || seen.has(key) || deadEnds.has(key) || deadEnds.has(`${ANY_NAME} ${file}`)) continue;
      seen.add(key);
      for (const relay of this.#outlineAt(file).relays()) {
        if (name !== ANY_NAME && relay.exported !== ANY_NAME && relay.exported !== name) continue;
        queue.push([file, relay.specifier, relay.isStar ? name : relay.imported]);
      }
    }
    for (const key of seen) deadEnds.add(key);
    return false;
  }
}
