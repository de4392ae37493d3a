// For frameworks that check and approve a call in steps of their own.

import type { JsonObject } from "../json/schema.js";
import { copyJson } from "../json/values.js";
import { coreOf } from "../tools/brands.js";
import type { AnyTool, CallSettings, Restorer } from "../tools/types.js";

/** Gives a call's repaired arguments as plain JSON without running it, or throws a `ToolError`. */
export const checkCall = (tool: AnyTool, args: unknown, settings: CallSettings = {}, restorer?: Restorer): JsonObject =>
  coreOf(tool).check(args, settings, [], restorer);

/** Whether a call with these checked arguments needs approval. A rule waives it only by giving `false`. */
export async function requiresApproval(tool: AnyTool, args: JsonObject, context: unknown): Promise<boolean> {
  const rule = tool.needsApproval;
  return (typeof rule === "function" ? await rule(copyJson(args), context) : rule) !== false;
}
