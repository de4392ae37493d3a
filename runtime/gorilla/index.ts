import type { GorillaDefinition } from "../call/any-tool.js";
import { type CheckedCall, isValid } from "../call/core.js";
import { runCall, sendAsItIs } from "../call/run.js";
import { createTurn } from "../call/turn.js";
import type { CallSettings, OptionsArgument } from "../call/types.js";
import { denied } from "../errors/messages.js";
import { checkCall } from "../tools/check-call.js";
import type { Toolset } from "../tools/toolset-types.js";
import { type GorillaReply, readReply } from "./reply.js";

/** What `forGorilla` gives. */
export interface GorillaTools<C = unknown> {
  /** For the request's `functions`, or for the prompt. */
  readonly tools: GorillaDefinition[];
  /** Checks every call, then runs them, and resolves to their values in order. Prose gives `[]`. */
  invoke(reply: GorillaReply, ...options: OptionsArgument<C>): Promise<unknown[]>;
}

/** Why a call is bound not to run, if it is. */
async function findRefusal(call: CheckedCall, settings: CallSettings): Promise<unknown> {
  if (!isValid(call)) return call.refusal;
  try {
    return (await call.core.rules?.(call.args, settings)) && !settings.approve && denied();
  } catch (error) {
    return error;
  }
}

async function invokeAll(calls: CheckedCall[], settings: CallSettings): Promise<unknown[]> {
  const run = (call: CheckedCall): Promise<unknown> => runCall(call, settings, sendAsItIs);
  // A lone call is checked as it runs.
  for (const call of calls.length > 1 ? calls : []) {
    const refusal = await findRefusal(call, settings);
    // This reports the refusal to `onCall`, and rejects with it.
    if (refusal) await run({ ...call, refusal });
  }
  const turn = createTurn<unknown>(() => false, settings.concurrency);
  // Once a call has failed, the later ones neither run nor are reported.
  const values = calls.map((call) => turn.add(call, async (next) => next !== call || run(call)));
  // Calls that have started are waited for, even once one has failed.
  await Promise.allSettled(values);
  return Promise.all(values);
}

/**
 * Serves Gorilla OpenFunctions, and other models that write their calls as Python.
 * @example await forGorilla(tools).invoke("getWeather(city='Oslo')")
 */
export function forGorilla<C>(tools: Toolset<C>): GorillaTools<C> {
  return {
    tools: tools.gorilla,
    async invoke(reply, ...[settings = {}]: [CallSettings?]) {
      const calls = readReply(tools, reply, settings).map((call) => checkCall(tools, call, settings));
      return invokeAll(calls, settings);
    },
  };
}
