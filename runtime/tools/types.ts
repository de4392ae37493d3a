import type { Limits } from "../call/limits.js";
import type { OptionsArgument, ToolCall } from "../call/types.js";
import type { ToolHints } from "../compiled/format.js";
import type { FunctionSchema, JsonObject, JsonSchema } from "../json/schema.js";
import type { ContextDemands } from "./context.js";
import type { StandardSchema } from "./standard.js";

export type * from "../call/types.js";
export type { Limits };

/** A tool in the shape of OpenAI's `tools`. */
export type OpenAIDefinition = { type: "function"; function: FunctionSchema };

/** A tool in the shape of Gorilla OpenFunctions' `functions`. */
export type GorillaDefinition = { api_call: string } & FunctionSchema;

/** The parameters of a function, as a tuple. */
export type Args<F> = F extends (...args: infer A) => unknown ? A : never;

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

export type AnyFunction = (...args: unknown[]) => unknown;

/** Narrows one parameter with values that are known only at run time. */
export interface ParameterOptions {
  /** The only values allowed. For a list, the only items allowed. */
  enum?: readonly (string | number | boolean)[] | undefined;
  description?: string | undefined;
}

/** The second argument of `tool()`. */
export interface ToolOptions<F = AnyFunction> {
  name?: string | undefined;
  description?: string | undefined;
  timeoutMs?: number | undefined;
  /** A rule in code, or a Standard Schema of the arguments object. It runs before approval. */
  check?: CheckRule<F> | ForeignSchema | undefined;
  /** Defaults to whether the function is tagged `@destructive`. */
  needsApproval?: boolean | ApprovalRule<F> | undefined;
  /** Whether providers that can constrain a model's output to the schema are asked to. */
  strict?: boolean | undefined;
  parameters?: { readonly [name: string]: ParameterOptions } | undefined;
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

/** An immutable set of tools, whose calls need a context of type `C`. */
export interface Toolset<C = unknown> extends Iterable<AnyTool> {
  readonly schemas: FunctionSchema[];
  readonly openai: OpenAIDefinition[];
  readonly gorilla: GorillaDefinition[];
  /** The tool that a call with this name would run. */
  get(name: string): AnyTool | undefined;
  /** Checks the arguments, which are JSON text or an object, and runs the tool. A refusal is a `ToolError`. */
  invoke(name: string, args: unknown, ...options: OptionsArgument<C>): Promise<unknown>;
  invoke(call: ToolCall, ...options: OptionsArgument<C>): Promise<unknown>;
  /** Carries `C` for the compiler. Never set. */
  readonly "~needs"?: (context: C) => void;
}

/** A toolset with any context. */
export type AnyToolset = Toolset<never>;

/** What `toolset()` takes: tools, toolsets, arrays of members, and objects or modules that hold tools. */
export type ToolsetMember = AnyTool | AnyToolset | readonly ToolsetMember[] | NonFunction;

type NonFunction = object & { [Symbol.hasInstance]?: never };

type Demand<M> = M extends AnyTool ? ContextDemands<M> : M extends AnyToolset ? NonNullable<M["~needs"]> : never;

type Demands<M, Depth extends unknown[] = []> = M extends AnyTool | AnyToolset
  ? Demand<M>
  : M extends Iterable<infer Item>
    ? Depth["length"] extends 8
      ? never
      : Demands<Item, [...Depth, 0]>
    : Demand<M[keyof M]>;

/** The context that satisfies every tool in `M`: `unknown` where none takes one. */
export type ContextOf<M> = Demands<M> | ((context: unknown) => void) extends (context: infer C) => void ? C : never;
