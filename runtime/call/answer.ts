// Runs the calls that a model made, and gives what it is to be told. Nothing here rejects.
import { type Answer, convertedAnswer, failedAnswer, toAnswer } from "../results/answer.js";
import type { CheckedCall, Send } from "./core.js";
import { withMcpResultRead } from "./mcp-results.js";
import { senderOf } from "./report.js";
import { runCall } from "./run.js";
import { withoutFalseSuccess } from "./substitute.js";
import { createTurn } from "./turn.js";
import type { CallSettings, Outcome } from "./types.js";

/** The value is written out at once, since a later call of the same response may change it. */
export const sendToModel: Send<Answer | Promise<Answer>> = (outcome, call, settings) => {
  const sender = senderOf(call, settings);
  if (!outcome.ok || !call.core) return failedAnswer((outcome as { error: unknown }).error, sender);
  const { toModel, result } = call.core;
  return toModel ? convertedAnswer(() => outcome.value, toModel, sender) : toAnswer(outcome.value, result, sender);
};

/** How a call ended, for a model or its program. */
export const outcomeForModel: Send<Outcome> = (outcome, call, settings) =>
  withoutFalseSuccess(withMcpResultRead(outcome, call, settings), call);

/** Runs a call whose answer goes to a model. A paged tool may put a preview in its place. */
export const runModelCall = <Sent extends Answer, Checked extends CheckedCall>(
  call: Checked,
  settings: CallSettings,
  send: Send<Sent | Promise<Sent>, Checked>,
): Promise<Sent> =>
  runCall(call, settings, (outcome) => {
    const write = (own: CallSettings): Sent | Promise<Sent> => send(outcomeForModel(outcome, call, own), call, own);
    return call.core?.pager?.page(write, call, settings) ?? write(settings);
  });

/** A call that timed out or was aborted may still be running, so later ones could overtake it. */
export const wasInterrupted = ({ error }: Pick<Answer, "error">): boolean =>
  error?.code === "timeout" || error?.code === "aborted";

/** Gives one answer for each call of a response, in order. */
export function answerCalls(calls: readonly CheckedCall[], settings: CallSettings): Promise<Answer[]> {
  const turn = createTurn<Answer>(wasInterrupted, settings.concurrency);
  return Promise.all(calls.map((call) => turn.add(call, (next) => runModelCall(next, settings, sendToModel))));
}
