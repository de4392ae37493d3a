import { type Limits, resolveLimits } from "../errors/limits.js";
import type { ToolIssue } from "../errors/tool-error.js";
import type { JsonSchema } from "../json/schema.js";
import { decode } from "./pass.js";
import { prepare } from "./prepare.js";
import type { Node } from "./types.js";

/** Every way in which a value fails to fit a prepared schema as it is. Nothing is repaired. */
export function mismatchesWith(node: Node, value: unknown, limits?: Limits): ToolIssue[] {
  const log = { issues: [], repairs: [] };
  decode(node, value, { limits: resolveLimits(limits), path: [], log });
  return log.issues;
}

export const findMismatches = (schema: JsonSchema, value: unknown, limits?: Limits): ToolIssue[] =>
  mismatchesWith(prepare(schema), value, limits);
