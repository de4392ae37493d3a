import { existsSync } from "node:fs";
import { isAbsolute, join } from "node:path";
import { foldersAbove } from "../workspace/disk.js";
import { type Compilation, compile, type Output, report } from "./compile.js";

// Each bundler's types are described by the little that is used of them, so that no user needs another's installed.

/** What Rollup, Rolldown and Vite give a hook as `this`. */
export interface PluginContext {
  addWatchFile(id: string): void;
  warn(message: string): void;
}

/** The part of a plugin that Rollup, Rolldown and Vite share. */
export interface TransformPlugin {
  name: string;
  transform: {
    order: "pre";
    filter: { id: RegExp };
    handler(this: PluginContext, code: string, id: string): Output | undefined;
  };
}

/** Tells a host which files a module's result rests on. */
export type Watch = (context: PluginContext, fileName: string, compilation: Compilation) => void;

const SOURCE_ID = /\.(?:[cm]?[jt]s|[jt]sx)(?:\?|$)/;
/** With these queries a module's text is a wrapper that the bundler wrote. */
const WRAPPER_QUERY = /[?&](?:raw|url|inline|worker|sharedworker|commonjs-[\w-]+)(?:[&=]|$)/;

/**
 * Rolldown cannot watch for a file that is not there, only the folder that it would appear in.
 * A package's own folder is left out, since each build's output would start the next.
 */
function watchableFor(missing: string): string {
  const folder = foldersAbove(missing).find(existsSync);
  return folder && !existsSync(join(folder, "package.json")) ? folder : missing;
}

export const watchFiles: Watch = (context, _fileName, { dependencies, missing, errors }) => {
  const awaited = new Set(errors.length > 0 ? missing.map(watchableFor) : []);
  for (const path of [...dependencies, ...awaited]) context.addWatchFile(path);
};

export function createTransformPlugin(watch: Watch = watchFiles): TransformPlugin {
  return {
    name: "toolsig",
    transform: {
      // Ahead of whatever strips the types, wherever the user lists the plugin.
      order: "pre",
      filter: { id: SOURCE_ID },
      handler(code, id) {
        if (!isAbsolute(id) || WRAPPER_QUERY.test(id)) return undefined;
        const fileName = id.replace(/\?.*/, "");
        const compilation = compile(fileName, code);
        if (!compilation) return undefined;
        watch(this, fileName, compilation);
        report(compilation, (message) => this.warn(message));
        return compilation.output;
      },
    },
  };
}
