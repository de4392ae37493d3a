import type { Toolset } from "../../runtime/tools/types.js";
import { cached, cacheFolderOf, readCached } from "../../transformer/hosts/common/cache.js";
import { exportedTools } from "./exported-tools.js";
import { type Image, isIntact, runImage } from "./image.js";
import { sourcePath } from "./source-path.js";

/** Node's options that can change where an import leads. */
const RESOLUTION_OPTION =
  /(?:^|\s)(?:-C|-r|--(?:conditions|import|require|(?:experimental-)?loader|preserve-symlinks))\b/;

async function imageOf(fileName: string): Promise<Image | null> {
  const cacheFolder = cacheFolderOf(fileName);
  if (!cacheFolder || RESOLUTION_OPTION.test([...process.execArgv, process.env.NODE_OPTIONS].join(" "))) return null;
  const key = { fileName, kind: "image", inputs: process.versions.node };
  const known = readCached<Image | null>(key);
  if (known && (!known.value || isIntact(known.value))) return known.value;
  const { makeImage } = await import("./save-image.js");
  const make = () => makeImage(fileName, cacheFolder);
  return (known ? make() : cached(key, make)).value;
}

/** Runs a source file and gives the tools that it exports. An unchanged file loads no compiler. */
export async function loadTools(file: string): Promise<Toolset> {
  const fileName = sourcePath(file);
  const image = await imageOf(fileName);
  if (image) return exportedTools(await runImage(image, fileName), file);
  const { importSource } = await import("../../transformer/hosts/register/install.js");
  return exportedTools(await importSource(fileName), file);
}
