import { existsSync, readFileSync, realpathSync } from "node:fs";
import { createRequire, isBuiltin } from "node:module";
import { dirname, join, resolve } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";
import { parse } from "es-module-lexer";
import { moduleResolve } from "import-meta-resolve";
import {
  type Format,
  formatOf,
  loadSource,
  needsTranspiling,
  resolveSource,
} from "../../transformer/hosts/register/modules.js";
import { isInstalled } from "../../transformer/installed.js";
import { foldersAbove } from "../../transformer/workspace/disk.js";
import { outlineOf } from "../../transformer/workspace/outline.js";
import { isPath, SOURCE_FILE, spellingsOf } from "../../transformer/workspace/resolve.js";
import { sharedWorkspace } from "../../transformer/workspace/workspace.js";
import type { ImageModule } from "./image.js";

export interface ModuleGraph {
  format: Format;
  /** The compiled modules, the entry first. Absent where only running them can tell what they import. */
  modules: Map<string, ImageModule> | undefined;
  dependencies: string[];
  missing: string[];
}

const IMPORT_CONDITIONS = new Set(["node", "import", "module-sync", "node-addons"]);
/** Ways to load a module that no list of specifiers shows. */
const UNLISTED_LOADING = {
  module: /\bcreateRequire\b|\bimport\.meta\b(?!\.(?!resolve\b)\w)/,
  commonjs: /\bcreateRequire\b|\bimport\(|\brequire\b(?!\(["'][^"'\\]*["']\)|\.main\b)\s*[(.,)]/,
};

/** The specifiers in a module, or `undefined` if some are computed. */
function specifiersIn(code: string, format: Format): string[] | undefined {
  if (UNLISTED_LOADING[format].test(code)) return undefined;
  if (format === "commonjs") return outlineOf(code).specifiers;
  const imports = parse(code)[0].filter(({ type }) => type !== "import-meta");
  const specifiers = imports.flatMap((found) => ("glob" in found && found.glob ? [] : (found.specifier ?? [])));
  return specifiers.length === imports.length ? specifiers : undefined;
}

function resolveByNode(specifier: string, importer: string, format: Format): string | undefined {
  try {
    if (format === "commonjs") return createRequire(importer).resolve(specifier);
    const url = moduleResolve(specifier, pathToFileURL(importer), IMPORT_CONDITIONS);
    return url.search || url.hash ? undefined : fileURLToPath(url);
  } catch {
    // Node words the failure best, and the code may be ready for it.
    return undefined;
  }
}

/** The paths at which a file's coming or going would send the specifier elsewhere. */
function candidatesFor(specifier: string, importer: string): string[] {
  if (isPath(specifier)) return spellingsOf(resolve(dirname(importer), specifier));
  const [name = ""] = /^(?:@[^/]+\/)?[^/]+/.exec(specifier) ?? [];
  return [
    ...(sharedWorkspace.configOf(importer)?.aliasesOf(specifier) ?? []).flatMap(spellingsOf),
    ...foldersAbove(importer).map((folder) => join(folder, "node_modules", name, "package.json")),
  ];
}

/** Compiles a file and every source that it imports. Throws the first file's errors. */
export function readModuleGraph(entry: string): ModuleGraph {
  const format = formatOf(entry);
  const modules = new Map<string, ImageModule>();
  const consulted = new Set<string>();
  const missing = new Set<string>();
  /** Plain JavaScript runs in place, where Node alone follows its imports. */
  const neededInPlace = new Set<string>();
  const queue = new Set([entry]);

  function read(fileName: string): boolean {
    const ownFormat = formatOf(fileName);
    const source = loadSource(fileName, ownFormat);
    const settings = foldersAbove(fileName).flatMap((folder) =>
      ["package.json", "tsconfig.json"].map((name) => join(folder, name)),
    );
    for (const path of [...source.dependencies, ...settings]) consulted.add(path);
    for (const path of source.missing ?? []) missing.add(path);
    const code = source.value ?? readFileSync(fileName, "utf8");
    const specifiers = specifiersIn(code, ownFormat);
    if (!specifiers || (source.value !== undefined && ownFormat !== format)) return false;

    const links = new Map<string, string>();
    for (const specifier of specifiers.filter((name) => !isBuiltin(name))) {
      for (const path of candidatesFor(specifier, fileName)) consulted.add(path);
      const [own, byNode] = [resolveSource(specifier, fileName), resolveByNode(specifier, fileName, ownFormat)];
      const target = own ? realpathSync(own) : byNode;
      if (!target || (source.value === undefined && target !== byNode)) return false;
      if (source.value === undefined) neededInPlace.add(target);
      if (SOURCE_FILE.test(target) && (needsTranspiling(target) || !isInstalled(target))) queue.add(target);
      links.set(specifier, target);
    }
    if (source.value !== undefined) modules.set(fileName, { code, links: Object.fromEntries(links) });
    return true;
  }

  let isStatic = true;
  for (const fileName of queue) isStatic &&= read(fileName);
  isStatic &&= modules.has(entry) && ![...neededInPlace].some((fileName) => modules.has(fileName));
  for (const path of consulted) if (!existsSync(path)) missing.add(path);
  return {
    format,
    modules: isStatic ? modules : undefined,
    dependencies: [...consulted].filter((path) => !missing.has(path)),
    missing: [...missing],
  };
}
