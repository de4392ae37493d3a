import { existsSync } from "node:fs";
import { isAbsolute, join } from "node:path";
import type { UnpluginBuildContext, UnpluginContext, UnpluginOptions } from "unplugin";
import { isError } from "../../analysis.js";
import { foldersAbove } from "../../workspace/disk.js";
import { type CompiledFile, compileModule, type Output, reportDiagnostics } from "../common/compile.js";

export type PluginContext = UnpluginBuildContext & UnpluginContext;

/** The steps that one bundler may have to take in its own way. */
export interface PluginSteps {
  compile(fileName: string, text: string, context: PluginContext): CompiledFile | undefined;
  /** Tells the bundler which files a module's result rests on. */
  watch(context: PluginContext, compiled: CompiledFile, fileName: string): void;
}

const SOURCE_ID = /\.(?:[cm]?[jt]s|[jt]sx)(?:\?|$)/;
/** With these queries a module's text is a wrapper that the bundler wrote. */
const WRAPPER_QUERY = /[?&](?:raw|url|inline|worker|sharedworker|commonjs-[\w-]+)(?:[&=]|$)/;

export const withoutQuery = (id: string): string => id.replace(/\?.*/, "");

/**
 * Rolldown cannot watch for a file that is not there, only the folder that it would appear in.
 * A package's own folder is left out, since each build's output would start the next.
 */
function watchableFor(missing: string): string {
  const folder = foldersAbove(missing).find(existsSync);
  return folder && !existsSync(join(folder, "package.json")) ? folder : missing;
}

export function watchFiles(context: PluginContext, { dependencies, missing, diagnostics }: CompiledFile): void {
  const awaited = diagnostics.some(isError) ? missing.map(watchableFor) : [];
  for (const path of new Set([...dependencies, ...awaited])) context.addWatchFile(path);
}

/** Compiles one module, and tells the bundler of its inputs, warnings and errors. */
export function transformModule(
  context: PluginContext,
  fileName: string,
  text: string,
  steps: Partial<PluginSteps> = {},
): Output | undefined {
  const compiled = (steps.compile ?? compileModule)(fileName, text, context);
  if (!compiled) return undefined;
  (steps.watch ?? watchFiles)(context, compiled, fileName);
  try {
    reportDiagnostics(compiled.diagnostics, (message) => context.warn({ message, stack: "" }));
  } catch (error) {
    // If the error were thrown on, esbuild would forget which files to watch.
    context.error(error as Error);
  }
  return compiled.output;
}

/** The plugin in Rollup's form, which Vite and Rolldown take as it is, and unplugin fits to the other bundlers. */
export function createPlugin(steps?: Partial<PluginSteps>): UnpluginOptions {
  // Run before whatever strips the types, wherever the user lists the plugin. Rollup reads `order`, the rest `enforce`.
  const transform = {
    order: "pre",
    filter: { id: { include: SOURCE_ID, exclude: WRAPPER_QUERY } },
    handler(this: PluginContext, code: string, id: string) {
      // Older versions of Rollup and Vite take no notice of `filter`.
      const isSource = isAbsolute(id) && SOURCE_ID.test(id) && !WRAPPER_QUERY.test(id);
      return isSource ? transformModule(this, withoutQuery(id), code, steps) : undefined;
    },
  };
  return { name: "toolsig", enforce: "pre", transform };
}
