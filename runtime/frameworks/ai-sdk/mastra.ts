// Mastra takes the AI SDK's tools, but gives each call a `messages` of its own. The calls of a run share its `requestContext`.
// Under `stream()` a call may come ahead of an earlier one that needs approval: while the response streams, or on resuming.
import { entryOf } from "../../json/maps.js";
import type { OfferedTool } from "../../providers/offer.js";
import { Lineup, type Place } from "../lineup.js";
import type { CallInTurn } from "../turns.js";
import type { AiSdkCall } from "./types.js";

interface Invocation {
  toolCallId: string;
  toolName: string;
  state: string;
}

interface MastraTurn {
  /** Settles once the response has ended, if a call came before that. */
  streamed?: Promise<void>;
  readonly lineup: Lineup;
}

const LONGEST_STREAM_MS = 600_000;
const POLL_MS = 10;

/** One `requestContext` may serve a whole server, which must not keep every turn. */
const MOST_TURNS = 1000;

const invocationsIn = (conversation: readonly unknown[]): Invocation[] =>
  conversation
    .flatMap((message) => Object(message).content?.parts ?? [])
    .flatMap(({ toolInvocation }) => toolInvocation ?? []);

const latestCalls = ({ getMessages }: AiSdkCall): Invocation[] => invocationsIn(getMessages?.().slice(-1) ?? []);

/** The calls of the latest response, once it has ended. Mastra records their results only when all have one. */
const openCalls = (data: AiSdkCall): Invocation[] => latestCalls(data).filter(({ state }) => state === "call");

/** Mastra keeps one call for each id, so it never lists a call whose id already has a result. */
const reusesId = (data: AiSdkCall): boolean =>
  latestCalls(data).some(({ toolCallId, state }) => toolCallId === data.toolCallId && state === "result");

const isListed = (data: AiSdkCall): boolean => openCalls(data).some(({ toolCallId }) => toolCallId === data.toolCallId);

async function untilListed(data: AiSdkCall): Promise<void> {
  const end = Date.now() + LONGEST_STREAM_MS;
  while (!isListed(data) && !data.abortSignal?.aborted && Date.now() < end) {
    await new Promise((resume) => setTimeout(resume, POLL_MS));
  }
}

/** Text that is the same for the calls of one response. Another run, even with the same prompt, has its own message ids. */
function responseName({ getMessages, messages }: AiSdkCall): string {
  const conversation = getMessages?.() ?? [];
  const ended = invocationsIn(conversation).filter(({ state }) => state !== "call");
  const prompt = conversation.findLast((message) => Object(message).role === "user");
  return JSON.stringify([Object(prompt).id, messages?.at(-1), ended.length]);
}

/** Gives a function that finds the turn of a call from Mastra. No call may overtake a question about one of `tools`. */
export function mastraTurns(tools: OfferedTool[]): (data: AiSdkCall) => Partial<CallInTurn> | undefined {
  const byRun = new WeakMap<object, Map<string, MastraTurn>>();
  const asking = new Set(tools.flatMap(({ tool, definition }) => (tool.needsApproval ? definition.name : [])));

  async function mayStart(data: AiSdkCall, turn: MastraTurn): Promise<boolean> {
    const isEarly = !isListed(data);
    if (isEarly && reusesId(data)) return false;
    if (isEarly) turn.streamed ??= untilListed(data);
    await turn.streamed;
    const calls = openCalls(data);
    const placeOf = ({ toolCallId }: Pick<Invocation, "toolCallId">): Place => turn.lineup.placeOf(toolCallId);
    for (const call of calls) placeOf(call).isComing ??= asking.has(call.toolName) || undefined;
    const position = calls.findIndex(({ toolCallId }) => toolCallId === data.toolCallId);
    const questions = calls.slice(0, position).filter(({ toolName }) => asking.has(toolName));
    const own = Object.assign(placeOf(data), { isComing: true });
    try {
      if (isEarly) return position >= 0 && questions.length === 0;
      if (await turn.lineup.isClearFor(own)) return true;
      // After a pause, a call that the user declined never comes, and nor does one that has run.
      const waiting = Object(data.getMessages?.().at(-1)).content?.metadata?.pendingToolApprovals ?? {};
      if (questions.some(({ toolCallId }) => toolCallId in waiting)) return false;
      for (const call of questions) placeOf(call).leave();
      return true;
    } finally {
      // By then this call has taken its turn.
      setTimeout(own.leave);
    }
  }

  return (data) => {
    if (!data.requestContext) return undefined;
    const turns = entryOf(byRun, data.requestContext, () => new Map<string, MastraTurn>());
    if (turns.size >= MOST_TURNS) turns.delete(turns.keys().next().value as string);
    const turn = entryOf(turns, responseName(data), () => ({ lineup: new Lineup() }));
    if (!data.getMessages) return { turn };
    return { turn, isTurnUnique: true, mayStart: asking.size > 0 ? mayStart(data, turn) : undefined };
  };
}
