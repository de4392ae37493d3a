import { type LoaderContext, watchInLoader } from "./bundlers/loader-context.js";
import { compileModule, reportDiagnostics, type SourceMap } from "./common/compile.js";

/**
 * The loader for Turbopack, webpack and Rspack. It must run before whatever strips the types.
 * @example export default { turbopack: { rules: { "*.{ts,tsx}": { loaders: ["toolsig/loader"] } } } }
 */
export default function toolsig(this: LoaderContext, source: string, earlierMap?: SourceMap, meta?: unknown): void {
  const compiled = compileModule(this.resourcePath, source);
  if (compiled) {
    watchInLoader(this, compiled);
    const warn = (message: string): void => this.emitWarning(Object.assign(new Error(message), { stack: "" }));
    reportDiagnostics(compiled.diagnostics, warn);
  }
  const output = compiled?.output;
  // No line moves, so an earlier loader's map, which leads further back than ours, still holds.
  if (output) this.callback(null, output.code, earlierMap ?? output.map);
  else this.callback(null, source, earlierMap, meta);
}
