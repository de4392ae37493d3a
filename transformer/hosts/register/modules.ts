// How Node should find and read a source file. Both of its module systems are hooked with these.
import { readFileSync } from "node:fs";
import { dirname, resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { isInstalled } from "../../installed.js";
import { isFile } from "../../workspace/disk.js";
import { isPath, spellingsOf } from "../../workspace/resolve.js";
import { sharedWorkspace } from "../../workspace/workspace.js";
import { type Computed, cached } from "../common/cache.js";
import { compileOrThrow } from "../common/cached-compile.js";
import { withInlineMap } from "../common/compile.js";
import { isTypeScript, syntaxOf, transpile } from "../common/transpile.js";

export type Format = "module" | "commonjs";

/** Whether Node cannot run the file as it is written. */
export const needsTranspiling = (fileName: string): boolean => isTypeScript(fileName) || syntaxOf(fileName) === "jsx";

/** The file that a path or alias means to TypeScript. `undefined` leaves the specifier to Node. */
export function resolveSource(specifier: string, importer: string): string | undefined {
  if (isInstalled(importer) && !isTypeScript(importer)) return undefined;
  const paths = isPath(specifier)
    ? [resolve(dirname(importer), specifier)]
    : (sharedWorkspace.configOf(importer)?.aliasesOf(specifier) ?? []);
  // JavaScript means the very file that it names, if there is one.
  const candidates = paths.flatMap((path) =>
    isTypeScript(importer) ? spellingsOf(path) : [path, ...spellingsOf(path)],
  );
  return candidates.find((path) => !/\.d\.[cm]?ts$/.test(path) && isFile(path));
}

function commonJsImportMeta(filename: string): { define: Record<string, string> } {
  const meta = { url: pathToFileURL(filename).href, filename, dirname: dirname(filename) };
  return { define: { "import.meta": JSON.stringify(meta) } };
}

function toJavaScript(fileName: string, source: string, format: Format): string {
  const inputs = [source, process.versions.node, sharedWorkspace.configOf(fileName)?.compilerOptions];
  return cached({ fileName, kind: format, inputs }, () => {
    const { code } = transpile(fileName, source, {
      format: format === "module" ? "esm" : "cjs",
      platform: "node",
      target: `node${process.versions.node}`,
      sourcemap: "inline",
      // Node parses each map as it loads the module, and can read the source from the disk.
      sourcesContent: false,
      ...(format === "commonjs" && commonJsImportMeta(fileName)),
    });
    return { value: code, dependencies: [] };
  }).value;
}

/** What Node should run for a file. The value is `undefined` for JavaScript that holds no calls. */
export function loadSource(fileName: string, format: Format): Computed<string | undefined> {
  if (isInstalled(fileName) && !isTypeScript(fileName)) return { value: undefined, dependencies: [] };
  const text = readFileSync(fileName, "utf8");
  const { output, dependencies = [], missing } = compileOrThrow(fileName, text) ?? {};
  const source = output && withInlineMap(output);
  return {
    value: needsTranspiling(fileName) ? toJavaScript(fileName, source ?? text, format) : source,
    dependencies: [fileName, ...dependencies, ...(sharedWorkspace.configOf(fileName)?.files ?? [])],
    missing,
  };
}

/** Follows the extension and the package's `type`. Where neither decides, it is CommonJS unless it cannot be. */
export function formatOf(fileName: string): Format {
  if (/\.[cm][jt]s$/.test(fileName)) return /\.m[jt]s$/.test(fileName) ? "module" : "commonjs";
  if (sharedWorkspace.manifestOf(fileName)?.type === "module") return "module";
  const text = readFileSync(fileName, "utf8");
  const hasTopLevelAwait = (): boolean => {
    try {
      transpile(fileName, text, { format: "cjs" });
      return false;
    } catch (error) {
      return /top-level await/i.test(String(error));
    }
  };
  if (!/\bawait\b/.test(text)) return "commonjs";
  const key = { fileName, kind: "await", inputs: text };
  return cached(key, () => ({ value: hasTopLevelAwait(), dependencies: [] })).value ? "module" : "commonjs";
}
