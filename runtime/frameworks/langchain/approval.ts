// LangGraph matches a user's answers to `interrupt()` calls by their position alone. If the questions differ when a node
// runs again, an answer goes to the wrong one. So a question carries a key, and only an answer with that key counts.
import type { RunnableConfig } from "@langchain/core/runnables";
import { AsyncLocalStorageProviderSingleton as storage } from "@langchain/core/singletons";
import type { CallSettings, PendingCall } from "../../call/types.js";
import { approvalKey } from "../approval-key.js";

type Approve = NonNullable<CallSettings["approve"]>;

/** LangGraph's own `interrupt`, which a node finds in its config. */
export type Interrupt = (question: unknown) => unknown;

/** The value of the interrupt that `askWithInterrupt` makes. Resume with `{ key, approved }`. */
export interface ApprovalQuestion extends PendingCall {
  key: string;
}

/** Under this key, an approver's config has the one way back into the graph. */
const INTERRUPT = "toolsigInterrupt";

/** A mistake in how approval is set up. It is thrown out of the tool, since no model can put it right. */
export class ApproverError extends Error {}

const lacksCheckpointer = (error: unknown): boolean => Object(error).lc_error_code === "MISSING_CHECKPOINTER";

/**
 * An `approve` for `toLangChain` that pauses the graph to ask the user. Any answer but `{ key, approved }` asks again.
 * @example await graph.invoke(new Command({ resume: { key: question.key, approved: true } }), thread)
 */
export async function askWithInterrupt(call: PendingCall): Promise<boolean> {
  const interrupt: Interrupt | undefined = storage.getRunnableConfig()?.[INTERRUPT];
  if (!interrupt)
    throw new Error("askWithInterrupt works in toLangChain's `approve`, in a graph, and not within a program.");
  const question: ApprovalQuestion = { ...call, key: await approvalKey(call) };
  for (;;) {
    const { key, approved } = Object(interrupt(question));
    if (key === question.key && typeof approved === "boolean") return approved;
  }
}

/** Runs an approver where `interrupt()` finds no graph to pause. Only `askWithInterrupt` can, if `interrupt` is given. */
export function outsideGraph(approve: Approve, interrupt?: Interrupt): Approve {
  return async (call) => {
    const graph: RunnableConfig | undefined = storage.getRunnableConfig();
    function inGraph(question: unknown): unknown {
      try {
        return storage.runWithConfig(graph, () => interrupt?.(question));
      } catch (error) {
        throw lacksCheckpointer(error)
          ? new ApproverError("askWithInterrupt needs a graph with a checkpointer.")
          : error;
      }
    }
    // The user's own keys stay. Those that begin with `__` are the graph's.
    const entries = Object.entries(graph?.configurable ?? {}).filter(([key]) => !key.startsWith("__"));
    const config = { ...graph, configurable: Object.fromEntries(entries), [INTERRUPT]: interrupt && inGraph };
    try {
      return await storage.runWithConfig(config, () => approve(call));
    } catch (error) {
      if (!lacksCheckpointer(error)) throw error;
      throw new ApproverError(
        "`approve` must not call interrupt(), since LangGraph could give it the answer to another question. " +
          'Use `approve: askWithInterrupt`, from "toolsig/langchain".',
      );
    }
  };
}
