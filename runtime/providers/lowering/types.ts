import type { JsonSchema } from "../../json/schema.js";
import type { Trail } from "./trail.js";

/** What a provider's subset of JSON Schema lacks. An empty description takes every schema as it is. */
export interface SchemaDialect {
  /** Every node has a type and every object is closed, which rules out records, tuples and `unknown`. */
  closed?: true;
  /** No property may be optional. */
  allRequired?: true;
  /** The recursion that is allowed: none, or only where a value can stop by leaving something out. */
  recursion?: "none" | "optional";
  /** A `$ref` may have no siblings, or is not followed at all. */
  refs?: "bare" | "inline";
  /** The form of `name` that a property may have. */
  propertyName?(name: string): string;
  /** Whether a keyword stays. The others move into the description. */
  keeps?(keyword: string, value: unknown): boolean;
}

/** Turns a value of a lowered schema into one of the original. It changes nothing in place, and passes other forms on. */
export type Restore = (value: unknown, trail: Trail) => unknown;

/** A schema in a dialect, with the way back where its values differ from the original's. */
export interface Lowered {
  schema: JsonSchema;
  restore?: Restore | undefined;
}

/** The work on one tool's parameters, as the parts of the lowering see it. */
export interface Lowering {
  readonly dialect: SchemaDialect;
  readonly root: JsonSchema;
  lower(schema: JsonSchema): Lowered;
  /** Records that values now differ from the original's, and gives `restore` back. */
  rewrite(restore: Restore): Restore;
}
