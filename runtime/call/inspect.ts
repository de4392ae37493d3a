// For frameworks that check and approve a call in steps of their own.
import { coreOf } from "../brands.js";
import type { JsonObject } from "../json-schema.js";
import type { AnyTool, CallSettings, Dialect } from "../types.js";
import { copyJson } from "../values.js";

/** Gives a call's repaired arguments as plain JSON without running it, or throws a `ToolError`. */
export const checkCall = (tool: AnyTool, args: unknown, settings: CallSettings = {}, dialect?: Dialect): JsonObject =>
  coreOf(tool).check(args, settings, [], dialect);

/** Whether a call with these checked arguments needs approval. A rule waives it only by giving `false`. */
export async function requiresApproval(tool: AnyTool, args: JsonObject, context: unknown): Promise<boolean> {
  const rule = tool.needsApproval;
  return (typeof rule === "function" ? await rule(copyJson(args), context) : rule) !== false;
}
