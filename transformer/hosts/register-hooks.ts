// Node's hooks for ES modules. They serve `module.register`, which loads this file by its path on another thread,
// and `module.registerHooks`; so each passes on what the next hook gives without waiting for it.
import { fileURLToPath, pathToFileURL } from "node:url";
import { SOURCE_FILE } from "../workspace/resolve.js";
import { type Format, formatOf, loadSource, needsTranspiling, resolveSource } from "./node-modules.js";

interface Context {
  parentURL?: string;
  format?: string | null;
  conditions?: readonly string[];
}

type Next<Result> = (specifier: string, context: Context) => Result;

interface Loaded {
  format: string;
  source: string;
  shortCircuit: true;
}

const isFileUrl = (url: string | undefined): url is string => url?.startsWith("file:") ?? false;
/** `module.registerHooks` sees `require` too, which has hooks of its own. */
const isRequire = ({ conditions = [] }: Context): boolean => [...conditions].includes("require");

export function resolve<Result>(specifier: string, context: Context, next: Next<Result>): Result {
  if (!isFileUrl(context.parentURL) || isRequire(context)) return next(specifier, context);
  const [, request = specifier, suffix = ""] = /^(.+?)([?#].*)?$/s.exec(specifier) ?? [];
  const found = resolveSource(isFileUrl(request) ? fileURLToPath(request) : request, fileURLToPath(context.parentURL));
  return next(found ? pathToFileURL(found).href + suffix : specifier, context);
}

/**
 * Given CommonJS source, Node would run it with a lesser `require`. This hands the file to the real loader instead,
 * and leaves the code where Node looks for the names that it exports.
 */
const viaCommonJsLoader = (code: string): string => `return module.load(__filename);\n${code.replace(/^#!.*/, "")}`;

export function load<Result>(url: string, context: Context, next: Next<Result>): Result | Loaded {
  const fileName = isFileUrl(url) ? fileURLToPath(url) : "";
  if (!SOURCE_FILE.test(fileName) || isRequire(context)) return next(url, context);
  const isPlainCommonJs = !needsTranspiling(fileName) && context.format === "commonjs";
  if (isPlainCommonJs) return next(url, context);
  const format: Format = needsTranspiling(fileName) ? formatOf(fileName) : "module";
  const source = loadSource(fileName, format).value;
  if (source === undefined) return next(url, context);
  return { format, source: format === "module" ? source : viaCommonJsLoader(source), shortCircuit: true };
}
