// The path of every call, from `invoke`, a provider, a framework or the command.
import type { Repair } from "../decode/repair-kinds.js";
import { truncated, unknownTool } from "../errors/messages.js";
import { type Core, coreOf, type SignalHolder } from "../tools/brands.js";
import type { AnyToolset } from "../tools/toolset-types.js";
import { passGuards, shownArguments } from "./guards.js";
import { interruptible, notStarted } from "./interrupt.js";
import { portableName } from "./names.js";
import { perform } from "./perform.js";
import { observe, reportError } from "./report.js";
import type { Call, CallSettings, Outcome, Send } from "./types.js";

/** The tool that a call would run. Throws if the call is refused before its arguments are looked at. */
export function findCore(tools: AnyToolset, call: Call): Core {
  if (call.refusal || call.truncated) throw call.refusal ?? truncated();
  const tool = tools.get(call.name);
  if (tool) return coreOf(tool);
  throw unknownTool(
    call.name,
    tools.schemas.map(({ name }) => portableName(name)),
  );
}

/** Whether nothing stands between the check and the function's value. */
const isBare = (core: Core): boolean =>
  !(core.needsApproval || core.checkRule || core.middleware || core.yields || core.route);

/** Takes a call through its steps: find the tool, parse and check, apply the rules and approve, run, report, send. */
export async function runCall<Sent>(
  tools: AnyToolset,
  call: Call,
  settings: CallSettings,
  send: Send<Sent>,
): Promise<Awaited<Sent>> {
  const { signal, onCall } = settings;
  const started = onCall ? performance.now() : 0;
  const repairs: Repair[] = [];
  let reported = call.arguments;
  let toRun = call;
  let found: Core | undefined;
  let outcome: Outcome;
  try {
    const core = findCore(tools, call);
    if (core.route) return core.route(call, settings, send);
    found = core;
    if (signal?.aborted) throw notStarted(signal.reason);
    if (call.name !== core.name && call.name !== portableName(core.name))
      repairs.push({ kind: "name_prefix", path: [] });

    // `core.run` parses and checks too. It is done ahead only where someone is shown the arguments, and those then run.
    if (onCall || !isBare(core)) {
      const checked = core.check(call.arguments, settings, repairs, call.restorer);
      const isGuarded = core.needsApproval || core.checkRule;
      reported = checked;
      if (isGuarded) await passGuards(core, call, checked, settings);
      // The defaults that the guards saw are passed, since a method's override may have others.
      const args = isGuarded ? shownArguments(core, checked) : checked;
      toRun = { name: call.name, id: call.id, arguments: args, onYield: call.onYield };
    }

    const run = (cancel?: SignalHolder): unknown => perform(core, toRun, settings, cancel);
    const timeoutMs = Math.min(core.timeoutMs ?? Infinity, settings.timeoutMs ?? Infinity);
    outcome = {
      ok: true,
      value: await (signal || timeoutMs < Infinity ? interruptible(run, signal, timeoutMs) : run()),
    };
  } catch (error) {
    outcome = { ok: false, error };
  }

  if (onCall) {
    const name = tools.get(call.name)?.schema.name ?? call.name;
    const report = {
      name,
      id: call.id,
      arguments: reported,
      repairs,
      outcome,
      durationMs: performance.now() - started,
    };
    void observe(
      () => onCall(report),
      (error) => reportError(error, report, settings),
    );
  }
  return send(outcome, found, call, settings) as Awaited<Sent>;
}

/** A program is given the function's own value or exception. */
export function sendAsItIs(outcome: Outcome): unknown {
  if (outcome.ok) return outcome.value;
  throw outcome.error;
}

/** Runs a program's call. Where no step but the check applies, it goes straight to the function. */
export function invoke(tools: AnyToolset, core: Core | undefined, call: Call, settings: CallSettings): unknown {
  const isWatched = settings.onCall || settings.signal || settings.timeoutMs !== undefined;
  return core && !isWatched && isBare(core) && core.timeoutMs === undefined
    ? core.run(call.arguments, settings)
    : runCall(tools, call, settings, sendAsItIs);
}
