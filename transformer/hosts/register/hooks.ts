// Node's hooks for ES modules. `module.register` runs them on another thread, where the next hook gives a promise.
// `module.registerHooks` runs them in this one, where it gives a value. To suit both, they return it untouched.
import { createRequire } from "node:module";
import { fileURLToPath, pathToFileURL } from "node:url";
import { SOURCE_FILE } from "../../workspace/disk.js";
import { formatOf, loadSource, needsTranspiling, resolveImported, withoutMarker } from "./modules.js";

interface HookContext {
  parentURL?: string;
  format?: string | null;
  conditions?: readonly string[];
}

type Next<Result> = (specifier: string, context: HookContext) => Result;

interface Loaded {
  format: string;
  source: string;
  shortCircuit: true;
}

const isFileUrl = (url: string | undefined): url is string => url?.startsWith("file:") ?? false;
/** `module.registerHooks` sees `require` too, which has hooks of its own. */
const isRequire = ({ conditions = [] }: HookContext): boolean => [...conditions].includes("require");

/** Node never runs an ES module twice, but takes a URL with another query for another module. Imports inherit this one. */
export const GENERATION_QUERY = "?toolsig-generation=";

/** The file that Node was asked to run, which `require.main` must name. */
let entryPoint: string | undefined;

export function resolve<Result>(specifier: string, context: HookContext, next: Next<Result>): Result {
  if (!context.parentURL && isFileUrl(specifier)) entryPoint = fileURLToPath(specifier);
  if (!isFileUrl(context.parentURL) || isRequire(context)) return next(specifier, context);
  const [, request = specifier, suffix = ""] = /^(.+?)([?#].*)?$/s.exec(specifier) ?? [];
  const found = resolveImported(
    isFileUrl(request) ? fileURLToPath(request) : request,
    fileURLToPath(context.parentURL),
  );
  const { search } = new URL(context.parentURL);
  const inherited = search.startsWith(GENERATION_QUERY) ? search : "";
  return next(found ? pathToFileURL(found).href + (suffix || inherited) : withoutMarker(specifier), context);
}

/**
 * An ES module that requires a CommonJS one. If the hook returned CommonJS source instead, Node would run it with a
 * `require` that lacks `cache` and `extensions`, and tsx would compile the file again from disk.
 */
function wrapCommonJs(fileName: string, code: string): string {
  const lexer: typeof import("cjs-module-lexer") = createRequire(import.meta.url)("cjs-module-lexer");
  const { exports, reexports } = lexer.parse(code);
  const names = exports.filter((name) => name !== "default").map((name) => JSON.stringify(name));
  return [
    'import Module from "node:module";',
    `const loaded = Module._load(${JSON.stringify(fileName)}, null, ${fileName === entryPoint});`,
    "export default loaded;",
    ...names.map((name, index) => `const value${index} = loaded[${name}]; export { value${index} as ${name} };`),
    ...reexports.map((specifier) => `export * from ${JSON.stringify(specifier)};`),
  ].join("\n");
}

export function load<Result>(url: string, context: HookContext, next: Next<Result>): Result | Loaded {
  const fileName = isFileUrl(url) ? fileURLToPath(url) : "";
  if (!SOURCE_FILE.test(fileName) || isRequire(context)) return next(url, context);
  // JavaScript that is CommonJS already goes through the hooks for `require`.
  if (!needsTranspiling(fileName) && context.format === "commonjs") return next(url, context);
  const format = needsTranspiling(fileName) ? formatOf(fileName) : "module";
  const code = loadSource(fileName, format);
  if (code === undefined) return next(url, context);
  return { format: "module", source: format === "module" ? code : wrapCommonJs(fileName, code), shortCircuit: true };
}
