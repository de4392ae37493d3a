import type { AnyTool } from "../call/any-tool.js";
import type { CheckedCall, Core } from "../call/core.js";
import type { CallSettings } from "../call/types.js";
import type { Codec } from "../compiled/codec.js";
import type { CompiledTool, ToolHints } from "../compiled/format.js";
import type { Restorer } from "../decode/restorer.js";
import type { AnyFunction, Args, ArgumentName, ResultOf } from "./signature-types.js";

/** Decides from a tool's own arguments whether a call needs approval. Only `false` waives it. */
export type ApprovalRule<F = AnyFunction> = (...args: Args<F>) => boolean | PromiseLike<boolean>;

/** Refuses a tool's arguments by throwing a `ToolError`, or by giving `false`. */
export type CheckRule<F = AnyFunction> = (...args: Args<F>) => unknown;

/** Any Standard Schema, such as one from zod or valibot. */
export interface ForeignSchema {
  readonly "~standard": { readonly validate: (value: unknown) => ForeignResult | PromiseLike<ForeignResult> };
}

/** A Standard Schema that can also write its JSON Schema, as those of zod 4.2 and ArkType can. */
export interface InputSchema<Input = unknown, Output = unknown> {
  readonly "~standard": ForeignSchema["~standard"] & {
    readonly jsonSchema: { readonly [Side in "input" | "output"]: (options: { readonly target: string }) => object };
    readonly types?: { readonly input: Input; readonly output: Output } | undefined;
  };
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

/** Narrows one parameter with values that are known only at run time. */
export interface ParameterOptions {
  /** The only values allowed. For a list, the only items allowed. */
  enum?: readonly (string | number | boolean)[] | undefined;
  description?: string | undefined;
}

/** The options of `toolsOf()` and `schema()`. `C` is inferred to be the codecs' own types. */
export interface CodecOptions<C = never> {
  /** How classes such as `Decimal` travel, wherever they stand. */
  codecs?: readonly (C | Codec)[] | undefined;
}

/** The second argument of `tool()`. */
export interface ToolOptions<F = AnyFunction, Name extends string = string, C = never> extends CodecOptions<C> {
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
  parameters?: { readonly [Key in [C] extends [never] ? ArgumentName<F> : string]?: ParameterOptions } | undefined;
  /** Gives what a model is sent in place of the function's value. A user interface still gets that value. */
  toModel?: ((value: ResultOf<F>) => unknown) | undefined;
}

/** The options as a tool keeps them. */
export interface KeptOptions extends ToolOptions {
  input?: InputSchema | undefined;
}

/** All that a tool is made of, besides its function. It never changes: another name or more middleware makes a new one. */
export interface ToolCore extends Core, Pick<AnyTool, "schema" | "needsApproval"> {
  readonly data: CompiledTool;
  readonly options: KeptOptions;
  /** The tool that this one was made from, to add middleware to it. */
  readonly original?: AnyTool | undefined;
  /** Set on a tool through which a model reaches other tools, such as `call_tool`. */
  readonly hidesTools?: true;
  /** Gives the call with its arguments decoded, or throws why they do not fit. */
  decode(call: CheckedCall, settings: CallSettings, restorer?: Restorer): CheckedCall;
}

/** A function that a model can call. It is still callable as `F`. */
export type Tool<F> = F & AnyTool;

/** Carries a tool's `name` option for the compiler. It is never set. */
export interface Named<Name extends string> {
  readonly "~name"?: Name;
}

/** Carries what a tool's `input` schema takes, for the compiler. It is never set. */
export interface WithInput<Input> {
  readonly "~input"?: Input;
}

/** Carries a tool's codecs for the compiler. It is never set. */
export interface WithCodecs<C> {
  readonly "~codecs"?: C;
}

/** A tool that may have been made with a `codecs` option. */
export type CodedTool<T, C> = [C] extends [never] ? T : T & WithCodecs<C>;

/** A tool that may have been made with a `name` option. */
export type NamedTool<F, Name extends string> = [Name] extends [never] ? Tool<F> : Tool<F> & Named<Name>;
