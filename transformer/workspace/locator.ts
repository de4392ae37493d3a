import Module, { createRequire } from "node:module";
import { basename, dirname } from "node:path";
import type { TsConfigJson } from "get-tsconfig";
import type { PathConditions, PathConditionsMap } from "resolve-pkg-maps";
import { TrackedDisk } from "../staleness/tracked-disk.js";
import { foldersAbove, fullPath, readSource, unlessUnreadable, withForwardSlashes } from "./disk.js";

/** A tsconfig.json or jsconfig.json, as far as it can be read without a compiler. */
export interface TsConfig {
  path: string;
  /** This file and those that it extends. */
  files: ReadonlySet<string>;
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
  bin?: Record<string, string>;
  scripts?: Record<string, string>;
  dependencies?: Record<string, string>;
  devDependencies?: Record<string, string>;
  peerDependencies?: Record<string, string>;
}

/** get-tsconfig looks in its cache before each use of the disk, which is the only way to learn what it reads. */
class NotingCache extends Map<string, string> {
  readonly files = new Set<string>();

  constructor(private readonly disk: TrackedDisk) {
    super();
  }

  override get(key: string): string | undefined {
    const [, call, target] = /^(\w+Sync):(.+?)(?::utf8)?$/.exec(key) ?? [];
    const path = target && withForwardSlashes(target);
    if (path) this.disk.note(call === "readFileSync" ? "content" : "kind", path);
    if (path && call === "readFileSync") this.files.add(path);
    return super.get(key);
  }
}

function readConfig(disk: TrackedDisk, path: string): TsConfig | undefined {
  if (!disk.isFile(path)) return undefined;
  // Loaded only now, because a file that imports just relative paths and toolsig needs no config to be ruled out.
  const { createFilesMatcher, createPathsMatcher, parseTsconfig }: typeof import("get-tsconfig") = createRequire(
    import.meta.url,
  )("get-tsconfig");
  const cache = new NotingCache(disk);
  const { files } = cache;
  try {
    const config = parseTsconfig(path, cache);
    const compilerOptions = { ...(basename(path) === "jsconfig.json" && { allowJs: true }), ...config.compilerOptions };
    const matchFile = createFilesMatcher({ path, config: { ...config, compilerOptions } });
    return {
      path,
      files,
      compilerOptions,
      references: (config.references ?? []).map(({ path: target }) =>
        fullPath(dirname(path), target, target.endsWith(".json") ? "" : "tsconfig.json"),
      ),
      includes: (fileName) => matchFile(fileName) !== undefined,
      aliasesOf: createPathsMatcher({ path, config }) ?? (() => []),
    };
  } catch {
    // A broken config claims every file, so that the compiler gets to say what is wrong with it, and where.
    return { path, files, compilerOptions: {}, references: [], includes: () => true, aliasesOf: () => [] };
  }
}

function readManifest(disk: TrackedDisk, path: string): Manifest | undefined {
  if (!disk.isFile(path)) return undefined;
  disk.note("content", path);
  try {
    return { ...JSON.parse(readSource(path)), path };
  } catch (cause) {
    throw new Error(`Cannot read ${path}: ${(cause as Error).message}`, { cause });
  }
}

interface PlugAndPlay {
  resolveToUnqualified(request: string, issuer: string): string | null;
}

/** Yarn gives Node this API in place of node_modules. Its map of packages is in the file that "pnpapi" leads to. */
function findWithPlugAndPlay(disk: TrackedDisk, name: string, importer: string): string | undefined {
  const api = (Module as { findPnpApi?(path: string): PlugAndPlay | null }).findPnpApi?.(importer);
  if (!api) return undefined;
  disk.note("content", fullPath(`${api.resolveToUnqualified("pnpapi", importer)}`));
  return unlessUnreadable(() => api.resolveToUnqualified(`${name}/`, importer)) ?? undefined;
}

/** Finds configs and packages. Each answer is kept until the disk changes. */
export class Locator {
  readonly disk = new TrackedDisk();
  readonly configAt = this.disk.remember((path: string) => readConfig(this.disk, path));
  readonly #manifestAt = this.disk.remember((path: string) => readManifest(this.disk, path));

  /** The config that includes the file, or else the nearest one that sets any options. */
  readonly configOf = this.disk.remember((fileName: string): TsConfig | undefined => {
    const configs = this.#configsFrom(dirname(fileName));
    const above = foldersAbove(fileName);
    return (
      configs.find((config) => config.includes(fileName)) ??
      configs.find((config) => above.includes(dirname(config.path)) && Object.keys(config.compilerOptions).length > 0)
    );
  });

  /** The package that the file is part of. With a `subfolder`, looks in that, beside the file and in each folder above. */
  manifestOf(fileName: string, subfolder = ""): Manifest | undefined {
    for (const folder of foldersAbove(fileName)) {
      const manifest = this.#manifestAt(fullPath(folder, subfolder, "package.json"));
      if (manifest) return manifest;
    }
    return undefined;
  }

  /** The package of this name in the nearest node_modules, or where Yarn's Plug'n'Play has it. */
  findPackage(name: string, importer: string): Manifest | undefined {
    const folder = findWithPlugAndPlay(this.disk, name, importer);
    return folder
      ? this.#manifestAt(fullPath(folder, "package.json"))
      : this.manifestOf(importer, `node_modules/${name}`);
  }

  /** The configs in this folder and above it, nearest first. Each is followed by those that it references. */
  readonly #configsFrom = this.disk.remember((folder: string): TsConfig[] => {
    if (basename(folder) === "node_modules") return [];
    const paths = new Set(["tsconfig.json", "jsconfig.json"].map((name) => fullPath(folder, name)));
    for (const path of paths) for (const reference of this.configAt(path)?.references ?? []) paths.add(reference);
    const own = [...paths].flatMap((path) => this.configAt(path) ?? []);
    return dirname(folder) === folder ? own : [...own, ...this.#configsFrom(dirname(folder))];
  });
}

/** Whether a config names toolsig's plugin for ts-patch. */
export const hasTransformer = (config: TsConfig | undefined): boolean =>
  JSON.stringify(config?.compilerOptions.plugins ?? []).includes("toolsig/transformer");
