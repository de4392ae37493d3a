import type { VitePlugin } from "unplugin";
import { isError } from "../analysis.js";
import { isInstalled } from "../installed.js";
import { withForwardSlashes } from "../workspace/disk.js";
import { sharedWorkspace } from "../workspace/workspace.js";
import { createPlugin, type PluginSteps, watchFiles, withoutQuery } from "./bundlers/plugin.js";

interface Watcher {
  closed?: boolean;
  add(paths: string[]): unknown;
  on(event: "add" | "change" | "unlink", listener: (path: string) => void): unknown;
  emit(event: "change", path: string): unknown;
}

interface VitestContext {
  vitest: { vite: { watcher: Watcher } };
  experimental_defineCacheKeyGenerator?(
    generate: (module: { id: string; sourceCode: string }) => false | undefined,
  ): void;
}

/**
 * The plugin for Vite and Vitest.
 * @example export default defineConfig({ plugins: [toolsig()] })
 */
export default function toolsig(): VitePlugin {
  const watchers = new Set<Watcher>();
  const inputsOf = new Map<string, Set<string>>();

  // `addWatchFile` is not enough in a dev server. It is forgotten for a module that failed, and ignored for a module
  // that also imports the changed file. So when an input changes, tell the watcher that the module itself changed.
  function follow(watcher: Watcher): void {
    if (watchers.has(watcher)) return;
    watchers.add(watcher);
    for (const event of ["add", "change", "unlink"] as const) {
      watcher.on(event, (path) => {
        const stale = [...inputsOf].filter(([, inputs]) => inputs.has(withForwardSlashes(path)));
        for (const [fileName] of stale) inputsOf.delete(fileName);
        for (const [fileName] of stale) for (const each of watchers) each.emit("change", fileName);
      });
    }
  }

  const watch: PluginSteps["watch"] = (context, compiled, fileName) => {
    // Adding a path would reopen the watcher of a server that has stopped.
    for (const watcher of watchers) if (watcher.closed) watchers.delete(watcher);
    if (watchers.size === 0) return watchFiles(context, compiled);
    const { dependencies, missing, diagnostics } = compiled;
    inputsOf.set(fileName, new Set([...dependencies, ...missing]));
    const paths = [...dependencies, ...(diagnostics.some(isError) ? missing : [])].filter((path) => !isInstalled(path));
    for (const watcher of watchers) watcher.add(paths);
  };

  const vite = {
    configureServer: (server: { watcher: Watcher }) => follow(server.watcher),
    configureVitest(context: VitestContext) {
      // Of a run's many servers, only the root one watches.
      follow(context.vitest.vite.watcher);
      // Vitest's disk cache is keyed on a module's own text, so modules with calls stay out of it.
      context.experimental_defineCacheKeyGenerator?.(({ id, sourceCode }) =>
        sharedWorkspace.mayHoldCalls(withoutQuery(id), sourceCode) ? false : undefined,
      );
    },
  };
  return { ...createPlugin({ watch }), ...vite } as VitePlugin;
}
