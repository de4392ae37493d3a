// The path of every checked call, from `invoke`, a provider, a framework or the command.
import { isBranded } from "../results/image.js";
import { type CheckedCall, isValid, type Send } from "./core.js";
import { passGuards } from "./guards.js";
import { notStarted } from "./interrupt.js";
import { observe } from "./observe.js";
import { reportError } from "./report.js";
import type { CallSettings, Outcome } from "./types.js";

/** Applies the rules, has the call approved, runs it, reports it, and sends how it ended. */
export async function runCall<Sent, Checked extends CheckedCall>(
  call: Checked,
  settings: CallSettings,
  send: Send<Sent, Checked>,
): Promise<Awaited<Sent>> {
  const { signal, onCall } = settings;
  const started = onCall || call.core?.middleware.length ? performance.now() : 0;
  let unreached = call.core?.middleware;
  let outcome: Outcome;
  try {
    if (signal?.aborted) throw notStarted(signal.reason);
    if (!isValid(call)) throw call.refusal;
    if (call.core.rules) await passGuards(call, settings);
    unreached = undefined;
    outcome = { ok: true, value: await call.core.perform(call, settings) };
  } catch (error) {
    outcome = { ok: false, error };
  }

  if (onCall || unreached) {
    const { name, id, args, sent, repairs } = call;
    const durationMs = performance.now() - started;
    const report = { name, id, arguments: args?.written() ?? sent, repairs, outcome, durationMs };
    const tell = (observer: () => unknown): unknown => observe(observer, (error) => reportError(error, call, settings));
    tell(() => onCall?.(report));
    for (const { wrap, tool } of unreached ?? []) tell(() => wrap.onRefused?.(report, tool));
  }
  return send(outcome, call, settings) as Awaited<Sent>;
}

/** Text from an MCP server has parts, for models and clients. Under this key it has the plain text, for programs. */
export const PLAIN: unique symbol = /* @__PURE__ */ Symbol.for("toolsig.plain");

/** A program is given the function's own value or exception. */
export function sendAsItIs(outcome: Outcome): unknown {
  if (outcome.ok) return isBranded(outcome.value, PLAIN) ? Object(outcome.value)[PLAIN] : outcome.value;
  throw outcome.error;
}
