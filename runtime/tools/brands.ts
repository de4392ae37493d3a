// A program may load several copies of toolsig. They know each other's tools by these symbols.
import type { AnyTool } from "../call/any-tool.js";
import { type EarlierCore, fromEarlierCopy } from "./earlier-copy.js";
import type { AnyToolset } from "./toolset-types.js";
import type { ToolCore } from "./types.js";

export const CORE: unique symbol = Symbol.for("toolsig.tool");
export const TOOLSET: unique symbol = Symbol.for("toolsig.toolset");

/** A tool in a toolset, with the key that it was given under. A toolset lists these under `TOOLSET`. */
export interface Entry {
  tool: AnyTool;
  key: string | undefined;
}

export function coreOf(tool: AnyTool): ToolCore {
  const core = (tool as AnyTool & { [CORE]: ToolCore | EarlierCore })[CORE];
  return "decode" in core ? core : fromEarlierCopy(core, tool);
}

/** Whether a value was made by `tool()` or `fromSchema()`. */
export const isTool = (value: unknown): value is AnyTool => typeof value === "function" && CORE in value;

/** Whether a value was made by `toolset()`. */
export const isToolset = (value: unknown): value is AnyToolset => TOOLSET in Object(value);
