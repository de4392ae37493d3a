import type { Limits } from "../call/limits.js";
import type { ToolHints } from "../compiled/format.js";
import type { Repair } from "../decode/repair-kinds.js";
import type { Path } from "../errors/tool-error.js";
import type { FunctionSchema, JsonObject, JsonSchema } from "../json/schema.js";
import type { ContextDemands } from "./context.js";
import type { StandardSchema } from "./standard.js";

export type { Limits };

/** A tool in the shape of OpenAI's `tools`. */
export type OpenAIDefinition = { type: "function"; function: FunctionSchema };

/** A tool in the shape of Gorilla OpenFunctions' `functions`. */
export type GorillaDefinition = { api_call: string } & FunctionSchema;

/** Decides from a call's checked arguments whether it needs approval. */
export type ApprovalRule = (args: JsonObject, context: unknown) => boolean | PromiseLike<boolean>;

/** Narrows one parameter with values that are known only at run time. */
export interface ParameterOptions {
  /** The only values allowed. For a list, the only items allowed. */
  enum?: readonly (string | number | boolean)[] | undefined;
  description?: string | undefined;
}

/** The second argument of `tool()`. */
export interface ToolOptions {
  name?: string | undefined;
  description?: string | undefined;
  timeoutMs?: number | undefined;
  /** Defaults to whether the function is tagged `@destructive`. */
  needsApproval?: boolean | ApprovalRule | undefined;
  /** Whether providers that can constrain a model's output to the schema are asked to. */
  strict?: boolean | undefined;
  parameters?: { readonly [name: string]: ParameterOptions } | undefined;
}

/** What every tool has, whatever its function. */
export interface AnyTool {
  readonly schema: FunctionSchema;
  readonly openai: OpenAIDefinition;
  readonly gorilla: GorillaDefinition;
  /** The schema of the serialised result, where it has one. */
  readonly returns: JsonSchema | undefined;
  /** Checks and repairs arguments, and gives them back as plain JSON. */
  readonly input: StandardSchema<JsonObject>;
  readonly hints: ToolHints;
  readonly strict: boolean | undefined;
  readonly needsApproval: boolean | ApprovalRule;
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

/** A call as `invoke` takes it: a name with arguments, or one of OpenAI's tool calls. */
export type ToolCall =
  | { name: string; arguments?: unknown; id?: string | undefined }
  | { function: { name: string; arguments?: unknown }; id?: string | undefined }
  | { type: "custom"; custom: { name: string }; id?: string | undefined };

/** Undoes the changes that a provider made to a schema. */
export interface Restorer {
  /** Turns a private copy of the parsed arguments into what the tool's own schema describes. */
  restore(args: JsonObject): unknown;
  /** Turns a path in the tool's own schema into the one that the model saw. */
  path?(path: Path): Path;
}

/** Names a call. */
export interface CallIdentity {
  name: string;
  id?: string | undefined;
}

/** One call of a batch. */
export interface Call extends CallIdentity {
  arguments?: unknown;
  restorer?: Restorer | undefined;
  /** The response ended unsafely, so the call is answered without running. */
  truncated?: boolean | undefined;
}

/** A checked call that awaits approval. */
export interface PendingCall extends CallIdentity {
  arguments: JsonObject;
}

/** How a call ended. */
export type Outcome<E = unknown> = { ok: true; value: unknown } | { ok: false; error: E };

/** What `onCall` is told. */
export interface CallReport extends CallIdentity {
  /** The repaired JSON, or what was sent if it did not pass the check. */
  arguments: unknown;
  repairs: Repair[];
  outcome: Outcome;
  durationMs: number;
}

/** The options of a call, with a context of any type. */
export interface CallSettings {
  /** Passed to `Context<T>` parameters. */
  context?: unknown;
  signal?: AbortSignal | undefined;
  /** Where the tool has a timeout too, the shorter one applies. */
  timeoutMs?: number | undefined;
  /** Asked about each call that needs approval. Only `true` lets it run. */
  approve?: ((call: PendingCall) => boolean | PromiseLike<boolean>) | undefined;
  /** Told of every call once it has ended, refused ones too. */
  onCall?: ((report: CallReport) => unknown) | undefined;
  /** Given each exception that is hidden from the model. Default: `console.error`. */
  onError?: ((error: unknown, call: CallIdentity) => unknown) | undefined;
  /** How many calls of one response may run at once. Default: 1. */
  concurrency?: number | undefined;
  /** Default: `"refuse"`. */
  unknownKeys?: "refuse" | "drop" | undefined;
  limits?: Limits | undefined;
}

/** The options of a call whose tools need a context of type `C`. */
export type CallOptions<C = unknown> = Omit<CallSettings, "context"> &
  (undefined extends C ? { context?: C } : { context: C });

/** The trailing options parameter, which is required when a context is. */
export type OptionsArgument<C> = undefined extends C ? [options?: CallOptions<C>] : [options: CallOptions<C>];
