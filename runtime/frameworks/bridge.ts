// What the framework adapters share. A framework hands over one call at a time, in up to three steps: it has the
// arguments checked, it asks whether the call needs approval, and it has the call run. Only the last is required.

import { applyRules, shownArguments } from "../call/guards.js";
import { withEitherSignal } from "../call/interrupt.js";
import { reportError } from "../call/report.js";
import { findCore, runCall } from "../call/run.js";
import type { Call, CallSettings, PendingCall, Send } from "../call/types.js";
import type { Repair } from "../decode/repair-kinds.js";
import { ToolError } from "../errors/tool-error.js";
import type { JsonObject } from "../json/schema.js";
import { ANTHROPIC } from "../lowering/dialects/anthropic.js";
import type { SchemaDialect } from "../lowering/types.js";
import { type AdapterOptions, type OfferedTool, offer, type ProviderOptions } from "../providers/offer.js";
import type { Answer } from "../results/answer.js";
import type { AnyToolset } from "../tools/toolset-types.js";
import { inTurns } from "./turns.js";

/** A context, or a function that makes one from what the framework knows about a call. */
type ContextSource<C, Data> = ((data: Data) => C | PromiseLike<C>) | (unknown extends C ? object : C);

/** The options of an adapter whose framework passes `Data` with each call, and whose tools may have `Fields`. */
export type FrameworkOptions<C, Data, Fields = unknown> = Omit<CallSettings, "context"> &
  AdapterOptions<Fields> & { context?: ContextSource<C, Data> };

/** One call, with what the framework supplies for it. */
export interface FrameworkCall extends Call {
  /** What a `context` function is given. */
  data?: unknown;
  /** The framework's own context, for when there is no `context` option. */
  context?: unknown;
  signal?: AbortSignal | undefined;
  /** An object that the calls of one response share. They run in the order in which they are handed over. */
  turn?: object | undefined;
  /** Set where no other response has this `turn`. Otherwise a turn ends as soon as none of its calls is running. */
  isTurnUnique?: boolean;
  /** Decides a call that needs approval. It replaces the `approve` option, so an adapter must defer to that itself. */
  approve?: CallSettings["approve"];
  /** The same for the calls that a program makes inside this one. */
  approveInner?: CallSettings["approve"];
  /** Replaces the `caller` option. */
  caller?: CallSettings["caller"];
  /** Set where `arguments` came from `check`, which made these repairs. They are then in the tool's own form. */
  repairs?: Repair[] | undefined;
}

/** A call's arguments as they will run: in the tool's own form, repaired, and with their defaults. */
export interface Checked {
  arguments: JsonObject;
  repairs: Repair[];
}

export interface Bridge<Sent> {
  /** Frameworks change the schemas that they are given, so they must get copies of these. */
  readonly tools: OfferedTool[];
  readonly limits: CallSettings["limits"];
  /** Undoes the changes that were made to this call's schema, where there are any. */
  restorerOf(call: FrameworkCall): Call["restorer"];
  /** Gives the arguments that a framework's hooks should see, or the refusal that running the call would give. */
  check(call: FrameworkCall): Checked | ToolError;
  /** Gives what an approver should be shown, if the call needs approval. One that will be refused needs none. */
  pending(call: FrameworkCall): Promise<PendingCall | undefined>;
  /** Runs the call in its turn. Its rules are applied anew, since earlier calls may have changed what they read. */
  run(call: FrameworkCall): Promise<Sent>;
}

/** The model behind a framework is unknown, so even loose schemas get the property names that Anthropic demands. */
export function bridge<Sent extends Answer>(
  toolset: AnyToolset,
  strictDialect: SchemaDialect | undefined,
  send: Send<Sent | Promise<Sent>>,
  options: CallSettings & ProviderOptions = {},
): Bridge<Sent> {
  const { tools, restorerFor } = offer(toolset, ANTHROPIC, strictDialect, options);
  // It has every key that a call sets, since V8 is slow to add a key to an object that was made by spreading.
  const shared: CallSettings = {
    approve: undefined,
    caller: undefined,
    onCall: undefined,
    context: undefined,
    signal: undefined,
    ...options,
  };

  const restorerOf = ({ name, repairs }: FrameworkCall): Call["restorer"] =>
    repairs ? undefined : restorerFor(name, options.limits);
  const contextOf = ({ data, context }: FrameworkCall): unknown =>
    typeof options.context === "function" ? options.context(data) : (options.context ?? context);

  function check(call: FrameworkCall): Checked | ToolError {
    const repairs: Repair[] = [];
    try {
      const core = findCore(toolset, call);
      return {
        arguments: shownArguments(core, core.check(call.arguments, options, repairs, restorerOf(call))),
        repairs,
      };
    } catch (error) {
      if (error instanceof ToolError) return error;
      throw error;
    }
  }

  async function pending(call: FrameworkCall): Promise<PendingCall | undefined> {
    if (!toolset.get(call.name)?.needsApproval) return undefined;
    const checked = check(call);
    if (checked instanceof ToolError) return undefined;
    const core = findCore(toolset, call);
    try {
      const context = await contextOf(call);
      const isNeeded = await withEitherSignal(call.signal, options.signal, (signal) =>
        applyRules(core, checked.arguments, { context, signal }),
      );
      if (!isNeeded) return undefined;
    } catch (error) {
      // Running the call gives the same refusal, and reports it.
      if (error instanceof ToolError) return undefined;
      // A rule that fails has waived nothing.
      reportError(error, call, options);
    }
    return { name: core.name, id: call.id, arguments: checked.arguments, ...core.target?.(checked.arguments) };
  }

  function settingsFor(call: FrameworkCall): CallSettings {
    const { repairs } = call;
    const { onCall } = options;
    return {
      ...shared,
      // What the framework decided about this call says nothing of the calls that a program makes inside it.
      approve: (asked) =>
        ((asked.id === call.id ? call.approve : call.approveInner) ?? options.approve)?.(asked) ?? false,
      caller: call.caller ?? options.caller,
      onCall: onCall && repairs ? (report) => onCall({ ...report, repairs: [...repairs, ...report.repairs] }) : onCall,
    };
  }

  async function runNow(call: FrameworkCall): Promise<Sent> {
    const settings = settingsFor(call);
    call.restorer = restorerOf(call);
    try {
      if (!call.refusal) settings.context = await contextOf(call);
    } catch (error) {
      call.refusal = error ?? new Error("The context function failed.");
    }
    return await withEitherSignal(call.signal, options.signal, (signal) => {
      settings.signal = signal;
      return runCall(toolset, call, settings, send);
    });
  }

  return { tools, limits: options.limits, restorerOf, check, pending, run: inTurns(runNow, options.concurrency) };
}
