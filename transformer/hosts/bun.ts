// Not made with unplugin, whose adapter fails under `Bun.plugin` and loads each file asynchronously, which `require` cannot.
import { readFileSync } from "node:fs";
import { SOURCE_FILE } from "../workspace/disk.js";
import { compileCached } from "./common/cache.js";
import { type Language, languageOf } from "./common/transpile.js";

interface Builder {
  onLoad(
    options: { filter: RegExp },
    load: (module: { path: string }) => { contents: string; loader: Language } | undefined,
  ): unknown;
}

/**
 * The plugin for `Bun.build`, and for `Bun.plugin` in a preloaded file.
 * @example await Bun.build({ entrypoints: ["src/main.ts"], plugins: [toolsig()] })
 */
export default function toolsig(): { name: string; setup(builder: Builder): void } {
  return {
    name: "toolsig",
    setup(builder) {
      builder.onLoad({ filter: SOURCE_FILE }, ({ path }) => {
        const output = compileCached(path, readFileSync(path, "utf8"));
        return output && { contents: output.code, loader: languageOf(path) };
      });
    },
  };
}
