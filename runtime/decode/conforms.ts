import type { Limits } from "../errors/limits.js";
import type { ToolIssue } from "../errors/tool-error.js";
import type { JsonSchema } from "../json/schema.js";
import type { Node } from "./node.js";
import { decode, startPass } from "./pass.js";
import { prepare } from "./prepare.js";

/** Every way in which a value fails to fit a prepared schema as it is. Nothing is repaired. */
export function mismatchesWith(node: Node, value: unknown, limits?: Limits): ToolIssue[] {
  const pass = startPass({ limits }, "wire");
  pass.log = { path: [], issues: [], repairs: [] };
  decode(node, value, pass);
  return pass.log.issues;
}

export const findMismatches = (schema: JsonSchema, value: unknown, limits?: Limits): ToolIssue[] =>
  mismatchesWith(prepare(schema), value, limits);
