import Module, { createRequire } from "node:module";
import { pathToFileURL } from "node:url";
import { isInstalled } from "../../installed.js";
import { ownFile } from "../../own-file.js";
import { isFile, SOURCE_FILE } from "../../workspace/disk.js";
import { GENERATION_QUERY, load, resolve } from "./hooks.js";
import { formatOf, loadSource, needsTranspiling, resolveSource, withoutMarker } from "./modules.js";

/** Node 20 has no public hooks for `require`. Every TypeScript runner wraps these two instead. */
interface CommonJsLoader {
  _resolveFilename(request: string, parent: { filename?: string | null } | undefined, ...rest: unknown[]): string;
  prototype: { _compile(content: string, fileName: string, format?: string): unknown };
  registerHooks?(hooks: object): unknown;
}

const INSTALLED = Symbol.for("toolsig.hooks");

let isWorking = false;

/**
 * The hooks require libraries as they work, and must not run again for those. Where toolsig or the compiler is linked,
 * its files are outside node_modules and would be taken for the user's own.
 */
function unlessNested<Result>(work: () => Result): Result | undefined {
  if (isWorking) return undefined;
  isWorking = true;
  try {
    return work();
  } finally {
    isWorking = false;
  }
}

function hookRequire(loader: CommonJsLoader): void {
  const { _resolveFilename } = loader;
  const { _compile } = loader.prototype;
  loader._resolveFilename = function (request, parent, ...rest) {
    const importer = parent?.filename;
    const found = importer ? unlessNested(() => resolveSource(request, importer)) : undefined;
    return _resolveFilename.call(this, found ?? withoutMarker(request), parent, ...rest);
  };
  // `_compile` is the last step of loading, so our source is used whether tsx is registered before us or after.
  loader.prototype._compile = function (content, fileName, format) {
    const isSource = SOURCE_FILE.test(fileName) && isFile(fileName);
    const source = isSource ? unlessNested(() => loadSource(fileName, "commonjs")) : undefined;
    if (source === undefined) return _compile.call(this, content, fileName, format);
    return _compile.call(this, source, fileName, needsTranspiling(fileName) ? "commonjs" : format);
  };
}

/**
 * The first release of each Node in which `module.registerHooks` leaves CommonJS packages intact. Before these, such a
 * package gets a `require` with no `cache`, and beside tsx it fails with ERR_INVALID_RETURN_PROPERTY_VALUE.
 * See https://github.com/nodejs/node/issues/57327.
 */
const FIRST_SOUND_RELEASES: Record<number, string> = { 22: "22.22.3", 24: "24.11.1", 25: "25.1.0" };

function hasSoundSyncHooks(): boolean {
  const { node } = process.versions;
  const first = FIRST_SOUND_RELEASES[Number.parseInt(node, 10)] ?? "26.0.0";
  return node.localeCompare(first, "en", { numeric: true }) >= 0;
}

/** Lets this process import and require TypeScript, with its tools compiled. */
export function installHooks(): void {
  if (INSTALLED in process) return;
  Object.defineProperty(process, INSTALLED, { value: true });
  process.setSourceMapsEnabled(true);
  const loader = Module as unknown as CommonJsLoader;
  hookRequire(loader);
  if (loader.registerHooks && hasSoundSyncHooks()) {
    loader.registerHooks({ resolve, load });
  } else {
    Module.register(ownFile("dist/esm/transformer/hosts/register/thread.js"));
  }
}

/**
 * Loads a TypeScript or JavaScript file, by its absolute path, and gives its exports.
 * With a new `generation`, it runs again, and so do the project's own files that it imports.
 */
export async function importSource(fileName: string, generation?: number): Promise<Record<string, unknown>> {
  installHooks();
  const requireFile = createRequire(fileName);
  if (generation)
    for (const path of Object.keys(requireFile.cache)) if (!isInstalled(path)) delete requireFile.cache[path];
  // Through `import`, a CommonJS file's default export would be its whole `exports`.
  if (needsTranspiling(fileName) && formatOf(fileName) === "commonjs") return requireFile(fileName);
  return import(pathToFileURL(fileName).href + (generation ? GENERATION_QUERY + generation : ""));
}
