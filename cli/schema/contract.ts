import { coreOf } from "../../runtime/tools/brands.js";
import type { AnyTool } from "../../runtime/tools/types.js";

/** Everything about a tool that a reviewer should see change. */
export function contractOf(tool: AnyTool): object {
  const { schema, returns, hints, needsApproval } = tool;
  const { checkRule, result, toModel } = coreOf(tool);
  const sent = toModel?.result ?? result;
  return {
    ...schema,
    returns: returns ?? (sent?.resultTypes?.length === 0 ? { type: "null" } : {}),
    // `returns` may leave out the far parts of a large type, which are sent all the same.
    ...(sent?.resultTypes?.length && { resultTypes: sent.resultTypes }),
    hints,
    needsApproval: typeof needsApproval === "function" ? "by rule" : needsApproval,
    hasCheck: checkRule !== undefined,
  };
}
