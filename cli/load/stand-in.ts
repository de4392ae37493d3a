import type { AnyTool } from "../../runtime/call/any-tool.js";
import { fromSchema, tool } from "../../runtime/index.js";
import type { WrittenTool } from "../../transformer/exports/tool-calls.js";

/** The runtime checks these arguments itself, as it must for JavaScript callers. */
type Maker = (...args: unknown[]) => AnyTool;

/** These options show in a tool just by being there, so any function can stand for their values. */
const FUNCTION_OPTIONS = ["needsApproval", "check", "toModel"];

/** Stands for an `input`, whose arguments only running the code can tell. */
const UNREAD_INPUT = { "~standard": { jsonSchema: { input: () => ({}) } } };

/**
 * A tool that describes itself but does nothing. The real runtime makes it, so its schema and guards are the real ones.
 * `unknownName` stands for a name that is computed.
 */
export function standInFor(written: WrittenTool, unknownName = "tool"): AnyTool {
  const { compiled, definition, computed, inner } = written;
  const functions = FUNCTION_OPTIONS.filter((key) => computed.has(key)).map((key) => [key, () => true]);
  const options = { ...written.options, ...Object.fromEntries(functions) };
  options.codecs = Array(compiled?.codecs ?? 0).fill({});
  if (computed.has("name") || !(compiled?.schema.name || definition?.name)) options.name ??= unknownName;
  if (compiled?.args?.[0] === "@input") options.input = UNREAD_INPUT;
  // The parameters that this option narrows are unknown.
  if (options.input || [...computed.keys()].some((path) => /^definition(?!\.(?:name|description)$)/.test(path)))
    options.parameters = undefined;
  const fn = inner ? standInFor(inner) : () => {};
  return definition ? (fromSchema as Maker)(definition, fn, options) : (tool as Maker)(fn, options, compiled);
}
