// The data that the transformer inlines. Published packages carry it, so a change to its meaning needs a new version.
import type { FunctionSchema, JsonSchema } from "../json/schema.js";

export const FORMAT_VERSION = 1;

/** What the transformer passes as the third argument of `tool()`. Never written by hand. */
export interface CompiledTool {
  v: typeof FORMAT_VERSION;
  /** Its `name` is empty where only the run-time `name` option can give one. */
  schema: FunctionSchema;
  returns?: JsonSchema;
  /** The places in the result that have or lead to `private` or `protected` fields. The first is the result itself. */
  private?: ResultPlace[];
  /** One entry for each of the function's parameters. Absent when these are the schema's properties, in order. */
  args?: ArgumentSource[];
  /**
   * The root properties whose `default` the decoder supplies; the function's own initialisers supply the others.
   * Below the root, the decoder supplies every default.
   */
  fill?: string[];
  /**
   * The paths of the arguments whose default is known only at run time, as `["paging", "size"]` is in
   * `(id, { paging: { size = pageSize() } })`. A rule cannot see such a default, so it cannot waive approval without one.
   */
  lateDefaults?: string[][];
  /** Mirrors `schema.parameters`. */
  notes?: Notes;
  hints?: ToolHints;
}

/** What the transformer passes to `schema<T>()`. The decoder supplies every default. */
export interface CompiledSchema {
  v: typeof FORMAT_VERSION;
  schema: JsonSchema;
  notes?: Notes;
}

/**
 * Where one argument comes from:
 * - `"city"`: that property;
 * - `"...ids"`: the items of that property, spread;
 * - `"*"`: the whole object, and `"*?"`: the same, but `undefined` when it is empty;
 * - `"@context"` and `"@signal"`: the caller, and with `?` after them, `undefined` if it gave none;
 * - `{ pick }`: an object of those properties; with `optional`, `undefined` when it would be empty.
 */
export type ArgumentSource = string | { pick: string[]; optional?: true };

/** The classes and primitives that travel as plain JSON. */
export type WireClass = "Date" | "bigint" | "URL" | "Uint8Array" | "Set" | "Map";

/** What JSON Schema cannot say about one schema node. The tree is sparse, and follows the schema's own keywords. */
export interface Notes {
  /** What a non-null value becomes. A `Map` comes from an object, or from an array of `[key, value]` pairs. */
  as?: WireClass;
  /** In step with `enum`: what the function receives for each choice, where the schema shows member names. */
  members?: (string | number | boolean | null)[];
  /** In step with `enum`: each choice's member name, where the schema shows values and the names differ by more than case. */
  names?: (string | null)[];

  properties?: { [name: string]: Notes };
  additionalProperties?: Notes;
  items?: Notes;
  prefixItems?: { [index: number]: Notes };
  anyOf?: { [index: number]: Notes };
  $defs?: { [name: string]: Notes };
}

/** The index that leads to no place. */
export const NOWHERE = -1;

/** A place in a result. What a collection holds, and what `toJSON` gives, are in the same place as their holder. */
export interface ResultPlace {
  /** The types that an object here may have, where one of them has private fields. */
  types?: TypeOutline[];
  /** The index of each property's place. */
  properties?: { [name: string]: number };
  /** The index of the place of any other property. */
  others?: number;
}

/** What to leave out of a type's values, and what to add. The rest tells it from the other types in its place. */
export interface TypeOutline {
  /** Its own private fields, and those of the other types that it does not declare. */
  hidden?: string[];
  getters?: string[];
  /** Only a class has one. */
  name?: string;
  /** No plain object has this type. */
  nominal?: true;
  required?: string[];
  optional?: string[];
}

/** From the tags `@title`, `@readOnly`, `@destructive` and `@idempotent`. */
export interface ToolHints {
  title?: string;
  readOnly?: boolean;
  destructive?: boolean;
  idempotent?: boolean;
}
