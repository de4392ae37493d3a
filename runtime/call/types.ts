import type { Repair } from "../decode/repair-kinds.js";
import type { Restorer } from "../decode/restorer.js";
import type { Limits } from "../errors/limits.js";
import type { JsonObject } from "../json/schema.js";
import type { AnyTool } from "./any-tool.js";
import type { CallerOptions } from "./caller.js";

/** A call as `invoke` takes it: a name with arguments, or one of OpenAI's tool calls. */
export type ToolCall =
  | { name: string; arguments?: unknown; id?: string | undefined }
  | { function: { name: string; arguments?: unknown }; id?: string | undefined }
  | { type: "custom"; custom: { name: string }; id?: string | undefined };

/** Names a call. */
export interface CallIdentity {
  name: string;
  id?: string | undefined;
}

/** One call, as a provider or a framework hands it over. */
export interface Call extends CallIdentity {
  arguments?: unknown;
  restorer?: Restorer | undefined;
  /** The response ended unsafely, so the call is answered without running. */
  truncated?: boolean | undefined;
  /** Any other reason, already known, for which the call is answered without running. */
  refusal?: unknown;
}

/** A checked call that awaits approval. */
export interface PendingCall extends CallIdentity {
  /** What will run: repaired, and with its defaults. */
  arguments: JsonObject;
}

/** What middleware is told of a call. */
export interface RunningCall<C = unknown> extends PendingCall {
  tool: AnyTool;
  context: C;
  /** Fires on an abort or a timeout. Absent where the call has neither. */
  signal: AbortSignal | undefined;
}

/** Runs around a function, after the check and approval. `next` runs it, with the arguments that were approved. */
export interface Middleware<C = unknown> {
  (call: RunningCall<C>, next: () => Promise<unknown>): unknown;
  /** Told of each call of its tools that was refused, and so never reached it. */
  onRefused?: ((report: CallReport, tool: AnyTool) => unknown) | undefined;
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
  /** Stands behind `Caller` parameters. Without it, reports go nowhere and `ask` throws. */
  caller?: CallerOptions | undefined;
  signal?: AbortSignal | undefined;
  /** Where the tool has a timeout too, the shorter one applies. */
  timeoutMs?: number | undefined;
  /** Asked about each call that needs approval. Only `true` lets it run. */
  approve?: ((call: PendingCall) => boolean | PromiseLike<boolean>) | undefined;
  /** Told of every call once it has ended, refused ones too. */
  onCall?: ((report: CallReport) => unknown) | undefined;
  /** Given each exception that is hidden from the model, and told of data that a result lost. Default: `console.error`. */
  onError?: ((error: unknown, call: CallIdentity) => unknown) | undefined;
  /** How many calls of one response may run at once. By default, only `@readOnly` calls run side by side. */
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
