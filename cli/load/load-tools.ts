import type { Toolset } from "../../runtime/tools/toolset-types.js";
import { importSource } from "../../transformer/hosts/register/install.js";
import { exportedTools } from "./exported-tools.js";
import { sourcePath } from "./source-path.js";

/** Runs a source file and gives the tools that it exports. An unchanged file loads no compiler. */
export async function loadTools(file: string, generation?: number): Promise<Toolset> {
  return exportedTools(await importSource(sourcePath(file), generation), file);
}

/** The tools that a file exports. The file is only read, unless `run` is set. */
export async function toolsIn(file: string, { run }: { run?: boolean }): Promise<Toolset> {
  return run ? loadTools(file) : (await import("./read-tools.js")).readTools(file);
}
