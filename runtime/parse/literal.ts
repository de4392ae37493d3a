import { findMismatches } from "../decode/conforms.js";
import { type Limits, resolveLimits } from "../errors/limits.js";
import { invalidArguments } from "../errors/messages.js";
import type { Json } from "../json/schema.js";
import { LiteralReader } from "./literal-reader.js";

/** Reads text that is wholly one lenient JSON value of any kind, or throws a `ToolError`. */
export function parseLiteral(text: string, limits?: Limits): Json {
  const reader = new LiteralReader(text, resolveLimits(limits));
  const value = reader.value(0);
  if (reader.peek()) reader.fail("nothing more");
  const issues = findMismatches({}, value, limits);
  if (issues.length > 0) throw invalidArguments(issues);
  return value as Json;
}
