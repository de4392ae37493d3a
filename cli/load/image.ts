// An image is a file and all the sources that it imports, compiled and linked, so that it runs with no loader hooks.
import { existsSync } from "node:fs";
import { createRequire, Module } from "node:module";
import { dirname } from "node:path";
import { pathToFileURL } from "node:url";
import { codeOf } from "../process/errors.js";

export interface ImageModule {
  code: string;
  /** The file that each specifier leads to, where Node could not be left to find it. */
  links: Record<string, string>;
}

/** ES modules are saved as files, since Node takes their source from nowhere else. */
export type Image = { format: "module"; entry: string } | { format: "commonjs"; modules: Record<string, ImageModule> };

/** What every TypeScript runner uses to run a CommonJS source under its own file name. */
interface CompilableModule extends Module {
  _compile(code: string, fileName: string, format: "commonjs"): void;
}
const { _nodeModulePaths } = Module as unknown as { _nodeModulePaths(folder: string): string[] };

function requireFrom(modules: Record<string, ImageModule>, fileName: string, parent?: Module): unknown {
  const require = createRequire(fileName);
  const source = modules[fileName];
  if (!source || require.cache[fileName]) return require(fileName);

  const module = new Module(fileName, parent) as CompilableModule;
  const requireByNode = module.require.bind(module);
  module.filename = fileName;
  module.paths = _nodeModulePaths(dirname(fileName));
  module.require = (specifier) =>
    Object.hasOwn(source.links, specifier)
      ? requireFrom(modules, source.links[specifier] as string, module)
      : requireByNode(specifier);
  require.cache[fileName] = module;
  try {
    module._compile(source.code, fileName, "commonjs");
  } catch (error) {
    delete require.cache[fileName];
    throw error;
  }
  module.loaded = true;
  return module.exports;
}

/** `require` is the quicker, and refuses a graph with a top-level `await` before any of it has run. */
function loadModule(entry: string): object | Promise<object> {
  try {
    return createRequire(entry)(entry);
  } catch (error) {
    if (codeOf(error) !== "ERR_REQUIRE_ASYNC_MODULE") throw error;
    return import(pathToFileURL(entry).href);
  }
}

export const isIntact = (image: Image): boolean => image.format === "commonjs" || existsSync(image.entry);

/** Runs the image, and gives the exports of the file that it was made from. */
export async function runImage(image: Image, fileName: string): Promise<object> {
  process.setSourceMapsEnabled(true);
  return image.format === "module" ? loadModule(image.entry) : Object(requireFrom(image.modules, fileName));
}
