import { FORMAT_VERSION } from "../compiled/format.js";
import type { JsonObject } from "../json/schema.js";
import { createTool } from "../tools/tool.js";
import type { Tool, ToolOptions } from "../tools/types.js";
import { vetParameters } from "./vet.js";

/** A tool's definition, written by hand or taken from elsewhere. */
export interface WrittenSchema {
  name: string;
  description?: string | undefined;
  /** JSON Schema of an object. Without it, the tool takes no arguments. */
  parameters?: object | undefined;
}

/**
 * Makes a tool from JSON Schema, with no build step. It throws if the schema has a constraint that it cannot enforce.
 * The handler receives the checked arguments, then the call's context and signal.
 * @example fromSchema({ name: "ping", parameters: { type: "object", properties: {} } }, () => "pong")
 */
export function fromSchema<
  Args = JsonObject,
  Result = unknown,
  Rest extends [context?: unknown, signal?: AbortSignal] = [],
>(
  { name, description, parameters: written }: WrittenSchema,
  handler: (args: Args, ...rest: Rest) => Result,
  options?: ToolOptions,
): Tool<(args: Args, ...rest: Rest) => Result> {
  const parameters = vetParameters(name, written);
  const schema = description === undefined ? { name, parameters } : { name, description, parameters };
  // Making a signal costs more than the rest of a call, so none is made for a handler that seems to have no use for it.
  const ignoresSignal = handler?.length === 1 || handler?.length === 2;
  const args = ["*", "@context?", ignoresSignal ? "@signal?" : "@signal"];
  return createTool(handler, { v: FORMAT_VERSION, schema, args, fill: Object.keys(parameters.properties) }, options);
}
