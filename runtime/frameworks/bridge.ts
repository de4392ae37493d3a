// What every framework's adapter is made of, `adapt` included. A framework hands over one call at a time, in up to three
// steps: it has the arguments checked, it asks whether the call needs approval, and it has the call run.

import { runModelCall } from "../call/answer.js";
import { type CheckedCall, isValid, type Send } from "../call/core.js";
import { pendingOf } from "../call/guards.js";
import { withEitherSignal } from "../call/interrupt.js";
import { reportError } from "../call/report.js";
import type { Call, CallSettings, PendingCall } from "../call/types.js";
import { ToolError } from "../errors/tool-error.js";
import { ANTHROPIC } from "../lowering/dialects/anthropic.js";
import type { SchemaDialect } from "../lowering/types.js";
import { type AdapterOptions, type OfferedTool, offer, type ProviderOptions } from "../providers/offer.js";
import type { Answer } from "../results/answer.js";
import { checkCall } from "../tools/check-call.js";
import type { AnyToolset } from "../tools/toolset-types.js";
import { asWritten, withDefaultsRequired } from "./as-written.js";
import { type CallInTurn, inTurns } from "./turns.js";

/** A context, or a function that makes one from what the framework knows about a call. */
type ContextSource<C, Data> = ((data: Data) => C | PromiseLike<C>) | (unknown extends C ? object : C);

/** The options of an adapter whose framework passes `Data` with each call, and whose tools may have `Fields`. */
export type FrameworkOptions<C, Data, Fields = unknown> = Omit<CallSettings, "context"> &
  AdapterOptions<Fields> & {
    context?: ContextSource<C, Data>;
    /**
     * Whether a call is refused if it needs a repair or a default, so that whoever read the model's text saw what runs.
     * By default it is, wherever the framework shows that text to hooks or to an approver.
     */
    asWritten?: boolean | undefined;
  };

/** A checked call, with what the framework supplies for it. */
export interface FrameworkCall extends CallInTurn {
  /** What a `context` function is given. */
  readonly data?: unknown;
  readonly signal?: AbortSignal | undefined;
  /** Replaces the `caller` option. */
  readonly caller?: CallSettings["caller"];
  /** Replaces the `approve` option for the calls that a program makes inside this one. */
  readonly approveInner?: CallSettings["approve"];
}

/** `"own"` arguments have been checked before, so they are not in the form that the model was shown. */
type Reading = "repaired" | "as written" | "own";

export interface Bridge<Sent> {
  /** Frameworks change the schemas that they are given, so they must get copies of these. */
  readonly tools: OfferedTool[];
  check(call: Call, reading?: Reading): CheckedCall;
  /** Gives what an approver should be shown, if the call needs approval. One that will be refused needs none. */
  pending(call: FrameworkCall): Promise<PendingCall | undefined>;
  /** Runs the call in its turn. Its rules are applied anew, since earlier calls may have changed what they read. */
  run(call: FrameworkCall): Promise<Sent>;
}

interface Framework<Sent> {
  /** Replaces the dialect that suits any model. */
  looseDialect?: SchemaDialect;
  strictDialect?: SchemaDialect;
  /** Has the model write each default out, so that a call seldom has to be refused for lacking one. */
  requiresDefaults?: boolean | undefined;
  send: Send<Sent | Promise<Sent>, FrameworkCall>;
}

/** The model behind a framework is unknown, so even loose schemas get the property names that Anthropic demands. */
export function bridge<Sent extends Answer>(
  toolset: AnyToolset,
  { looseDialect = ANTHROPIC, strictDialect, requiresDefaults, send }: Framework<Sent>,
  options: CallSettings & ProviderOptions,
): Bridge<Sent> {
  const edit = requiresDefaults ? withDefaultsRequired : undefined;
  const { tools, restorerFor } = offer(toolset, looseDialect, strictDialect, options, edit);
  const contextOf = ({ data, context }: FrameworkCall): unknown =>
    typeof options.context === "function" ? options.context(data) : (options.context ?? context);

  function check(call: Call, reading?: Reading): CheckedCall {
    const restorer = reading === "own" ? undefined : restorerFor(call.name, options.limits);
    const checked = checkCall(toolset, { ...call, restorer }, options);
    return reading === "as written" ? asWritten(checked, restorer, options.limits) : checked;
  }

  async function pending(call: FrameworkCall): Promise<PendingCall | undefined> {
    if (!isValid(call) || !call.tool.needsApproval) return undefined;
    try {
      const context = await contextOf(call);
      const isNeeded = await withEitherSignal(call.signal, options.signal, async (signal) =>
        call.core.rules?.(call.args, { context, signal }),
      );
      if (!isNeeded) return undefined;
    } catch (error) {
      // Running the call gives the same refusal, and reports it.
      if (error instanceof ToolError) return undefined;
      // A rule that fails has waived nothing.
      reportError(error, call, options);
    }
    return pendingOf(call);
  }

  async function runNow(given: FrameworkCall): Promise<Sent> {
    const { caller = options.caller, approveInner: approve = options.approve } = given;
    let call = given;
    let context: unknown;
    try {
      if (isValid(call)) context = await contextOf(call);
    } catch (error) {
      call = { ...call, refusal: error || new Error("The context function failed.") };
    }
    return withEitherSignal(call.signal, options.signal, (signal) =>
      runModelCall(call, { ...options, context, signal, caller, approve }, send),
    );
  }

  return { tools, check, pending, run: inTurns(runNow, options.concurrency) };
}
