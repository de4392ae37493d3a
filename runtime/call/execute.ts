import type { Repair } from "../decode/repair-kinds.js";
import { denied, truncated, unknownTool } from "../errors/messages.js";
import type { JsonObject } from "../json/schema.js";
import { copyJson } from "../json/values.js";
import { type Core, coreOf, type SignalHolder } from "../tools/brands.js";
import { portableName } from "../tools/names.js";
import type { AnyTool, AnyToolset, Call, CallIdentity, CallSettings, Outcome } from "../tools/types.js";
import { requiresApproval } from "./inspect.js";
import { interruptible, notStarted } from "./interrupt.js";

/** Calls an observer, whose own failure must not change how a call ended. */
async function observe(observer: () => unknown, onFailure: (error: unknown) => void): Promise<void> {
  try {
    await observer();
  } catch (error) {
    onFailure(error);
  }
}

/** Hands the developer an exception that the model will not see. */
export function reportError(error: unknown, { name, id }: CallIdentity, { onError }: CallSettings): void {
  const log = (failure: unknown): void => console.error(`toolsig: ${name}:`, failure);
  void observe(() => (onError ?? log)(error, { name, id }), log);
}

/** The tool that a call would run. Throws if the call is refused before its arguments are looked at. */
export function toolFor(tools: AnyToolset, call: Call, refusal?: unknown): AnyTool {
  if (refusal || call.truncated) throw refusal ?? truncated();
  const tool = tools.get(call.name);
  if (tool) return tool;
  throw unknownTool(
    call.name,
    tools.schemas.map(({ name }) => portableName(name)),
  );
}

async function obtainApproval(core: Core, call: Call, args: JsonObject, settings: CallSettings): Promise<void> {
  if (!(await requiresApproval(core.tool, args, settings.context))) return;
  // The approver gets a copy, so that what it was shown is what runs.
  if ((await settings.approve?.({ name: core.name, id: call.id, arguments: copyJson(args) })) !== true) {
    throw denied();
  }
}

/** Takes a call through every step, and tells `onCall`. Given a `refusal`, it answers with that instead. */
export async function supervise(
  tools: AnyToolset,
  call: Call,
  settings: CallSettings,
  refusal?: unknown,
): Promise<unknown> {
  const { signal, onCall } = settings;
  const started = onCall ? performance.now() : 0;
  const name = tools.get(call.name)?.schema.name ?? call.name;
  const repairs: Repair[] = [];
  let args = call.arguments;
  let outcome: Outcome;
  try {
    const core = coreOf(toolFor(tools, call, refusal));
    if (signal?.aborted) throw notStarted(signal.reason);
    if (call.name !== name && call.name !== portableName(name)) repairs.push({ kind: "name_prefix", path: [] });
    // Arguments that someone is shown are checked apart, and exactly those then run.
    const wire = (onCall || core.needsApproval) && core.check(args, settings, repairs, call.restorer);
    if (wire) args = wire;
    if (wire && core.needsApproval) {
      await interruptible(() => obtainApproval(core, call, wire, settings), signal, Infinity).catch((error) => {
        throw signal?.aborted ? notStarted(signal.reason) : error;
      });
    }
    const timeoutMs = Math.min(core.timeoutMs ?? Infinity, settings.timeoutMs ?? Infinity);
    const run = (cancel?: SignalHolder): unknown => core.run(args, settings, wire ? undefined : call.restorer, cancel);
    outcome = { ok: true, value: await interruptible(run, signal, timeoutMs) };
  } catch (error) {
    outcome = { ok: false, error };
  }
  if (onCall) {
    const report = { name, id: call.id, arguments: args, repairs, outcome, durationMs: performance.now() - started };
    void observe(
      () => onCall(report),
      (error) => reportError(error, report, settings),
    );
  }
  if (outcome.ok) return outcome.value;
  throw outcome.error;
}

/** Runs one call, directly where nothing has to watch over it. It may return, throw or give a promise. */
export function execute(tools: AnyToolset, core: Core | undefined, call: Call, settings: CallSettings): unknown {
  const isWatched = call.truncated || settings.onCall || settings.signal;
  return core && !isWatched && !core.needsApproval && (core.timeoutMs ?? settings.timeoutMs) === undefined
    ? core.run(call.arguments, settings, call.restorer)
    : supervise(tools, call, settings);
}
