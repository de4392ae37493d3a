import type { Limits } from "../errors/limits.js";
import type { Path } from "../errors/tool-error.js";
import type { FunctionSchema, JsonSchema } from "../json/schema.js";

/** What a provider's subset of JSON Schema lacks. To lower a schema is to rewrite it for such a dialect. */
export interface SchemaDialect {
  /** Every node has a type and every object is closed, which rules out records, tuples and `unknown`. */
  closed?: true;
  /** No property may be optional. */
  allRequired?: true;
  /** A list cannot have a different type at each position. */
  noTuples?: true;
  /** The reader cannot tell whether the model saw this form or the original, so a value must mean the same in both. */
  keepsMeanings?: true;
  /** The recursion that is allowed: none, or only where a value can stop by leaving something out. */
  recursion?: "none" | "optional";
  /** A `$ref` may have no siblings (`bare`), is not followed (`inline`), or is refused, as is `$defs` (`none`). */
  refs?: "bare" | "inline" | "none";
  /** The form of `name` that a property may have. An open object takes other keys too. */
  propertyName?(name: string, isOpen?: boolean): string;
  /** The form of a pattern that may stay, if there is one. */
  pattern?(pattern: string): string | undefined;
  /** Whether a keyword of `node` stays. The others move into the description. */
  keeps(keyword: string, value: unknown, node: JsonSchema): boolean;
  /** Writes the lowered schema in other words, for the same values. It changes nothing in place. */
  respell?(root: JsonSchema): JsonSchema;
  /** Throws a `RangeError` if the tools in this dialect are more than one request may hold. */
  checkLimits?(tools: LoweredTool[]): void;
}

/** A tool's own definition, and the one that a model is shown. */
export interface LoweredTool {
  readonly tool: { readonly schema: FunctionSchema };
  readonly definition: FunctionSchema;
}

/** A trail records where a restored value was in what the model sent, so that an error can name a path that it saw. */
export interface Trail {
  readonly limits: Limits | undefined;
  /** The value is still being streamed, so a part that is not whole is left out. */
  readonly isPartial?: boolean | undefined;
  readonly from?: Trail;
  /** The keys that lead here from the parent, in the lowered form. */
  readonly shown: Path;
  /** The keys of the boxes that the value was in. The path to the value itself leaves them out: `note`, not `note.value`. */
  boxes?: Path;
  /** Whether the value is, or is inside, a container that was sent as text. */
  inText?: boolean | undefined;
  /** The children by their original keys. Kept only while tracing, to translate the paths of issues. */
  readonly next?: Map<string, Trail> | undefined;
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
}
