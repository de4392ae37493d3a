import { readFile } from "node:fs/promises";
import { dirname, extname } from "node:path";
import type { Diagnostic } from "../analysis.js";
import { SOURCE_FILE } from "../workspace/resolve.js";
import { compile, withInlineMap } from "./compile.js";
import { type Syntax, syntaxOf } from "./transpile.js";

interface Message {
  text: string;
  location: { file: string; line: number; column: number };
}

interface Loaded {
  contents?: string;
  loader?: Syntax;
  resolveDir?: string;
  errors: Message[];
  warnings: Message[];
  watchFiles: string[];
}

interface Build {
  initialOptions: { loader?: Record<string, string> };
  onLoad(
    options: { filter: RegExp; namespace: string },
    load: (module: { path: string }) => Promise<Loaded | undefined>,
  ): void;
}

const toMessage = ({ code, message, fileName, line, column }: Diagnostic): Message => ({
  text: `TS${code}: ${message}`,
  location: { file: fileName, line, column: column - 1 },
});

/**
 * The plugin for esbuild and tsup.
 * @example await build({ entryPoints: ["src/main.ts"], bundle: true, plugins: [toolsig()] })
 */
export default function toolsig(): { name: string; setup(build: Build): void } {
  return {
    name: "toolsig",
    setup(build) {
      build.onLoad({ filter: SOURCE_FILE, namespace: "file" }, async ({ path }) => {
        const compilation = compile(path, await readFile(path, "utf8"));
        if (!compilation) return undefined;
        const { output, errors, warnings, dependencies, missing } = compilation;
        const chosen = build.initialOptions.loader?.[extname(path)] as Syntax | undefined;
        return {
          ...(output && {
            contents: withInlineMap(output),
            loader: chosen ?? syntaxOf(path),
            resolveDir: dirname(path),
          }),
          errors: errors.map(toMessage),
          warnings: warnings.map(toMessage),
          watchFiles: [path, ...dependencies, ...missing],
        };
      });
    },
  };
}
