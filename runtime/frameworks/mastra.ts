// Mastra takes the AI SDK's tools, but gives each call a `messages` of its own. The calls of a run share its `requestContext`.
import { entryOf } from "../json/maps.js";
import type { AiSdkCall } from "./ai-sdk-types.js";
import type { CallInTurn } from "./turns.js";

/** Names the latest response. Mastra adds each to the last message, after a `step-start` part. */
function responseName(conversation: readonly unknown[]): string {
  const { id, content } = Object(conversation.at(-1));
  const parts: { type: string }[] = content?.parts ?? [];
  return `${id} ${parts.findLastIndex(({ type }) => type === "step-start")}`;
}

/** Gives a function that finds the turn of a call from Mastra. */
export function mastraTurns(): (data: AiSdkCall) => Pick<CallInTurn, "turn" | "isTurnUnique"> | undefined {
  const byRun = new WeakMap<object, Map<string, object>>();
  return ({ requestContext, getMessages, messages }) => {
    if (!requestContext) return undefined;
    // An agent that a tool starts may share the `requestContext`, so the prompt tells them apart where nothing else does.
    const name = getMessages ? responseName(getMessages()) : JSON.stringify(messages?.at(-1));
    const turns = entryOf(byRun, requestContext, () => new Map());
    // One `requestContext` may serve a whole server, which must not keep every turn.
    if (turns.size >= 1000) turns.delete(turns.keys().next().value);
    return { turn: entryOf(turns, name, () => ({})), isTurnUnique: !!getMessages };
  };
}
