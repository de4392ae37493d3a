import { createRequire } from "node:module";
import { basename, dirname, join, resolve } from "node:path";
import type { TsConfigJson } from "get-tsconfig";
import type { PathConditions, PathConditionsMap } from "resolve-pkg-maps";
import { TrackedDisk } from "../staleness/tracked-disk.js";
import { foldersAbove, readText, withForwardSlashes } from "./disk.js";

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

/** Finds configs and packages. */
export interface Layout {
  configAt(path: string): Config | undefined;
  /** The config that includes the file, or else the nearest one that sets any options. */
  configOf(fileName: string): Config | undefined;
  /** The package that the file is part of. */
  manifestOf(fileName: string): Manifest | undefined;
  /** The package of this name in the nearest node_modules. */
  findPackage(name: string, importer: string): Manifest | undefined;
}

/** get-tsconfig looks in its cache before each use of the disk, which is the only way to learn what it reads. */
class NotingCache extends Map<string, string> {
  readonly filesRead = new Set<string>();

  constructor(private readonly disk: TrackedDisk) {
    super();
  }

  override get(key: string): string | undefined {
    const [, call, target] = /^(\w+Sync):(.+?)(?::utf8)?$/.exec(key) ?? [];
    const path = target && withForwardSlashes(target);
    if (path) this.disk.note(call === "readFileSync" ? "content" : "kind", path);
    if (path && call === "readFileSync") this.filesRead.add(path);
    return super.get(key);
  }
}

function readConfig(disk: TrackedDisk, path: string): Config {
  // Loaded only now, because a file that imports just relative paths and toolsig needs no config to be ruled out.
  const { createFilesMatcher, createPathsMatcher, parseTsconfig }: typeof import("get-tsconfig") = createRequire(
    import.meta.url,
  )("get-tsconfig");
  const cache = new NotingCache(disk);
  const filesRead = (): string[] => [...cache.filesRead];
  try {
    const config = parseTsconfig(path, cache);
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

function readManifest(disk: TrackedDisk, path: string): Manifest {
  disk.note("content", path);
  try {
    return { ...JSON.parse(readText(path)), path };
  } catch (cause) {
    throw new Error(`Cannot read ${path}: ${(cause as Error).message}`, { cause });
  }
}

export function createLayout(disk = new TrackedDisk()): Layout {
  const configAt = disk.remember((path: string) => (disk.isFile(path) ? readConfig(disk, path) : undefined));
  const manifestAt = disk.remember((path: string) => (disk.isFile(path) ? readManifest(disk, path) : undefined));
  const manifestIn = (folder: string): Manifest | undefined =>
    manifestAt(withForwardSlashes(join(folder, "package.json")));

  /** The configs in this folder and above it, nearest first. Each is followed by those that it references. */
  const configsFrom: (folder: string) => Config[] = disk.remember((folder: string) => {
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
    configOf: disk.remember((fileName: string) => {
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
