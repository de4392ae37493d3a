// A program may load several copies of toolsig. They know each other's tools by these symbols, and use only `Core`.
import type { ResultPlace } from "../compiled/format.js";
import type { Repair } from "../decode/repair-kinds.js";
import type { JsonObject } from "../json/schema.js";
import type { AnyTool, AnyToolset, ApprovalRule, CallSettings, Restorer, ToolOptions } from "./types.js";

export const CORE: unique symbol = Symbol.for("toolsig.tool");
export const TOOLSET: unique symbol = Symbol.for("toolsig.toolset");

/** Read only for a function that takes a signal, since a controller makes its own slowly, on first use. */
export interface SignalHolder {
  readonly signal: AbortSignal | undefined;
}

/** The working part of a tool. Both methods throw a `ToolError` for arguments that do not fit. */
export interface Core {
  readonly tool: AnyTool;
  readonly name: string;
  readonly needsApproval: boolean | ApprovalRule;
  readonly timeoutMs: number | undefined;
  readonly parameterOptions: ToolOptions["parameters"];
  readonly privateFields: ResultPlace[] | undefined;
  /** Gives a repaired copy of the arguments as plain JSON, and adds to `repairs`. */
  check(args: unknown, settings: CallSettings, repairs?: Repair[], restorer?: Restorer): JsonObject;
  /** Checks the arguments and calls the function. */
  run(args: unknown, settings: CallSettings, restorer?: Restorer, cancel?: SignalHolder): unknown;
}

export const coreOf = (tool: AnyTool): Core => (tool as AnyTool & { [CORE]: Core })[CORE];

/** Whether a value was made by `tool()` or `fromSchema()`. */
export const isTool = (value: unknown): value is AnyTool => typeof value === "function" && CORE in value;

/** Whether a value was made by `toolset()`. */
export const isToolset = (value: unknown): value is AnyToolset => TOOLSET in Object(value);
