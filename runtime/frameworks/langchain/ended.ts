// After a pause, LangGraph runs a `ToolNode` again from its start, and an agent does not say which calls had ended.
// So this process remembers a response's calls until all have ended, under the checkpoint that the graph resumes from.
import type { ToolRunnableConfig } from "@langchain/core/tools";
import { Recent } from "../../json/recent.js";
import { fingerprint } from "../../json/values.js";
import type { Answer } from "../../results/answer.js";
import type { FrameworkCall } from "../bridge.js";
import { isAgent } from "./call.js";

interface Memory {
  /** The ids of the calls that have been answered. */
  ids: Set<unknown>;
  /** The answers of the calls that must not run again. */
  answers: Map<string, Promise<Answer>>;
  characters: number;
}

export interface EndedCalls {
  has(id: string | undefined): boolean;
  answerTo(call: FrameworkCall): Promise<Answer> | undefined;
  add(call: FrameworkCall, answer: Promise<Answer>): void;
}

const MOST_CHARACTERS = 20_000_000;
const CHARACTERS_PER_RESPONSE = 2000;

const memories = new Recent<Memory>(MOST_CHARACTERS);

const keyOf = ({ id, name, args }: FrameworkCall): string => fingerprint([id, name, args?.written()]);

/** `allIds` are those of the response's calls, ours or not. A graph with no thread cannot pause, and needs no memory. */
export function endedCalls(config: ToolRunnableConfig, allIds: unknown[]): EndedCalls | undefined {
  const { threadId, checkpointId } = Object((config as { executionInfo?: unknown }).executionInfo);
  if (!threadId || !checkpointId) return undefined;
  const known = (): Memory | undefined => memories.get(checkpointId);

  function add(call: FrameworkCall, running: Promise<Answer>): void {
    const memory = known() ?? { ids: new Set(), answers: new Map(), characters: CHARACTERS_PER_RESPONSE };
    const key = keyOf(call);
    if (call.id && call.tool?.hints.readOnly !== true) memory.answers.set(key, running);
    memories.set(checkpointId, memory, memory.characters);
    running.then(
      ({ failed, text, forms = [] }) => {
        memory.ids.add(call.id);
        // An agent's middleware may hand a failed call over again, to retry it.
        if (failed && isAgent(config)) memory.answers.delete(key);
        memory.characters += forms.reduce((sum, { base64 = "" }) => sum + base64.length, key.length + text.length);
        if (allIds.every((id) => memory.ids.has(id))) memories.delete(checkpointId);
        else memories.set(checkpointId, memory, memory.characters);
      },
      () => memory.answers.delete(key),
    );
  }

  return { has: (id) => !!known()?.ids.has(id), answerTo: (call) => known()?.answers.get(keyOf(call)), add };
}
