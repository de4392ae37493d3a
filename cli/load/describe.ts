import type { Toolset } from "../../runtime/tools/toolset-types.js";
import { withOutput } from "../process/output.js";

/** Prints what `describe` makes of a file's tools. The file is only read, unless `run` asks for more. */
export async function describeTools(
  file: string,
  run: boolean | undefined,
  describe: (tools: Toolset) => string | Promise<string>,
): Promise<void> {
  await withOutput(async (print) => {
    const tools = run
      ? await (await import("./load-tools.js")).loadTools(file)
      : (await import("./read-tools.js")).readTools(file);
    print(await describe(tools));
  });
}
