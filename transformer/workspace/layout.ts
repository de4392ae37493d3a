import { createRequire } from "node:module";
import { basename, dirname, join, resolve } from "node:path";
import type { TsConfigJson } from "get-tsconfig";
import type { PathConditions, PathConditionsMap } from "resolve-pkg-maps";
import { memoise } from "../memoise.js";
import { foldersAbove, isFile, readText, withForwardSlashes } from "./disk.js";

/** A tsconfig.json or jsconfig.json, as far as it can be read without a compiler. */
export interface Config {
  path: string;
  /** This file and those that it extends. */
  files: string[];
  compilerOptions: TsConfigJson.CompilerOptions;
  references: string[];
  includes(fileName: string): boolean;
  /** Where `paths` and `baseUrl` send a specifier. */
  aliasesOf(specifier: string): string[];
}

/** A package.json. */
export interface Manifest {
  path: string;
  name?: string;
  version?: string;
  type?: string;
  main?: string;
  module?: string;
  types?: string;
  exports?: PathConditions;
  imports?: PathConditionsMap;
  dependencies?: Record<string, string>;
  peerDependencies?: Record<string, string>;
}

/** Where configs and packages lie. It reads each of them once, so make another to see later changes. */
export interface Layout {
  configAt(path: string): Config | undefined;
  /** The config that includes the file, or else the nearest one that sets any options. */
  configOf(fileName: string): Config | undefined;
  /** The package that the file is part of. */
  manifestOf(fileName: string): Manifest | undefined;
  /** The package of this name in the nearest node_modules. */
  findPackage(name: string, importer: string): Manifest | undefined;
}

function readConfig(path: string): Config {
  // Loaded here, since imports of paths and of toolsig itself are followed without it.
  const { createFilesMatcher, createPathsMatcher, parseTsconfig }: typeof import("get-tsconfig") = createRequire(
    import.meta.url,
  )("get-tsconfig");
  const reads = new Map<string, string>();
  // get-tsconfig tells which files it followed only through the keys of its cache.
  const filesRead = (): string[] =>
    [...reads.keys()].flatMap((key) => /^readFileSync:(.+):utf8$/.exec(key)?.[1] ?? []).map(withForwardSlashes);
  try {
    const config = parseTsconfig(path, reads);
    const compilerOptions = { ...(basename(path) === "jsconfig.json" && { allowJs: true }), ...config.compilerOptions };
    const matchFile = createFilesMatcher({ path, config: { ...config, compilerOptions } });
    return {
      path,
      files: filesRead(),
      compilerOptions,
      references: (config.references ?? [])
        .map((reference) => resolve(dirname(path), reference.path))
        .map((target) => withForwardSlashes(target.endsWith(".json") ? target : join(target, "tsconfig.json"))),
      includes: (fileName) => matchFile(fileName) !== undefined,
      aliasesOf: createPathsMatcher({ path, config }) ?? (() => []),
    };
  } catch {
    // A broken config claims every file, so that the compiler gets to say what is wrong with it, and where.
    return { path, files: filesRead(), compilerOptions: {}, references: [], includes: () => true, aliasesOf: () => [] };
  }
}

function readManifest(path: string): Manifest {
  try {
    return { ...JSON.parse(readText(path)), path };
  } catch (cause) {
    throw new Error(`Cannot read ${path}: ${(cause as Error).message}`, { cause });
  }
}

export function createLayout(): Layout {
  const configAt = memoise((path) => (isFile(path) ? readConfig(path) : undefined));
  const manifestAt = memoise((path) => (isFile(path) ? readManifest(path) : undefined));
  const manifestIn = (folder: string): Manifest | undefined =>
    manifestAt(withForwardSlashes(join(folder, "package.json")));

  /** Nearest first, each followed by those that it references. */
  const configsFrom = memoise((folder): Config[] => {
    if (basename(folder) === "node_modules") return [];
    const paths = new Set(["tsconfig.json", "jsconfig.json"].map((name) => withForwardSlashes(join(folder, name))));
    for (const path of paths) for (const reference of configAt(path)?.references ?? []) paths.add(reference);
    const own = [...paths].flatMap((path) => configAt(path) ?? []);
    return dirname(folder) === folder ? own : [...own, ...configsFrom(dirname(folder))];
  });

  function nearest(fileName: string, subfolder: string): Manifest | undefined {
    for (const folder of foldersAbove(fileName)) {
      const manifest = manifestIn(join(folder, subfolder));
      if (manifest) return manifest;
    }
    return undefined;
  }

  return {
    configAt,
    configOf: memoise((fileName) => {
      const configs = configsFrom(dirname(fileName));
      const above = foldersAbove(fileName);
      return (
        configs.find((config) => config.includes(fileName)) ??
        configs.find((config) => above.includes(dirname(config.path)) && Object.keys(config.compilerOptions).length > 0)
      );
    }),
    manifestOf: (fileName) => nearest(fileName, ""),
    findPackage: (name, importer) => nearest(importer, `node_modules/${name}`),
  };
}
