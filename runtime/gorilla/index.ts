import { mapInOrder } from "../call/batch.js";
import { supervise } from "../call/execute.js";
import { checkCall } from "../call/inspect.js";
import type { AnyToolset, CallSettings, GorillaDefinition, OptionsArgument, Toolset } from "../types.js";
import { type GorillaReply, type ReadCall, readReply } from "./reply.js";

/** What `forGorilla` gives. */
export interface GorillaTools<C = unknown> {
  /** For the request's `functions`, or for the prompt. */
  readonly tools: GorillaDefinition[];
  /** Checks every call, then runs them, and resolves to their values in order. Prose gives `[]`. */
  invoke(reply: GorillaReply, ...options: OptionsArgument<C>): Promise<unknown[]>;
}

function isRefused(tools: AnyToolset, call: ReadCall, settings: CallSettings): boolean {
  const tool = tools.get(call.name);
  if (!tool || call.truncated || call.refusal || (tool.needsApproval === true && !settings.approve)) return true;
  try {
    checkCall(tool, call.arguments, settings);
    return false;
  } catch {
    return true;
  }
}

async function invokeAll(tools: AnyToolset, calls: ReadCall[], settings: CallSettings): Promise<unknown[]> {
  // Supervising a call that is bound to be refused reports it, and rejects with the reason.
  const refused = calls.find((call) => isRefused(tools, call, settings));
  if (refused) await supervise(tools, refused, settings, refused.refusal);

  const failures: unknown[] = [];
  const values = await mapInOrder(calls, settings.concurrency, async (call) => {
    try {
      return failures.length > 0 ? undefined : await supervise(tools, call, settings);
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
