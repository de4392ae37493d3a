import type { JsonSchema } from "../json/schema.js";
import type { DecodeSettings } from "./arguments.js";
import type { StandardSchema } from "./standard.js";

/** The start of a `T` as JSON: any property may be missing, and a date or the like is still text. */
export type Streamed<T> = T extends Date | URL | bigint | Uint8Array
  ? string
  : T extends ReadonlyMap<unknown, unknown>
    ? unknown
    : T extends ReadonlySet<infer Item> | readonly (infer Item)[]
      ? (Streamed<Item> | undefined)[]
      : T extends object
        ? { [Key in keyof T]?: Streamed<T[Key]> }
        : T;

/** A type's JSON Schema, with a Standard Schema that turns such JSON into a `T`. */
export interface Schema<T> extends StandardSchema<unknown, T> {
  readonly json: JsonSchema;
  /** The schema in the form that the strict modes of OpenAI and Anthropic both take. */
  readonly strictJson: JsonSchema;
  /** The same Standard Schema, but it shows a model the plain form. It suits a tool's input, where nothing is strict. */
  readonly plain: StandardSchema<unknown, T>;
  /** Turns a value that is still being streamed in strict form into plain JSON. It is not checked. */
  partial(value: unknown): Streamed<T> | undefined;
  /** Reads a model's text, in either form, as a `T`. It makes the repairs that arguments get, or throws a `ToolError`. */
  parse(text: string, options?: DecodeSettings): T;
}
