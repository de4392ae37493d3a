import { isBuiltin } from "node:module";
import { dirname, extname, isAbsolute, join, resolve } from "node:path";
import { resolveExports, resolveImports } from "resolve-pkg-maps";
import { isInstalled } from "../installed.js";
import type { TrackedDisk } from "../staleness/tracked-disk.js";
import { realPath, SOURCE_FILE, withForwardSlashes } from "./disk.js";
import type { Locator, Manifest } from "./locator.js";

const IMPLIED_EXTENSIONS = [".ts", ".tsx", ".js", ".jsx", ".d.ts"];
const WRITTEN_EXTENSIONS: Record<string, string[]> = {
  ".js": IMPLIED_EXTENSIONS,
  ".jsx": [".tsx", ".jsx"],
  ".mjs": [".mts", ".mjs", ".d.mts"],
  ".cjs": [".cts", ".cjs", ".d.cts"],
};

/** The files that TypeScript lets a path stand for, best first: `./x.js` and `./x` may both mean x.ts. */
export function spellingsOf(path: string): string[] {
  const extension = extname(path);
  const stem = path.slice(0, path.length - extension.length);
  const written = WRITTEN_EXTENSIONS[extension]?.map((other) => stem + other);
  if (written) return written;
  if (SOURCE_FILE.test(path) || extension === ".json") return [path];
  return [path, join(path, "index")].flatMap((base) => IMPLIED_EXTENSIONS.map((implied) => base + implied));
}

export const isPath = (specifier: string): boolean => /^\.\.?(?:\/|$)/.test(specifier) || isAbsolute(specifier);

/** Where an import leads. */
export interface Resolution {
  /** One of the user's own files, by its real path. */
  file?: string;
  /** The package that it names. Installed ones are not looked into. */
  manifest?: Manifest;
  isLinked?: boolean;
  /** The paths at which a new file would be found first. */
  missing: string[];
}

function firstFile(disk: TrackedDisk, paths: string[]): Resolution {
  const candidates = paths.flatMap(spellingsOf).map(withForwardSlashes);
  const found = candidates.find(disk.isFile);
  if (!found) return { missing: candidates };
  // The file's real path depends on any link above it.
  disk.note("kind", dirname(found));
  return { file: realPath(found), missing: candidates.slice(0, candidates.indexOf(found)) };
}

function targetsIn(manifest: Manifest, request: string, customConditions: string[]): string[] {
  const { exports, imports = {}, types, module, main } = manifest;
  const conditions = [...customConditions, "types", "import", "require", "node"];
  try {
    if (request.startsWith("#")) return resolveImports(imports, request, conditions);
    if (exports) return resolveExports(exports, request, conditions);
  } catch {
    // The package has no such entry, which is for the compiler to report.
    return [];
  }
  return request ? [request] : [types, module, main, "index"].flatMap((entry) => entry ?? []);
}

/** Follows an import without a compiler: through relative paths, aliases, `#imports` and workspace packages. */
export function resolveImport(locator: Locator, specifier: string, importer: string): Resolution {
  const { disk } = locator;
  if (isPath(specifier)) return firstFile(disk, [resolve(dirname(importer), specifier)]);
  if (isBuiltin(specifier)) return { missing: [] };

  const config = locator.configOf(importer);
  const aliased = firstFile(disk, config?.aliasesOf(specifier) ?? []);
  if (aliased.file) return aliased;

  const [, name = "", request = specifier] = /^((?:@[^/]+\/)?[^/#]+)\/?(.*)$/.exec(specifier) ?? [];
  const own = locator.manifestOf(importer);
  const manifest = !name || (own?.name === name && own.exports) ? own : locator.findPackage(name, importer);
  if (!manifest) return aliased;
  if (isInstalled(realPath(manifest.path))) return { manifest, missing: [] };

  const targets = targetsIn(manifest, request, config?.compilerOptions.customConditions ?? []);
  const paths = targets.map((target) => join(dirname(manifest.path), target));
  return { ...firstFile(disk, paths), manifest, isLinked: true };
}
