import type { Toolset } from "../../runtime/tools/toolset-types.js";
import { importSource } from "../../transformer/hosts/register/install.js";
import { withOutput } from "../process/output.js";
import { exportedTools } from "./exported-tools.js";
import { sourcePath } from "./source-path.js";

/** Runs a source file and gives the tools that it exports. An unchanged file loads no compiler. */
export async function loadTools(file: string, generation?: number): Promise<Toolset> {
  return exportedTools(await importSource(sourcePath(file), generation), file);
}

/** Prints what `describe` makes of a file's tools. The file is only read, unless `run` is set. */
export function describeTools(
  file: string,
  { run }: { run?: boolean },
  describe: (tools: Toolset) => string | Promise<string>,
): Promise<void> {
  return withOutput(async (print) => {
    print(await describe(run ? await loadTools(file) : (await import("./read-tools.js")).readTools(file)));
  });
}
