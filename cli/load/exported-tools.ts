import { isTool, isToolset } from "../../runtime/tools/brands.js";
import { toolset } from "../../runtime/tools/toolset.js";
import type { Toolset } from "../../runtime/tools/toolset-types.js";
import { explained, UsageError } from "../process/errors.js";

/** Gathers a module's tools and toolsets. */
export function exportedTools(exports: object, file: string): Toolset {
  if (!Object.values(exports).some((value) => isTool(value) || isToolset(value))) {
    throw new UsageError(`${file} exports no tools. Write one as: export const name = tool(…)`);
  }
  return explained(() => toolset({ ...exports }), file);
}
