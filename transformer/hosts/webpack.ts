import { createRequire } from "node:module";
import { SOURCE_FILE } from "../workspace/resolve.js";

interface Compiler {
  options: { module: { rules: unknown[] } };
}

/**
 * The plugin for webpack and Rspack.
 * @example export default { entry: "./src/main.ts", plugins: [toolsig()] }
 */
export default function toolsig(): { apply(compiler: Compiler): void } {
  return {
    apply(compiler) {
      // Loaders run from last to first, and "pre" ones before the rest, so this one sees the file as written.
      compiler.options.module.rules.push({
        test: SOURCE_FILE,
        exclude: /[\\/]node_modules[\\/].*jsx?$/,
        enforce: "pre",
        loader: createRequire(import.meta.url).resolve("toolsig/loader"),
      });
    },
  };
}
