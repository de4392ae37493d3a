import type { ToolHints } from "../compiled/format.js";
import type { StandardSchema } from "../decode/standard.js";
import type { Limits } from "../errors/limits.js";
import type { FunctionSchema, JsonObject, JsonSchema } from "../json/schema.js";
import type { AnyFunction, Args, ArgumentName, ResultOf } from "./signature-types.js";

export type { Limits };

/** A tool in the shape of OpenAI's `tools`. */
export type OpenAIDefinition = { type: "function"; function: FunctionSchema };

/** A tool in the shape of Gorilla OpenFunctions' `functions`. */
export type GorillaDefinition = { api_call: string } & FunctionSchema;

/** Decides from a tool's own arguments whether a call needs approval. Only `false` waives it. */
export type ApprovalRule<F = AnyFunction> = (...args: Args<F>) => boolean | PromiseLike<boolean>;

/** Refuses a tool's arguments by throwing a `ToolError`, or by giving `false`. */
export type CheckRule<F = AnyFunction> = (...args: Args<F>) => unknown;

/** Any Standard Schema, such as one from zod or valibot. */
export interface ForeignSchema {
  readonly "~standard": { readonly validate: (value: unknown) => ForeignResult | PromiseLike<ForeignResult> };
}

interface ForeignResult {
  readonly value?: unknown;
  readonly issues?:
    | readonly {
        readonly message: string;
        readonly path?: readonly (PropertyKey | { readonly key: PropertyKey })[] | undefined;
      }[]
    | undefined;
}

/** A rule as a tool keeps it: a function of a call's checked arguments, as JSON. */
export type JsonRule<Result> = (
  args: JsonObject,
  context: unknown,
  signal?: AbortSignal,
) => Result | PromiseLike<Result>;

/** Narrows one parameter with values that are known only at run time. */
export interface ParameterOptions {
  /** The only values allowed. For a list, the only items allowed. */
  enum?: readonly (string | number | boolean)[] | undefined;
  description?: string | undefined;
}

/** The second argument of `tool()`. */
export interface ToolOptions<F = AnyFunction, Name extends string = string> {
  name?: Name | undefined;
  description?: string | undefined;
  /** Adds to the hints that the tags give, and overrules them. */
  hints?: ToolHints | undefined;
  timeoutMs?: number | undefined;
  /** A rule in code, or a Standard Schema of the arguments object. It runs before approval. */
  check?: CheckRule<F> | ForeignSchema | undefined;
  /** Defaults to whether the function is tagged `@destructive`, or has that hint. */
  needsApproval?: boolean | ApprovalRule<F> | undefined;
  /** Whether providers that can constrain a model's output to the schema are asked to. */
  strict?: boolean | undefined;
  parameters?: { readonly [Key in ArgumentName<F>]?: ParameterOptions } | undefined;
  /** Gives what a model is sent in place of the function's value. A user interface still gets that value. */
  toModel?: ((value: ResultOf<F>) => unknown) | undefined;
}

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

/** A function that a model can call. It is still callable as `F`. */
export type Tool<F> = F & AnyTool;

/** Carries a tool's `name` option for the compiler. It is never set. */
export interface Named<Name extends string> {
  readonly "~name"?: Name;
}

/** A tool that may have been made with a `name` option. */
export type NamedTool<F, Name extends string> = [Name] extends [never] ? Tool<F> : Tool<F> & Named<Name>;
