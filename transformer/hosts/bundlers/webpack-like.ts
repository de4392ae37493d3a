import type { UnpluginOptions } from "unplugin";
import { compileModule } from "../common/compile.js";
import { type LoaderContext, watchInLoader } from "./loader-context.js";
import { createPlugin, type PluginContext } from "./plugin.js";

interface WebpackCompiler {
  hooks: { done: { tap(name: string, listener: () => void): void } };
}

function loaderContextOf(context: PluginContext): LoaderContext {
  const native = context.getNativeBuildContext?.();
  return native && "loaderContext" in native && native.loaderContext;
}

/** The plugin as webpack and Rspack need it. */
export function createWebpackLikePlugin(): UnpluginOptions {
  // Before each rebuild, ts-loader runs the loaders that came before it once more, on a compilation that has ended.
  // Ours would then crash the watcher, so it takes itself out of each list of loaders when the build is done.
  const places: Pick<LoaderContext, "loaders" | "loaderIndex">[] = [];
  const leaveWhenDone = (compiler: WebpackCompiler): void =>
    compiler.hooks.done.tap("toolsig", () => {
      for (const { loaders, loaderIndex } of places.splice(0)) loaders.splice(loaderIndex, 1);
    });

  return {
    ...createPlugin({
      compile(fileName, text, context) {
        const { loaders, loaderIndex } = loaderContextOf(context);
        if (loaders.some(({ path }) => /[\\/]ts-loader[\\/]/.test(path))) places.push({ loaders, loaderIndex });
        return compileModule(fileName, text);
      },
      watch: (context, compiled) => watchInLoader(loaderContextOf(context), compiled),
    }),
    webpack: leaveWhenDone,
    rspack: leaveWhenDone,
  };
}
