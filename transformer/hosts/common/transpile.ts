import { createRequire } from "node:module";
import { extname } from "node:path";
import type { TransformOptions } from "esbuild";
import { sharedWorkspace } from "../../workspace/workspace.js";

export type Syntax = "ts" | "tsx" | "js" | "jsx";

/** A file's syntax, by the name that esbuild and Bun give it. */
export const syntaxOf = (fileName: string): Syntax => extname(fileName).replace(/^\.[cm]?/, "") as Syntax;

export const isTypeScript = (fileName: string): boolean => /\.(?:[cm]?ts|tsx)$/.test(fileName);

/** Turns one file into JavaScript with esbuild, as its tsconfig asks. */
export function transpile(fileName: string, code: string, options: TransformOptions): { code: string; map: string } {
  const esbuild: typeof import("esbuild") = createRequire(import.meta.url)("esbuild");
  const { compilerOptions } = sharedWorkspace.configOf(fileName) ?? {};
  const tsconfigRaw = JSON.stringify({ compilerOptions });
  return esbuild.transformSync(code, { loader: syntaxOf(fileName), sourcefile: fileName, tsconfigRaw, ...options });
}
