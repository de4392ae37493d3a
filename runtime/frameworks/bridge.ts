// What the framework adapters share. A framework hands over one call at a time, and asks about approval separately.
import { maskError, type Outcome, runCalls } from "../call/batch.js";
import { reportError } from "../call/execute.js";
import { checkCall, requiresApproval } from "../call/inspect.js";
import { interruptible } from "../call/interrupt.js";
import type { JsonObject } from "../json/schema.js";
import { ANTHROPIC } from "../providers/dialects/anthropic.js";
import type { SchemaDialect } from "../providers/lowering/types.js";
import { type OfferedTool, offer, type ProviderOptions } from "../providers/offer.js";
import type { AnyTool, AnyToolset, Call, CallSettings } from "../tools/types.js";
import { createTurns } from "./turns.js";

/** A context, or a function that makes one from what the framework knows about a call. */
type ContextSource<C, Data> = ((data: Data) => C | PromiseLike<C>) | (unknown extends C ? object : C);

/** The call options, for an adapter whose framework passes `Data` with each call. */
export type FrameworkOptions<C, Data> = Omit<CallSettings, "context"> &
  ProviderOptions & { context?: ContextSource<C, Data> };

/** The trailing options parameter, which is required when a context is. */
export type FrameworkArgument<C, Data> = undefined extends C
  ? [options?: FrameworkOptions<C, Data>]
  : [options: FrameworkOptions<C, Data> & { context: ContextSource<C, Data> }];

/** One call, with what the framework supplies for it. */
export interface Occasion extends Pick<CallSettings, "context" | "signal" | "approve"> {
  call: Call;
  /** What the `approve` option answered ahead of time. */
  verdict?: CallSettings["approve"];
  /** What a `context` function is given. */
  data: unknown;
  /** An object that the calls of one response share, and no others. */
  turn?: object | undefined;
  /** Tells the exceptions by which the framework steers a run. They pass through, and cancel the rest of the turn. */
  isControlFlow?(error: unknown): boolean;
}

interface Bridge {
  /** Frameworks change the schemas that they are given, so they must get copies of these. */
  readonly tools: OfferedTool[];
  /** The checked arguments, if the framework should ask about this call. One that will be refused needs no approval. */
  awaitsApproval(tool: AnyTool, occasion: Occasion): Promise<JsonObject | undefined>;
  /** Asks the `approve` option now, and gives the `verdict` to run the call with. */
  approveAhead(occasion: Occasion): Promise<Occasion["verdict"]>;
  run(occasion: Occasion): Promise<Outcome>;
}

/** The model behind a framework is unknown, so even loose schemas get the names that the pickiest provider takes. */
export function bridge(
  toolset: AnyToolset,
  strictDialect: SchemaDialect | undefined,
  options: CallSettings & ProviderOptions = {},
): Bridge {
  const { tools, restorerFor } = offer(toolset, ANTHROPIC, strictDialect, options);
  const inTurn = createTurns(options.concurrency);
  const contextOf = ({ data, context }: Occasion): unknown =>
    typeof options.context === "function" ? options.context(data) : (options.context ?? context);

  function signalOf(occasion: Occasion): AbortSignal | undefined {
    const signals = [options.signal, occasion.signal].filter((each) => !!each);
    return signals.length > 1 ? AbortSignal.any(signals) : signals[0];
  }

  async function runNow(occasion: Occasion, cancelled: boolean): Promise<Outcome> {
    let controlFlow: unknown;
    const settings: CallSettings = {
      ...options,
      signal: cancelled ? AbortSignal.abort() : signalOf(occasion),
      approve: occasion.verdict ?? options.approve ?? occasion.approve,
      onError(error, call) {
        if (occasion.isControlFlow?.(error)) controlFlow = error;
        else reportError(error, call, options);
      },
    };
    const call = { ...occasion.call, restorer: restorerFor(occasion.call.name, options.limits) };
    let outcome: Outcome;
    try {
      settings.context = await contextOf(occasion);
      [outcome] = (await runCalls(toolset, [call], settings)) as [Outcome];
    } catch (error) {
      outcome = { ok: false, error: maskError(error, call, settings) };
    }
    if (controlFlow) throw controlFlow;
    return outcome;
  }

  async function pendingArguments(tool: AnyTool, occasion: Occasion): Promise<JsonObject | undefined> {
    const { call } = occasion;
    if (!tool.needsApproval || call.truncated) return undefined;
    let args: JsonObject;
    try {
      args = checkCall(tool, call.arguments, options, restorerFor(call.name, options.limits));
    } catch {
      // Running the call gives the same error, and reports it.
      return undefined;
    }
    try {
      return (await requiresApproval(tool, args, await contextOf(occasion))) ? args : undefined;
    } catch (error) {
      // A rule that fails has waived nothing.
      reportError(error, call, options);
      return args;
    }
  }

  async function approveAhead(occasion: Occasion): Promise<Occasion["verdict"]> {
    const { approve } = options;
    const tool = toolset.get(occasion.call.name);
    const args = approve && tool && (await pendingArguments(tool, occasion));
    // A rule can change its mind after an earlier call has run, when it is too late to ask.
    if (!args) return () => false;
    const pending = { name: tool.schema.name, id: occasion.call.id, arguments: args };
    try {
      const approved = await interruptible(() => approve(pending), signalOf(occasion), Infinity);
      return () => approved;
    } catch (error) {
      if (occasion.isControlFlow?.(error)) throw error;
      return () => Promise.reject(error);
    }
  }

  return {
    tools,
    awaitsApproval: async (tool, occasion) => (options.approve ? undefined : await pendingArguments(tool, occasion)),
    approveAhead,
    run: (occasion) => inTurn(occasion.turn, (cancelled) => runNow(occasion, cancelled)),
  };
}
