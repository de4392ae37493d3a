import { ToolError } from "../errors/tool-error.js";
import { coreOf } from "../tools/brands.js";
import type { AnyToolset, Call, CallIdentity, Outcome as CallOutcome, CallSettings } from "../tools/types.js";
import { execute, reportError, supervise } from "./execute.js";
import { notStarted } from "./interrupt.js";

export type { Call, Restorer } from "../tools/types.js";

/** How a call ended, in a form that is safe to show a model. */
export type Outcome = CallOutcome<ToolError>;

/** Lets a `ToolError` through. Any other exception goes to `onError`, and the model learns only that the tool failed. */
export function maskError(error: unknown, call: CallIdentity, settings: CallSettings = {}): ToolError {
  if (error instanceof ToolError) return error;
  reportError(error, call, settings);
  return new ToolError("The tool failed.");
}

/** Maps items in order, with at most `concurrency` under way at once. `work` must not reject. */
export async function mapInOrder<Item, Result>(
  items: readonly Item[],
  concurrency: number | undefined,
  work: (item: Item) => Promise<Result>,
): Promise<Result[]> {
  const results: Result[] = [];
  const queue = items.entries();
  async function drain(): Promise<void> {
    for (const [index, item] of queue) results[index] = await work(item);
  }
  const workers = Math.min(concurrency ?? 1, items.length);
  await (workers >= 2 ? Promise.all(Array.from({ length: workers }, drain)) : drain());
  return results;
}

/** Runs the calls of one response, and gives one outcome for each, in order. It never rejects. */
export function runCalls(tools: AnyToolset, calls: readonly Call[], settings: CallSettings = {}): Promise<Outcome[]> {
  // A call that timed out may still be running, so later ones could overtake it.
  let interrupted = false;
  return mapInOrder(calls, settings.concurrency, async (call): Promise<Outcome> => {
    try {
      const tool = tools.get(call.name);
      const running = interrupted
        ? supervise(tools, call, settings, notStarted())
        : execute(tools, tool && coreOf(tool), call, settings);
      return { ok: true, value: await running };
    } catch (thrown) {
      const error = maskError(thrown, call, settings);
      interrupted ||= error.code === "timeout" || error.code === "aborted";
      return { ok: false, error };
    }
  });
}
