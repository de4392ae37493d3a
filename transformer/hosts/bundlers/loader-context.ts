import { normalize } from "node:path";
import type { CompiledFile, SourceMap } from "../common/compile.js";

/** What webpack, Rspack and Turbopack give a loader as `this`. */
export interface LoaderContext {
  resourcePath: string;
  loaders: { path: string }[];
  loaderIndex: number;
  addDependency(path: string): void;
  addMissingDependency(path: string): void;
  clearDependencies(): void;
  emitWarning(warning: Error): void;
  callback(error: null, code: string, map?: SourceMap, meta?: unknown): void;
}

/** Registers a module's inputs for watch mode and for the persistent cache. */
export function watchInLoader(context: LoaderContext, { dependencies, missing }: CompiledFile): void {
  function register(): void {
    for (const path of dependencies) context.addDependency(normalize(path));
    for (const path of missing) context.addMissingDependency(normalize(path));
  }
  register();
  // ts-loader, which runs later with this same context, clears what other loaders have registered.
  const { clearDependencies } = context;
  context.clearDependencies = () => {
    clearDependencies.call(context);
    register();
  };
}
