// A program may load several copies of toolsig. They know each other's tools by these symbols, and use only `Core`.
// Its optional members are those that a copy which reads only format 1 does not have.

import type { Call, CallSettings, Middleware, Send } from "../call/types.js";
import type { CompiledResult, CompiledTool } from "../compiled/format.js";
import type { Repair } from "../decode/repair-kinds.js";
import type { Restorer } from "../decode/restorer.js";
import type { JsonObject } from "../json/schema.js";
import type { SentType } from "../results/serialise.js";
import type { AnyToolset } from "./toolset-types.js";
import type { AnyTool, JsonRule, ToolOptions } from "./types.js";

export const CORE: unique symbol = Symbol.for("toolsig.tool");
export const TOOLSET: unique symbol = Symbol.for("toolsig.toolset");

/** An `AbortController` makes its signal on first use, which is slow. So it is read only for a function that takes one. */
export interface SignalHolder {
  readonly signal: AbortSignal | undefined;
}

/** Middleware, with the tool as it was when that was added. A later prefix must not hide the tool from a guard. */
export interface Layer {
  wrap: Middleware;
  tool: AnyTool;
}

/** The working part of a tool. */
export interface Core {
  readonly tool: AnyTool;
  readonly name: string;
  readonly data?: CompiledTool;
  readonly options?: ToolOptions;
  readonly checkRule?: JsonRule<void> | undefined;
  readonly needsApproval: boolean | JsonRule<boolean>;
  readonly timeoutMs: number | undefined;
  readonly parameterOptions: ToolOptions["parameters"];
  readonly result: SentType;
  /** What each value of a streaming tool is cut to. No other tool has it. */
  readonly yields?: CompiledResult | undefined;
  /** The `toModel` option, with what its value is cut to. */
  readonly toModel?: { convert(value: unknown): unknown; result: CompiledResult } | undefined;
  /** The outermost first. */
  readonly middleware?: Layer[] | undefined;
  /** The tool that this one was copied from, to add middleware to it. */
  readonly original?: AnyTool | undefined;
  /** Takes over a call of a tool that stands for others, such as `call_tool`. `this` has any middleware that was added. */
  route?<Sent>(this: Core, call: Call, settings: CallSettings, send: Send<Sent>): Promise<Awaited<Sent>>;
  /** The call that checked arguments of `call_tool` stand for. */
  target?(args: JsonObject): { name: string; arguments: JsonObject };
  /** Gives a repaired copy of the arguments as plain JSON, and adds to `repairs`. Throws a `ToolError` if they do not fit. */
  check(args: unknown, settings: CallSettings, repairs?: Repair[], restorer?: Restorer): JsonObject;
  /** Gives a copy of checked arguments, with every default that is known. */
  readonly withDefaults?: ((args: JsonObject) => JsonObject) | undefined;
  /** Checks the arguments and calls the function. */
  run(args: unknown, settings: CallSettings, restorer?: Restorer, cancel?: SignalHolder): unknown;
}

/** A tool in a toolset, with the key that it was given under. A toolset lists these under `TOOLSET`. */
export interface Entry {
  tool: AnyTool;
  key: string | undefined;
}

export const coreOf = (tool: AnyTool): Core => (tool as AnyTool & { [CORE]: Core })[CORE];

/** Whether a value was made by `tool()` or `fromSchema()`. */
export const isTool = (value: unknown): value is AnyTool => typeof value === "function" && CORE in value;

/** Whether a value was made by `toolset()`. */
export const isToolset = (value: unknown): value is AnyToolset => TOOLSET in Object(value);
