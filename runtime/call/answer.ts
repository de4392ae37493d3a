// Runs the calls that a model made, and gives what it is to be told. Nothing here rejects.

import { type Answer, convertedAnswer, failedAnswer, toAnswer } from "../results/answer.js";
import type { AnyToolset } from "../tools/toolset-types.js";
import { notStarted } from "./interrupt.js";
import { senderOf } from "./report.js";
import { runCall } from "./run.js";
import { createTurn } from "./turn.js";
import type { Call, CallSettings, Send } from "./types.js";

/** The value is written out at once, since a later call of the same response may change it. */
export const sendToModel: Send<Answer | Promise<Answer>> = (outcome, core, call, settings) => {
  const sender = senderOf(call, settings);
  if (!outcome.ok || !core) return failedAnswer((outcome as { error: unknown }).error, sender);
  return core.toModel
    ? convertedAnswer(() => outcome.value, core.toModel, sender)
    : toAnswer(outcome.value, core.result, sender);
};

/** A call that timed out or was aborted may still be running, so later ones could overtake it. */
export const wasInterrupted = ({ error }: Answer): boolean => error?.code === "timeout" || error?.code === "aborted";

export const cancelled = (call: Call): Call => ({ ...call, refusal: notStarted() });

/** Gives one answer for each call of a response, in order. */
export function answerCalls(tools: AnyToolset, calls: readonly Call[], settings: CallSettings = {}): Promise<Answer[]> {
  const answer = (call: Call): Promise<Answer> => runCall(tools, call, settings, sendToModel);
  if (calls.length === 1) return answer(calls[0] as Call).then((only) => [only]);
  const turn = createTurn<Answer>(wasInterrupted, settings.concurrency);
  return Promise.all(calls.map((call) => turn.add((isStopped) => answer(isStopped ? cancelled(call) : call))));
}
