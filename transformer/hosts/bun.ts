// Not made with unplugin, whose adapter fails under `Bun.plugin` and loads each file asynchronously, which `require` cannot.
import { readFileSync } from "node:fs";
import { isAbsolute } from "node:path";
import { isInstalled } from "../installed.js";
import { readSource, SOURCE_FILE, unlessUnreadable } from "../workspace/disk.js";
import { outlineOf } from "../workspace/outline.js";
import { resolveImport } from "../workspace/resolve.js";
import { sharedWorkspace } from "../workspace/workspace.js";
import { compileOrThrow } from "./common/compile.js";
import { type Language, languageOf } from "./common/transpile.js";

interface Builder {
  /** Only `Bun.build` has it. */
  config?: unknown;
  onResolve(options: { filter: RegExp }, resolve: (request: { path: string; importer: string }) => undefined): unknown;
  onLoad(
    options: { filter: RegExp },
    load: (module: { path: string }) => { contents: string; loader?: Language } | undefined,
  ): unknown;
}

const exactly = (path: string): RegExp =>
  new RegExp(`^${path.replace(/[$()*+.?[\\\]^{|}]/g, "\\$&").replaceAll("/", "[\\\\/]")}$`);

/**
 * Before Bun 1.5, a run-time plugin must load each file that its filter matches, and Bun then takes that file for an ES
 * module. So only the files that may hold tools are matched, each by a filter of its own. Those versions tell a plugin of
 * the entry, but not of an import such as "@/tools", so the imports are followed here.
 */
function loadOneByOne(builder: Builder): void {
  const seen = new Set<string>();
  function visit(specifier: string, importer: string): void {
    const { file } = resolveImport(sharedWorkspace.scanner, specifier, importer);
    if (!file || seen.has(file) || !SOURCE_FILE.test(file)) return;
    seen.add(file);
    const text = unlessUnreadable(() => readSource(file)) ?? "";
    if (sharedWorkspace.mayHoldCalls(file, text)) {
      builder.onLoad({ filter: exactly(file) }, ({ path }) => {
        const source = readFileSync(path, "utf8");
        // Bun 1.2 mistakes one `loader` for another, but goes by the extension if none is named.
        return { contents: compileOrThrow(path, source)?.code ?? source };
      });
    }
    for (const imported of outlineOf(text).specifiers) visit(imported, file);
  }
  builder.onResolve({ filter: /./ }, ({ path, importer }) => {
    if (!isInstalled(importer) && (importer || isAbsolute(path))) visit(path, importer);
  });
}

/**
 * The plugin for `Bun.build`, and for `Bun.plugin` in a preloaded file.
 * @example await Bun.build({ entrypoints: ["src/main.ts"], plugins: [toolsig()] })
 */
export default function toolsig(): { name: string; setup(builder: Builder): void } {
  return {
    name: "toolsig",
    setup(builder) {
      if (!builder.config && /^1\.[0-4]\./.test(`${process.versions.bun}`)) return loadOneByOne(builder);
      builder.onLoad({ filter: SOURCE_FILE }, ({ path }) => {
        const output = compileOrThrow(path, readFileSync(path, "utf8"));
        return output && { contents: output.code, loader: languageOf(path) };
      });
    },
  };
}
