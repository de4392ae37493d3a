// What the framework adapters share. A framework hands over one call at a time, and asks about approval separately.
import { cancelled, sendToModel, wasInterrupted } from "../call/answer.js";
import { applyRules, shownArguments } from "../call/guards.js";
import { interruptible, whenAborted } from "../call/interrupt.js";
import { reportError } from "../call/report.js";
import { runCall, type Send } from "../call/run.js";
import { createTurn, type Turn } from "../call/turn.js";
import type { Call, CallSettings } from "../call/types.js";
import { ToolError } from "../errors/tool-error.js";
import { entryOf } from "../json/maps.js";
import type { JsonObject } from "../json/schema.js";
import { ANTHROPIC } from "../providers/dialects/anthropic.js";
import type { SchemaDialect } from "../providers/lowering/types.js";
import { type OfferedTool, offer, type ProviderOptions } from "../providers/offer.js";
import type { Answer } from "../results/answer.js";
import { coreOf } from "../tools/brands.js";
import type { AnyTool, AnyToolset } from "../tools/types.js";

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
  run<Sent extends Answer = Answer>(occasion: Occasion, send?: Send<Sent | Promise<Sent>>): Promise<Sent>;
}

/** The model behind a framework is unknown, so even loose schemas get the names that the pickiest provider takes. */
export function bridge(
  toolset: AnyToolset,
  strictDialect: SchemaDialect | undefined,
  options: CallSettings & ProviderOptions = {},
): Bridge {
  const { tools, restorerFor } = offer(toolset, ANTHROPIC, strictDialect, options);
  const turns = new WeakMap<object, Turn<Answer>>();
  const contextOf = ({ data, context }: Occasion): unknown =>
    typeof options.context === "function" ? options.context(data) : (options.context ?? context);

  /** Joins the framework's signal with the option's. `AbortSignal.any` would leak on Node 20. */
  async function withSignal<T>(
    { signal }: Occasion,
    work: (signal: AbortSignal | undefined) => Promise<T>,
  ): Promise<T> {
    if (!signal || !options.signal) return work(signal ?? options.signal);
    const joined = new AbortController();
    const stops = [signal, options.signal].map((each) => {
      if (each.aborted) joined.abort(each.reason);
      return whenAborted(each, () => joined.abort(each.reason));
    });
    try {
      return await work(joined.signal);
    } finally {
      for (const stop of stops) stop();
    }
  }

  async function runNow(occasion: Occasion, send: typeof sendToModel, isStopped: boolean): Promise<Answer> {
    let controlFlow: unknown;
    const settings: CallSettings = {
      ...options,
      approve: occasion.verdict ?? options.approve ?? occasion.approve,
      onError(error, call) {
        if (occasion.isControlFlow?.(error)) controlFlow = error;
        else reportError(error, call, options);
      },
    };
    const call = { ...occasion.call, restorer: restorerFor(occasion.call.name, options.limits) };
    try {
      settings.context = await contextOf(occasion);
    } catch (error) {
      call.refusal = error ?? new Error("The context function failed.");
    }
    const answer = await withSignal(occasion, (signal) =>
      runCall(toolset, isStopped ? cancelled(call) : call, { ...settings, signal }, send),
    );
    if (controlFlow) throw controlFlow;
    return answer;
  }

  async function run(occasion: Occasion, send = sendToModel): Promise<Answer> {
    const key = occasion.turn;
    if (!key) return runNow(occasion, send, false);
    const turn = entryOf(turns, key, () => createTurn(wasInterrupted, options.concurrency));
    try {
      return await turn.add((isStopped) => runNow(occasion, send, isStopped));
    } finally {
      // Some frameworks use one key for a whole run.
      if (turn.isIdle()) turns.delete(key);
    }
  }

  async function pendingArguments(tool: AnyTool, occasion: Occasion): Promise<JsonObject | undefined> {
    const { call } = occasion;
    const core = coreOf(tool);
    if (!tool.needsApproval || call.truncated) return undefined;
    let args: JsonObject | undefined;
    try {
      args = core.check(call.arguments, options, [], restorerFor(call.name, options.limits));
      const settings = { context: await contextOf(occasion), signal: occasion.signal };
      return (await applyRules(core, args, settings)) ? shownArguments(core, args) : undefined;
    } catch (error) {
      // Running the call gives the same refusal, and reports it.
      if (!args || error instanceof ToolError) return undefined;
      // A rule that fails has waived nothing.
      reportError(error, call, options);
      return shownArguments(core, args);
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
      const approved = await withSignal(occasion, (signal) => interruptible(() => approve(pending), signal, Infinity));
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
    run: run as Bridge["run"],
  };
}
