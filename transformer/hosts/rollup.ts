import type { RollupPlugin } from "unplugin";
import { isFile, readText } from "../workspace/disk.js";
import { createPlugin, type PluginContext, transformModule } from "./bundlers/plugin.js";
import { compile } from "./common/compile.js";
import { isTypeScript, runTimeOptionsOf, transpile } from "./common/transpile.js";

/**
 * The plugin for Rollup.
 * @example export default { input: "src/main.ts", plugins: [toolsig(), typescript()] }
 */
export default function toolsig(): RollupPlugin {
  // @rollup/plugin-typescript strips the types as it loads a file, before any transform can see them.
  // So when it is in use, we load and transpile the files that hold calls ourselves. It still checks their types.
  let loadsTypeScript = false;
  const isLoadedHere = (id: string): boolean => loadsTypeScript && isTypeScript(id) && isFile(id);

  return {
    ...createPlugin({ compile: (fileName, text) => (isLoadedHere(fileName) ? undefined : compile(fileName, text)) }),
    buildStart({ plugins }: { plugins: { name: string }[] }) {
      loadsTypeScript = plugins.some(({ name }) => name === "typescript");
    },
    load: {
      order: "pre",
      handler(this: PluginContext, id: string) {
        const output = isLoadedHere(id) ? transformModule(this, id, readText(id)) : undefined;
        return output && transpile(id, output.code, runTimeOptionsOf(id), output.map);
      },
    },
  } as RollupPlugin;
}
