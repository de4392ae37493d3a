import { createRequire } from "node:module";
import { dirname, join } from "node:path";
import type * as TS from "typescript";
import { once } from "../memoise.js";
import { sharedWorkspace } from "../workspace/workspace.js";
import { compileOrThrow } from "./common/cached-compile.js";
import { hashOf } from "./common/hash.js";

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

function loadTransformer(name: string, options: object | undefined, rootDir: string): Transformer {
  const load = createRequire(join(rootDir, "package.json"));
  const loaded = load(load.resolve(name, { paths: [rootDir, import.meta.dirname] }));
  const transformer = loaded.default ?? loaded;
  return transformer.createTransformer?.(options) ?? transformer;
}

/** TypeScript's output, unlike esbuild's, has exports that `jest.spyOn` can replace. */
function stripTypes(text: string, fileName: string, { supportsStaticESM }: TransformOptions): string {
  const own = sharedWorkspace.configOf(fileName)?.compilerOptions ?? {};
  const { jsx, jsxFactory, jsxFragmentFactory, jsxImportSource } = own;
  const { experimentalDecorators, emitDecoratorMetadata, useDefineForClassFields } = own;
  const json = {
    ...{ jsxFactory, jsxFragmentFactory, jsxImportSource, jsx: jsx === "react" ? jsx : "react-jsx" },
    ...{ experimentalDecorators, emitDecoratorMetadata, useDefineForClassFields },
    target: "es2022",
    module: supportsStaticESM ? "esnext" : "commonjs",
    inlineSourceMap: true,
    inlineSources: true,
  };
  const { api } = sharedWorkspace.nativeProcessFor(fileName) ?? {};
  if (api) {
    const config = { compilerOptions: json, files: [] };
    const { options } = api.parseJsonConfigFileContent(config, { configDirectory: dirname(fileName) });
    return api.transpileModule(text, { fileName, compilerOptions: options }).outputText;
  }
  const ts: typeof TS = createRequire(import.meta.url)("ts-morph").ts;
  const compilerOptions = ts.convertCompilerOptionsFromJson(json, "").options;
  return ts.transpileModule(text, { fileName, compilerOptions }).outputText;
}

/** For a project with no transformer of its own. Jest's Babel pass follows, wherever it may have a `jest.mock` to hoist. */
function createDefaultTransformer(rootDir: string): Transformer {
  const babel = once(() => loadTransformer("babel-jest", { babelrc: false, configFile: false }, rootDir));
  const babelFor = (text: string): Transformer | undefined => (/\bjest\b/.test(text) ? babel() : undefined);
  return {
    getCacheKey: (text, fileName, options) =>
      hashOf([
        babelFor(text)?.getCacheKey?.(text, fileName, options),
        sharedWorkspace.configOf(fileName)?.compilerOptions,
      ]),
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
    return { next, code: compileOrThrow(fileName, text)?.output?.code ?? text, forNext };
  }

  return {
    // The key covers the compiled data itself, and so every file that it was read from.
    getCacheKey(text, fileName, options) {
      const { next, code, forNext } = handOver(text, fileName, options);
      const { configString, instrument, supportsStaticESM } = options;
      return hashOf([
        next.getCacheKey?.(code, fileName, forNext),
        code,
        fileName,
        configString,
        instrument,
        supportsStaticESM,
      ]);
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
