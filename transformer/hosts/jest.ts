import { createHash } from "node:crypto";
import { createRequire } from "node:module";
import { join } from "node:path";
import { once } from "../memoise.js";
import { compileOrThrow, withInlineMap } from "./common/compile.js";
import { compilerOptionsOf, runTimeOptionsOf, transpile } from "./common/transpile.js";

interface TransformOptions {
  config: { rootDir: string };
  configString: string;
  instrument: boolean;
  supportsStaticESM: boolean;
  transformerConfig?: unknown;
}

interface Transformer {
  canInstrument?: boolean;
  getCacheKey?(text: string, fileName: string, options: TransformOptions): string;
  process(text: string, fileName: string, options: TransformOptions): { code: string };
}

/** What may follow `"toolsig/jest"` in Jest's `transform`. */
export interface JestOptions {
  /** The transformer that takes the file next, such as `ts-jest`, `@swc/jest` or `babel-jest`. */
  transformer?: string;
  /** That transformer's options. */
  options?: object;
}

const hashOf = (...values: unknown[]): string => createHash("sha256").update(JSON.stringify(values)).digest("hex");

function loadTransformer(name: string, options: object | undefined, rootDir: string): Transformer {
  const load = createRequire(join(rootDir, "package.json"));
  const loaded = load(load.resolve(name, { paths: [rootDir, import.meta.dirname] }));
  const transformer = loaded.default ?? loaded;
  return transformer.createTransformer?.(options) ?? transformer;
}

function stripTypes(text: string, fileName: string, { supportsStaticESM }: TransformOptions): string {
  const { jsx, emitDecoratorMetadata } = compilerOptionsOf(fileName);
  const options = {
    ...runTimeOptionsOf(fileName),
    emitDecoratorMetadata,
    jsx: jsx === "react" ? jsx : "react-jsx",
    module: supportsStaticESM ? "esnext" : "commonjs",
  };
  return withInlineMap(fileName, transpile(fileName, text, options));
}

/** For a project with no transformer of its own. A file that mentions `jest` also goes to Babel, which hoists `jest.mock`. */
function createDefaultTransformer(rootDir: string): Transformer {
  const babel = once(() => loadTransformer("babel-jest", { babelrc: false, configFile: false }, rootDir));
  const babelFor = (text: string): Transformer | undefined => (/\bjest\b/.test(text) ? babel() : undefined);
  return {
    getCacheKey: (text, fileName, options) =>
      hashOf(babelFor(text)?.getCacheKey?.(text, fileName, options), compilerOptionsOf(fileName)),
    process(text, fileName, options) {
      const code = stripTypes(text, fileName, options);
      return babelFor(text)?.process(code, fileName, options) ?? { code };
    },
  };
}

function createTransformer({ transformer: name, options: transformerConfig }: JestOptions = {}): Transformer {
  let next: Transformer | undefined;

  function handOver(text: string, fileName: string, options: TransformOptions) {
    const { rootDir } = options.config;
    next ??= name ? loadTransformer(name, transformerConfig, rootDir) : createDefaultTransformer(rootDir);
    // Jest instruments the result for coverage itself.
    const forNext = { ...options, transformerConfig, instrument: false };
    return { next, code: compileOrThrow(fileName, text)?.code ?? text, forNext };
  }

  return {
    // The key covers the compiled data itself, and so every file that it was read from.
    getCacheKey(text, fileName, options) {
      const { next, code, forNext } = handOver(text, fileName, options);
      const { configString, instrument, supportsStaticESM } = options;
      const nextKey = next.getCacheKey?.(code, fileName, forNext);
      return hashOf(nextKey, code, fileName, configString, instrument, supportsStaticESM);
    },
    process(text, fileName, options) {
      const { next, code, forNext } = handOver(text, fileName, options);
      return next.process(code, fileName, forNext);
    },
  };
}

/**
 * The transformer for Jest.
 * @example export default { transform: { "\\.tsx?$": "toolsig/jest" } }
 */
export default { createTransformer };
