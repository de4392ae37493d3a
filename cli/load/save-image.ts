import { existsSync, mkdirSync, mkdtempSync, readdirSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { pathToFileURL } from "node:url";
import { parse } from "es-module-lexer";
import type { Computed } from "../../transformer/hosts/common/cache.js";
import { hashOf } from "../../transformer/hosts/common/hash.js";
import { sharedWorkspace } from "../../transformer/workspace/workspace.js";
import type { Image, ImageModule } from "./image.js";
import { readModuleGraph } from "./module-graph.js";

/** As long as `import.meta` once called, so that no column moves. */
const META = "$realMeta";

/** Rewrites a module so that, run from the cache, it imports and sees what it would in place. */
function relocate(fileName: string, { code, links }: ImageModule, urlOf: (fileName: string) => string): string {
  let text = "";
  let copied = 0;
  for (const { type, specifier, start, end } of parse(code)[0].toSorted((a, b) => a.start - b.start)) {
    const target = specifier && Object.hasOwn(links, specifier) ? links[specifier] : undefined;
    if (type !== "import-meta" && !target) continue;
    // A static import's range leaves out its quotes.
    const margin = type === "import-meta" || type === "dynamic" ? 0 : 1;
    text += code.slice(copied, start - margin) + (target ? JSON.stringify(urlOf(target)) : `${META}()`);
    copied = end + margin;
  }
  const meta = JSON.stringify({ url: pathToFileURL(fileName).href, filename: fileName, dirname: dirname(fileName) });
  return `${text}${code.slice(copied)}\nfunction ${META}() { return (${META}.value ??= ${meta}); }\n`;
}

/** Several commands may start at once, so the folder is named for its contents and appears whole or not at all. */
function saveModules(modules: Map<string, ImageModule>, entry: string, cacheFolder: string): string {
  const names = new Map([...modules.keys()].map((fileName, index) => [fileName, `${index}-${basename(fileName)}.mjs`]));
  const urlOf = (fileName: string): string => {
    const name = names.get(fileName);
    return name ? `./${encodeURIComponent(name)}` : pathToFileURL(fileName).href;
  };
  const versions = join(cacheFolder, `image-${hashOf(entry).slice(0, 16)}`);
  const version = hashOf([...modules]).slice(0, 16);
  const folder = join(versions, version);
  if (!existsSync(folder)) {
    mkdirSync(versions, { recursive: true });
    const draft = mkdtempSync(`${folder}-`);
    for (const [fileName, module] of modules)
      writeFileSync(join(draft, `${names.get(fileName)}`), relocate(fileName, module, urlOf));
    try {
      renameSync(draft, folder);
    } catch (error) {
      rmSync(draft, { recursive: true, force: true });
      if (!existsSync(folder)) throw error;
    }
    for (const old of readdirSync(versions))
      if (!old.startsWith(version)) rmSync(join(versions, old), { recursive: true, force: true });
  }
  return join(folder, `${names.get(entry)}`);
}

/** The value is `null` for a file that needs the loader hooks. */
export function makeImage(entry: string, cacheFolder: string): Computed<Image | null> {
  const { format, modules, dependencies, missing } = readModuleGraph(entry);
  if (!modules) return { value: null, dependencies, missing };
  sharedWorkspace.close();
  if (format === "commonjs") return { value: { format, modules: Object.fromEntries(modules) }, dependencies, missing };
  try {
    return { value: { format, entry: saveModules(modules, entry, cacheFolder) }, dependencies, missing };
  } catch {
    // The disk is read-only or full, and the hooks need none.
    return { value: null, dependencies, missing };
  }
}
