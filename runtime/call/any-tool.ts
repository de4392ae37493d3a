import type { ToolHints } from "../compiled/format.js";
import type { StandardSchema } from "../decode/standard.js";
import type { FunctionSchema, JsonObject, JsonSchema } from "../json/schema.js";

/** A tool in the shape of OpenAI's `tools`. */
export type OpenAIDefinition = { type: "function"; function: FunctionSchema };

/** A tool in the shape of Gorilla OpenFunctions' `functions`. */
export type GorillaDefinition = { api_call: string } & FunctionSchema;

/** A rule as a tool keeps it: a function of a call's checked arguments, as JSON. */
export type JsonRule<Result> = (
  args: JsonObject,
  context: unknown,
  signal?: AbortSignal,
) => Result | PromiseLike<Result>;

/** What every tool has, whatever its function. */
export interface AnyTool {
  readonly schema: FunctionSchema;
  readonly openai: OpenAIDefinition;
  readonly gorilla: GorillaDefinition;
  /** The schema of what a model is sent, where the result has one. */
  readonly returns: JsonSchema | undefined;
  /** Checks and repairs arguments, and gives them back as plain JSON. */
  readonly input: StandardSchema<JsonObject>;
  readonly hints: ToolHints;
  readonly strict: boolean | undefined;
  readonly needsApproval: boolean | JsonRule<boolean>;
  readonly timeoutMs: number | undefined;
}
