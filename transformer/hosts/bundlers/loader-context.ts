import { normalize } from "node:path";
import { isInstalled } from "../../installed.js";
import { realPath } from "../../workspace/disk.js";
import { sharedWorkspace } from "../../workspace/workspace.js";
import type { CompiledFile, SourceMap } from "../common/compile.js";

/** What webpack, Rspack and Turbopack give a loader as `this`. */
export interface LoaderContext {
  resourcePath: string;
  loaders: { path: string }[];
  loaderIndex: number;
  addDependency(path: string): void;
  addMissingDependency(path: string): void;
  cacheable(flag: boolean): void;
  clearDependencies(): void;
  emitWarning(warning: Error): void;
  callback(error: null, code: string, map?: SourceMap, meta?: unknown): void;
}

/** Registers a module's inputs for watch mode and for the persistent cache. */
export function watchInLoader(context: LoaderContext, { fileName, dependencies, missing }: CompiledFile): void {
  const own = [fileName, ...dependencies].filter((path) => !isInstalled(path));
  const links = new Set(own.flatMap((path) => sharedWorkspace.scanner.linkedImports(path)));
  // The bundler knows a package in node_modules by its version. That shows when pnpm points a link at another release, but
  // two folders of your own may have the same version, so a module that depends on such a link is never kept.
  const canBeKept = [...links].every((path) => isInstalled(realPath(path)));
  function register(): void {
    if (!canBeKept) context.cacheable(false);
    for (const path of [...dependencies, ...links]) context.addDependency(normalize(path));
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
