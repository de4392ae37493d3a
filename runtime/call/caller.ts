import type { Schema } from "../decode/schema-type.js";
import { ToolError } from "../errors/tool-error.js";
import type { LogLevel, McpCall } from "./mcp-call.js";
import { observe } from "./observe.js";

/**
 * A parameter of this type lets a function talk back to whoever called it. The model never sees it.
 * @example tool(async (path: string, caller: Caller) => { caller.progress(1, 3, "Reading"); … })
 */
export interface Caller {
  /** Marks the parameter for the compiler. It is never set. */
  readonly "~caller"?: never;
  /** `done` should grow with each report. */
  progress(done: number, total?: number, message?: string): void;
  log(level: LogLevel, data: unknown): void;
  /** Asks the user. Gives their checked answer, or `undefined` if they decline. Throws if nobody can be asked. */
  ask<T>(message: string, schema: Schema<T>): Promise<T | undefined>;
  /** The SDK's request context, in a call that came over MCP. */
  readonly mcp?: McpCall | undefined;
}

/** The `caller` option, which stands behind a function's `Caller` parameter. */
export interface CallerOptions extends Partial<Pick<Caller, "progress" | "log" | "mcp">> {
  /** Gives the user's answer as JSON, or `undefined` if they decline. `schema.json` describes what is wanted. */
  ask?(message: string, schema: Schema<unknown>): unknown;
}

/** A report that fails must not fail the function, whose earlier steps have taken effect. */
export const callerFrom = (given: CallerOptions = {}): Caller => ({
  mcp: given.mcp,
  progress: (...args) => void observe(() => given.progress?.(...args), console.error),
  log: (...args) => void observe(() => given.log?.(...args), console.error),
  async ask(message, schema) {
    if (!given.ask) throw new ToolError("The user cannot be asked here.");
    const answer = await given.ask(message, schema);
    if (answer === undefined) return undefined;
    const checked = schema["~standard"].validate(answer);
    if (checked.issues) throw new ToolError("The user's answer is invalid.", { cause: checked.issues });
    return checked.value;
  },
});
