// How Node should find and read a source file. Both of its module systems are hooked with these.
import { isBuiltin } from "node:module";
import { dirname, resolve } from "node:path";
import { isInstalled } from "../../installed.js";
import { DECLARATION_FILE, isFile, readSource } from "../../workspace/disk.js";
import { isPath, spellingsOf } from "../../workspace/resolve.js";
import { sharedWorkspace } from "../../workspace/workspace.js";
import { cached } from "../common/cache.js";
import { compileOrThrow, type Output, withInlineMap } from "../common/compile.js";
import { isTypeScriptFile, runTimeOptionsOf, transpile } from "../common/transpile.js";
import { hasTopLevelAwait, withoutImportMeta } from "./commonjs.js";

type Format = "module" | "commonjs";

/** Whether Node cannot run the file as it is written. */
export const needsTranspiling = (fileName: string): boolean => isTypeScriptFile(fileName) || fileName.endsWith(".jsx");

/**
 * Next.js gives these modules a meaning only in its own bundler. Elsewhere they are missing or throw, so a built-in module,
 * whose import does nothing, stands in for them.
 */
export const withoutMarker = (specifier: string): string =>
  specifier === "server-only" || specifier === "client-only" ? "process" : specifier;

/** A file within a package that lists no `exports`. Bundlers find `next/headers`, where Node wants `next/headers.js`. */
function filesInPackage(specifier: string, importer: string): string[] {
  const [, name, subpath] = /^((?:@[^/]+\/)?[^@/:#][^/]*)\/(.+)$/.exec(specifier) ?? [];
  const manifest = name && !isBuiltin(specifier) ? sharedWorkspace.scanner.findPackage(name, importer) : undefined;
  if (!manifest || manifest.exports) return [];
  return [".js", "/index.js"].map((ending) => resolve(dirname(manifest.path), subpath + ending));
}

/** The file that a path or alias means to TypeScript. `undefined` leaves the specifier to Node. */
export function resolveSource(specifier: string, importer: string): string | undefined {
  if (isInstalled(importer) && !isTypeScriptFile(importer)) return undefined;
  const paths = isPath(specifier)
    ? [resolve(dirname(importer), specifier)]
    : (sharedWorkspace.configOf(importer)?.aliasesOf(specifier) ?? []);
  // In JavaScript, `./x.js` means x.js if that exists. In TypeScript, x.ts comes first.
  const candidates = paths.flatMap((path) =>
    isTypeScriptFile(importer) ? spellingsOf(path) : [path, ...spellingsOf(path)],
  );
  return candidates.find((path) => !DECLARATION_FILE.test(path) && isFile(path));
}

/** The same for `import`, which unlike `require` adds no extension of its own. */
export function resolveImported(specifier: string, importer: string): string | undefined {
  const isLoose = isTypeScriptFile(importer) && !isPath(specifier);
  return resolveSource(specifier, importer) ?? (isLoose ? filesInPackage(specifier, importer).find(isFile) : undefined);
}

function toJavaScript(fileName: string, text: string, compiled: Output | undefined, format: Format): string {
  const source = compiled?.code ?? text;
  // Under "node16", unlike "commonjs", the compiler leaves `import()` as it is.
  const options = { ...runTimeOptionsOf(fileName), module: format === "module" ? "esnext" : "node16" };
  return cached({ fileName, kind: format, inputs: [source, options] }, () => {
    const runnable = format === "module" ? source : withoutImportMeta(fileName, source);
    const { code, map } = transpile(fileName, runnable, options, compiled?.map);
    // Node parses each map as it loads the module, and can read the source from the disk.
    return withInlineMap(fileName, { code, map: { ...map, sourcesContent: undefined } });
  });
}

/** What Node should run for a file. Gives `undefined` for JavaScript that holds no calls. */
export function loadSource(fileName: string, format: Format): string | undefined {
  if (isInstalled(fileName) && !isTypeScriptFile(fileName)) return undefined;
  const text = readSource(fileName);
  const compiled = compileOrThrow(fileName, text);
  if (needsTranspiling(fileName)) return toJavaScript(fileName, text, compiled, format);
  return compiled && withInlineMap(fileName, compiled);
}

/** Follows the extension and the package's `type`. Where neither decides, it is CommonJS unless it cannot be. */
export function formatOf(fileName: string): Format {
  if (/\.[cm][jt]s$/.test(fileName)) return /\.m[jt]s$/.test(fileName) ? "module" : "commonjs";
  if (sharedWorkspace.manifestOf(fileName)?.type === "module") return "module";
  const text = readSource(fileName);
  if (!/\bawait\b/.test(text)) return "commonjs";
  const awaits = cached({ fileName, kind: "await", inputs: text }, () => hasTopLevelAwait(fileName, text));
  return awaits ? "module" : "commonjs";
}
