import { extname } from "node:path";
import type { BuildOptions } from "esbuild";
import { createEsbuildPlugin, type EsbuildPlugin, type UnpluginOptions } from "unplugin";
import { SOURCE_FILE } from "../workspace/disk.js";
import { createPlugin } from "./bundlers/plugin.js";
import { languageOf } from "./common/transpile.js";

function forEsbuild(): UnpluginOptions {
  let chosenLoaders: BuildOptions["loader"];
  return {
    ...createPlugin({
      watch(context, { dependencies, missing }) {
        for (const path of [...dependencies, ...missing]) context.addWatchFile(path);
      },
    }),
    esbuild: {
      onLoadFilter: SOURCE_FILE,
      config(options) {
        chosenLoaders = options.loader;
      },
      loader: (_code, path) => chosenLoaders?.[extname(path)] ?? languageOf(path),
    },
  };
}

/**
 * The plugin for esbuild and tsup.
 * @example await build({ entryPoints: ["src/main.ts"], bundle: true, plugins: [toolsig()] })
 */
const toolsig: () => EsbuildPlugin = createEsbuildPlugin(forEsbuild);
export default toolsig;
