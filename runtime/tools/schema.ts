import type { Limits } from "../call/limits.js";
import type { CompiledSchema } from "../compiled/format.js";
import { requireCompiled } from "../compiled/require.js";
import { decodeInput } from "../decode/arguments.js";
import type { Node } from "../decode/node.js";
import { prepare } from "../decode/prepare.js";
import { ToolError } from "../errors/tool-error.js";
import type { JsonSchema } from "../json/schema.js";
import { type StandardSchema, standardSchema } from "./standard.js";

/** A type's JSON Schema, with a Standard Schema that turns such JSON into a `T`. */
export interface Schema<T> extends StandardSchema<unknown, T> {
  readonly json: JsonSchema;
  /** Reads a model's text as a `T`, with the repairs that arguments get, or throws a `ToolError`. */
  parse(text: string, options?: { unknownKeys?: "refuse" | "drop" | undefined; limits?: Limits | undefined }): T;
}

/**
 * Describes a type for structured output. The transformer supplies `compiled`: never pass it yourself.
 * @example const verdict = schema<{ spam: boolean }>().parse(reply);
 */
export function schema<T>(compiled?: CompiledSchema): Schema<T> {
  const { schema: json, notes } = requireCompiled(compiled, "schema");
  let node: Node | undefined;
  const root = (): Node => {
    node ??= prepare(json, notes);
    return node;
  };
  return {
    ...standardSchema(json, (value) => decodeInput(root(), value, false, "declared", {}) as T),
    json,
    parse(text, options = {}) {
      // Blank arguments mean none, but a blank answer is no answer.
      if (!text?.trim()) throw new ToolError("The answer is empty.", { code: "invalid_json" });
      return decodeInput(root(), text, true, "declared", options) as T;
    },
  };
}
