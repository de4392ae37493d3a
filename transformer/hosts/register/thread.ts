// The hooks as `module.register` loads them, on a thread of their own.
import { createRequire } from "node:module";
import { fileURLToPath, pathToFileURL } from "node:url";
import { findCompiler, isNativeCompiler } from "../../workspace/find-compiler.js";
import { Locator } from "../../workspace/locator.js";
import { load as loadNow } from "./hooks.js";

export { resolve } from "./hooks.js";

/** Imports the ES modules that compiling a file would `require`. */
async function importLibrariesFor(fileName: string): Promise<void> {
  const compiler = findCompiler(new Locator(), fileName);
  if (!compiler || !isNativeCompiler(compiler)) return;
  for (const entry of ["sync", "ast", "fs"]) {
    await import(pathToFileURL(createRequire(compiler.path).resolve(`${compiler.name}/${entry}`)).href);
  }
}

export async function load(...args: Parameters<typeof loadNow>): Promise<unknown> {
  try {
    return loadNow(...args);
  } catch (error) {
    // On this thread, some releases of Node, such as 22.17, can `require` an ES module only once it has been imported.
    if ((error as NodeJS.ErrnoException).code !== "ERR_METHOD_NOT_IMPLEMENTED") throw error;
    await importLibrariesFor(fileURLToPath(args[0]));
    return loadNow(...args);
  }
}
