// Runs one program. Each call that it makes takes the same path as a call that a model makes itself.

import { outcomeForModel, wasInterrupted } from "../call/answer.js";
import type { Send } from "../call/core.js";
import { interruptible, notStarted, whenAborted } from "../call/interrupt.js";
import { reportError, senderOf } from "../call/report.js";
import { runCall } from "../call/run.js";
import { createTurn } from "../call/turn.js";
import type { CallIdentity, CallSettings } from "../call/types.js";
import { ToolError } from "../errors/tool-error.js";
import type { Json } from "../json/schema.js";
import { type Answer, failedAnswer } from "../results/answer.js";
import { toJson } from "../results/serialise.js";
import { writeWithin } from "../results/shorten.js";
import { toJsonText, withinLength } from "../results/text.js";
import { withDeclaration } from "../search/call-tool.js";
import { checkCall } from "../tools/check-call.js";
import type { AnyToolset } from "../tools/toolset-types.js";
import type { Executor, Program, ProgramLimits } from "./executor.js";

/** An answer whose value is JSON rather than text. */
type Reply = Answer & { value?: Json };

const NO_TEXT: Answer = { failed: false, text: "", isJson: false };

/** A program may return whatever it is given, so it is given only what a model could be sent. */
const sendToProgram: Send<Promise<Reply>> = async (given, call, settings) => {
  const outcome = outcomeForModel(given, call, settings);
  const { core } = call;
  if (!outcome.ok || !core) return failedAnswer(!outcome.ok && outcome.error, senderOf(call, settings));
  try {
    const value = core.toModel ? await core.toModel.convert(outcome.value) : outcome.value;
    return { ...NO_TEXT, value: toJson(value, core.toModel?.result ?? core.result, senderOf(call, settings)) };
  } catch (error) {
    reportError(error, call, settings);
    return { ...NO_TEXT, error: new ToolError("The tool ran to its end, but its result cannot be shown.") };
  }
};

/** The codes of a call whose function never started. */
const REFUSED = /^(unknown_tool|invalid_json|truncated|invalid_arguments|too_large|denied)$/;
const MOST_LISTED = 50;

interface Started {
  text: string;
  state: "ran" | "failed" | "was still running" | undefined;
}

function describeStarted(all: Started[]): string {
  const started = all.filter(({ state }) => state);
  if (started.length === 0) return "No call ran.";
  const lines = started.slice(0, MOST_LISTED).map(({ text, state }) => `\n- ${text} ${state}`);
  const more =
    started.length > MOST_LISTED ? `\n- and ${started.length - MOST_LISTED} more, up to ${started.at(-1)?.text}` : "";
  return `These calls had started, so do not repeat them blindly:${lines.join("")}${more}`;
}

/** The fence's first line is kept, blank, so that an error's line number is the model's own. */
const withoutFence = (code: string): string => /^\s*```(?:\w+(?=\r?\n))?([\s\S]*)```\s*$/.exec(code)?.[1] ?? code;

export interface ProgramRun {
  tools: AnyToolset;
  executor: Executor;
  limits: ProgramLimits;
  /** The call of `run_code` itself. */
  call: CallIdentity;
  settings: CallSettings;
}

export async function runProgram(
  code: string,
  { tools, executor, limits, call, settings }: ProgramRun,
): Promise<unknown> {
  const ended = new AbortController();
  const stopListening = settings.signal && whenAborted(settings.signal, () => ended.abort(settings.signal?.reason));
  const turn = createTurn<Reply>(wasInterrupted, settings.concurrency);
  const started: Started[] = [];
  const isAnyRunning = (): boolean => started.some(({ state }) => state === "was still running");

  async function callTool(name: string, args: unknown): Promise<unknown> {
    if (started.length >= limits.calls)
      throw new ToolError(`A program may make at most ${limits.calls} calls.`, { code: "too_large" });
    const entry: Started = {
      text: `${name}(${withinLength(toJsonText(args ?? {}), 100).split("\n")[0]})`,
      state: undefined,
    };
    const own = { name, id: `${call.id ?? call.name}.${started.push(entry)}`, arguments: args };
    const checked = withDeclaration(checkCall(tools, own, settings));
    const { value, error } = await turn.add(checked, async (next) => {
      const isLate = next !== checked || ended.signal.aborted;
      if (!isLate) entry.state = "was still running";
      const toRun = isLate ? { ...next, refusal: notStarted() } : next;
      const reply = await runCall(toRun, { ...settings, signal: ended.signal }, sendToProgram);
      if (!isLate && !wasInterrupted(reply))
        entry.state = !reply.error ? "ran" : REFUSED.test(reply.error.code) ? undefined : "failed";
      return reply;
    });
    if (error) throw error;
    return value;
  }

  // Any other name gets the usual refusal, which suggests the nearest.
  const known: Program["tools"] = Object.fromEntries(
    tools.openai.map(({ function: { name } }) => [name, (args: unknown) => callTool(name, args)]),
  );
  const callable = new Proxy(known, { get: (_, name) => (args: unknown) => callTool(String(name), args) });
  try {
    const program = { code: withoutFence(code), tools: callable, signal: ended.signal, limits };
    const value = await interruptible(() => executor(program), ended.signal, limits.timeoutMs);
    const text = typeof value === "string" ? value : toJsonText(value ?? null);
    if (isAnyRunning()) throw new ToolError(`A call had not ended when it returned ${text}`);
    if (value === undefined && started.length === 0) throw new ToolError("It called no tool and returned nothing.");
    if (text.length <= limits.outputLength) return value ?? null;
    return typeof value === "string"
      ? withinLength(value, limits.outputLength)
      : writeWithin({ sent: value }, limits.outputLength).text;
  } catch (error) {
    const isTimeout = error instanceof ToolError && error.code === "timeout";
    const reason = isTimeout
      ? `It timed out after ${limits.timeoutMs} ms.`
      : failedAnswer(error, senderOf(call, settings)).text;
    const message = `The program failed: ${withinLength(reason, limits.outputLength)}\n${describeStarted(started)}`;
    // After an interrupted call, the rest of the response must not start either.
    throw new ToolError(message, { code: isAnyRunning() ? "aborted" : "failed" });
  } finally {
    stopListening?.();
    ended.abort();
  }
}
