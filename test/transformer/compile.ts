import { join } from "node:path";
import * as toolsig from "toolsig";
import { ts } from "ts-morph";
import type { FileAnalysis } from "../../transformer/analysis.js";
import { withCallData } from "../../transformer/hosts/common/compile.js";
import { analyseOnClassic } from "./engines.js";

/** Where a source that exists only in memory is said to be. */
export const VIRTUAL_FILE = join(import.meta.dirname, "virtual.ts");

/** Runs a module with its compiled calls spliced in, and gives its exports. */
export function runCompiled(
  source: string,
  { calls }: FileAnalysis,
  bundle = (code: string) => code,
  load = (_path: string): unknown => toolsig,
) {
  const code = ts.transpile(`${withCallData(source, calls)}`, {
    module: ts.ModuleKind.CommonJS,
    target: ts.ScriptTarget.ES2022,
  });
  const exports = {};
  new Function("exports", "require", bundle(code))(exports, load);
  return exports;
}

export function compileAndRun(source: string, bundle?: (code: string) => string) {
  const [analysis] = analyseOnClassic({ [VIRTUAL_FILE]: source });
  return { diagnostics: analysis.diagnostics, exports: runCompiled(source, analysis, bundle) };
}
