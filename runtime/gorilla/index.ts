import { mapInOrder } from "../call/batch.js";
import { supervise, toolFor } from "../call/execute.js";
import { checkCall, requiresApproval } from "../call/inspect.js";
import { denied } from "../errors/messages.js";
import type { AnyToolset, CallSettings, GorillaDefinition, OptionsArgument, Toolset } from "../tools/types.js";
import { type GorillaReply, type ReadCall, readReply } from "./reply.js";

/** What `forGorilla` gives. */
export interface GorillaTools<C = unknown> {
  /** For the request's `functions`, or for the prompt. */
  readonly tools: GorillaDefinition[];
  /** Checks every call, then runs them, and resolves to their values in order. Prose gives `[]`. */
  invoke(reply: GorillaReply, ...options: OptionsArgument<C>): Promise<unknown[]>;
}

/** Why a call is bound not to run, if it is. */
async function findRefusal(tools: AnyToolset, call: ReadCall, settings: CallSettings): Promise<unknown> {
  try {
    const tool = toolFor(tools, call, call.refusal);
    const args = checkCall(tool, call.arguments, settings);
    return !settings.approve && (await requiresApproval(tool, args, settings.context)) && denied();
  } catch (error) {
    return error;
  }
}

async function invokeAll(tools: AnyToolset, calls: ReadCall[], settings: CallSettings): Promise<unknown[]> {
  // A lone call is checked as it runs.
  for (const call of calls.length > 1 ? calls : []) {
    const refusal = await findRefusal(tools, call, settings);
    // Supervising a refused call reports it, and rejects with the reason.
    if (refusal) await supervise(tools, call, settings, refusal);
  }

  const failures: unknown[] = [];
  const values = await mapInOrder(calls, settings.concurrency, async (call) => {
    try {
      return failures.length > 0 ? undefined : await supervise(tools, call, settings, call.refusal);
    } catch (error) {
      return failures.push(error);
    }
  });
  if (failures.length > 0) throw failures[0];
  return values;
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
