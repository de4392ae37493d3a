import { readFileSync } from "node:fs";
import { compileWithCache } from "./cache.js";
import { type Syntax, syntaxOf } from "./transpile.js";

interface Builder {
  onLoad(options: { filter: RegExp }, load: (module: { path: string }) => { contents: string; loader: Syntax }): void;
}

// Bun's run-time plugins must return every file that they match, and it takes what they return for an ES module.
// So JavaScript that may be CommonJS is left alone.
const HANDLED_FILE = /\.(?:m?ts|[jt]sx|mjs)$/;

/**
 * The plugin for `Bun.build`, and for `Bun.plugin` in a preloaded file.
 * @example await Bun.build({ entrypoints: ["src/main.ts"], plugins: [toolsig()] })
 */
export default function toolsig(): { name: string; setup(builder: Builder): void } {
  return {
    name: "toolsig",
    setup(builder) {
      builder.onLoad({ filter: HANDLED_FILE }, ({ path }) => {
        const text = readFileSync(path, "utf8");
        return { contents: compileWithCache(path, text)?.output?.code ?? text, loader: syntaxOf(path) };
      });
    },
  };
}
