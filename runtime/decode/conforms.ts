import type { JsonSchema } from "../json-schema.js";
import type { Limits } from "../limits.js";
import type { ToolIssue } from "../tool-error.js";
import { decode } from "./decode.js";
import { prepare } from "./node.js";
import { startPass } from "./pass.js";

/** Every way in which a value fails to fit a schema as it is. Nothing is repaired. */
export function findMismatches(schema: JsonSchema, value: unknown, limits?: Limits): ToolIssue[] {
  const pass = startPass(decode, { limits }, false);
  pass.log = { path: [], issues: [], repairs: [] };
  decode(prepare(schema), value, pass);
  return pass.log.issues;
}
