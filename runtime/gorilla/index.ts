import { applyRules } from "../call/guards.js";
import { findCore, runCall, sendAsItIs } from "../call/run.js";
import { createTurn } from "../call/turn.js";
import type { Call, CallSettings, OptionsArgument } from "../call/types.js";
import { denied } from "../errors/messages.js";
import type { AnyToolset, Toolset } from "../tools/toolset-types.js";
import type { GorillaDefinition } from "../tools/types.js";
import { type GorillaReply, readReply } from "./reply.js";

/** What `forGorilla` gives. */
export interface GorillaTools<C = unknown> {
  /** For the request's `functions`, or for the prompt. */
  readonly tools: GorillaDefinition[];
  /** Checks every call, then runs them, and resolves to their values in order. Prose gives `[]`. */
  invoke(reply: GorillaReply, ...options: OptionsArgument<C>): Promise<unknown[]>;
}

/** Why a call is bound not to run, if it is. */
async function findRefusal(tools: AnyToolset, call: Call, settings: CallSettings): Promise<unknown> {
  try {
    const core = findCore(tools, call);
    const needsApproval = await applyRules(core, core.check(call.arguments, settings), settings);
    return needsApproval && !settings.approve && denied();
  } catch (error) {
    return error;
  }
}

async function invokeAll(tools: AnyToolset, calls: Call[], settings: CallSettings): Promise<unknown[]> {
  const run = (call: Call): Promise<unknown> => runCall(tools, call, settings, sendAsItIs);
  // A lone call is checked as it runs.
  for (const call of calls.length > 1 ? calls : []) {
    const refusal = await findRefusal(tools, call, settings);
    // This reports the refusal to `onCall`, and rejects with it.
    if (refusal) await run({ ...call, refusal });
  }
  const turn = createTurn<unknown>(() => false, settings.concurrency);
  const values = calls.map((call) => turn.add(async (isStopped) => isStopped || run(call)));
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
      return invokeAll(tools, readReply(tools, reply, settings), settings);
    },
  };
}
