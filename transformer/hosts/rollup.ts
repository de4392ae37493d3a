import type { RollupPlugin } from "unplugin";
import { isFile, readSource } from "../workspace/disk.js";
import { createPlugin, type PluginContext, transformModule } from "./bundlers/plugin.js";
import { compileModule } from "./common/compile.js";
import { isTypeScriptFile, runTimeOptionsOf, transpile } from "./common/transpile.js";

/**
 * The plugin for Rollup.
 * @example export default { input: "src/main.ts", plugins: [toolsig(), typescript()] }
 */
export default function toolsig(): RollupPlugin {
  // @rollup/plugin-typescript strips the types as it loads a file, before any transform can see them.
  // So when it is in use, we load and transpile the files that hold calls ourselves. It still checks their types.
  let loadsTypeScript = false;
  const isLoadedHere = (id: string): boolean => loadsTypeScript && isTypeScriptFile(id) && isFile(id);

  return {
    ...createPlugin({
      compile: (fileName, text) => (isLoadedHere(fileName) ? undefined : compileModule(fileName, text)),
    }),
    buildStart({ plugins }: { plugins: { name: string }[] }) {
      loadsTypeScript = plugins.some(({ name }) => name === "typescript");
    },
    load: {
      order: "pre",
      handler(this: PluginContext, id: string) {
        const output = isLoadedHere(id) ? transformModule(this, id, readSource(id)) : undefined;
        return output && transpile(id, output.code, runTimeOptionsOf(id), output.map);
      },
    },
  } as RollupPlugin;
}
