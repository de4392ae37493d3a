import { isFile, readText } from "../workspace/disk.js";
import { compile, report, withInlineMap } from "./compile.js";
import { createTransformPlugin, type PluginContext, type TransformPlugin, watchFiles } from "./rollup-transform.js";
import { isTypeScript, transpile } from "./transpile.js";

interface RollupPlugin extends TransformPlugin {
  buildStart(options: { plugins: { name: string }[] }): void;
  load: { order: "pre"; handler(this: PluginContext, id: string): { code: string; map: string } | undefined };
}

/**
 * The plugin for Rollup.
 * @example export default { input: "src/main.ts", plugins: [toolsig(), typescript()] }
 */
export default function toolsig(): RollupPlugin {
  const plugin = createTransformPlugin();
  // @rollup/plugin-typescript strips the types as it loads a file, before any transform can see them.
  // Beside it, the files that hold calls are loaded here, and it is left to check them.
  let loadsTypeScript = false;
  const isLoadedHere = (id: string): boolean => loadsTypeScript && isTypeScript(id) && isFile(id);

  return {
    ...plugin,
    buildStart({ plugins }) {
      loadsTypeScript = plugins.some(({ name }) => name === "typescript");
    },
    load: {
      order: "pre",
      handler(id) {
        const compilation = isLoadedHere(id) ? compile(id, readText(id)) : undefined;
        if (!compilation) return undefined;
        watchFiles(this, id, compilation);
        report(compilation, (message) => this.warn(message));
        return compilation.output && transpile(id, withInlineMap(compilation.output), { sourcemap: true });
      },
    },
    transform: {
      ...plugin.transform,
      handler(code, id) {
        return isLoadedHere(id) ? undefined : plugin.transform.handler.call(this, code, id);
      },
    },
  };
}
