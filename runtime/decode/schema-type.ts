import type { JsonSchema } from "../json/schema.js";
import type { DecodeSettings } from "./arguments.js";
import type { StandardSchema } from "./standard.js";

/** A type's JSON Schema, with a Standard Schema that turns such JSON into a `T`. */
export interface Schema<T> extends StandardSchema<unknown, T> {
  readonly json: JsonSchema;
  /** The schema in the form that the strict modes of OpenAI and Anthropic both take. */
  readonly strictJson: JsonSchema;
  /** Reads a model's text, in either form, as a `T`. It makes the repairs that arguments get, or throws a `ToolError`. */
  parse(text: string, options?: DecodeSettings): T;
}
