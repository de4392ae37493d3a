// The way back to the client during one call. Up to revision 2025-11-25, a server sends the client requests of its own.
// From 2026-07-28, it answers the call with a question, and the client makes the call again with the answer.
// Running the function again would repeat its effects, so the waiting call is held here until that retry comes.
import { MAX_DELAY_MS, whenAborted, withEitherSignal } from "../call/interrupt.js";
import type { McpCall, McpMessage } from "../call/mcp-call.js";
import { ToolError } from "../errors/tool-error.js";
import { fingerprint } from "../json/values.js";
import type { McpOptions } from "./options.js";
import type { McpResult } from "./types.js";

export interface Line {
  /** The request that the client has open for this call. There is none while it fetches an answer. */
  open: McpCall | undefined;
  signal: AbortSignal;
  /** Sends the client a request, and gives its response. */
  request(message: McpMessage): Promise<unknown>;
  /** Notifications on their way. They must go before the request is answered, since that closes its stream. */
  sending: Promise<unknown>;
}

type Job = (line: Line) => Promise<object>;

const DEFAULT_TIMEOUT_MS = 600_000;

const timeoutOf = ({ askTimeoutMs = DEFAULT_TIMEOUT_MS }: McpOptions): number => Math.min(askTimeoutMs, MAX_DELAY_MS);

/** A function that has timed out must not go on to act on an answer. */
const callEnded = (): ToolError => new ToolError("The call ended before its question was answered.");

export function overConnection(data: McpCall, options: McpOptions, work: Job): Promise<object> {
  const { signal, send } = data.mcpReq;
  // Most calls ask nothing, and are spared the cost of a signal and an error.
  let asking: AbortController | undefined;
  let hasEnded = false;
  async function request(message: McpMessage): Promise<unknown> {
    if (hasEnded) throw callEnded();
    asking ??= new AbortController();
    const timeout = timeoutOf(options);
    return withEitherSignal(signal, asking.signal, (either) => send(message, { signal: either, timeout }));
  }
  return work({ open: data, signal, request, sending: Promise.resolve() }).finally(() => {
    hasEnded = true;
    asking?.abort(callEnded());
  });
}

export const inputRequired = (key: string, message: McpMessage): object => ({
  resultType: "input_required",
  inputRequests: { [key]: message },
});

/** Only a retry of the same call, with the same credentials, may take up a held call. */
export const ownerOf = (name: string, args: unknown, { sessionId, http }: McpCall): string =>
  fingerprint([name, args, sessionId, http?.authInfo?.token, http?.req?.headers.get("authorization")]);

interface Held {
  owner(): string;
  resume(retry: McpCall): Promise<object>;
}

const KEY_PREFIX = "toolsig-ask:";

/** Over HTTP each request gets a new server, so these belong to the process. */
const held = new Map<string, Held>();

const NOT_HELD =
  "The call that asked this question is no longer waiting, and was not run again. Its earlier steps may have taken effect.";

/** Answers a request that is the retry of a held call. Gives `undefined` for any other. */
export function resumeHeld(data: McpCall, owner: () => string): Promise<object> | McpResult | undefined {
  const { inputResponses = {}, droppedInputResponseKeys = [] } = data.mcpReq;
  const keys = [...Object.keys(inputResponses), ...droppedInputResponseKeys];
  const key = keys.find((each) => each.startsWith(KEY_PREFIX));
  if (!key) return undefined;
  const call = held.get(key);
  return call?.owner() === owner() ? call.resume(data) : { content: [{ type: "text", text: NOT_HELD }], isError: true };
}

interface Retried {
  first: McpCall;
  owner(): string;
  /** How many questions the client has answered for this call. */
  rounds: number;
}

export function overRetries({ first, owner, rounds }: Retried, options: McpOptions, work: Job): Promise<object> {
  // A request's own signal fires once it has been answered, and the call outlives that.
  const controller = new AbortController();
  let answerOpen: (result: object) => void;
  let lastQuestion: Promise<unknown> = Promise.resolve();
  let finished: Promise<object> | undefined;
  let hasEnded = false;

  async function serve(data: McpCall): Promise<object> {
    const { signal } = data.mcpReq;
    const abort = (): void => controller.abort(signal.reason);
    if (signal.aborted) abort();
    const stopListening = whenAborted(signal, abort);
    line.open = data;
    const asked = new Promise<object>((resolve) => (answerOpen = resolve));
    finished ??= work(line).finally(() => (hasEnded = true));
    return Promise.race([finished, asked]).finally(stopListening);
  }

  async function hold(message: McpMessage): Promise<unknown> {
    await line.sending;
    if (hasEnded) throw callEnded();
    if (held.size >= (options.maxWaiting ?? 1000))
      throw new ToolError("Too many calls are waiting for an answer, so the user was not asked.");
    // The client would give up with an error of its own, and nobody would learn what had run by then.
    const { maxRounds = 10 } = options;
    if (++rounds > maxRounds)
      throw new ToolError(
        `The user was not asked, since a client answers at most ${maxRounds} questions in one call. Do the rest in another call.`,
      );
    const key = KEY_PREFIX + crypto.randomUUID();
    // A server that verifies `requestState` would refuse ours, so a retry is known by the key of its answer.
    const question = inputRequired(key, message);
    return new Promise((resolve, reject) => {
      const timer = setTimeout(() => {
        held.delete(key);
        const error = new ToolError("The question was not answered in time.", { code: "timeout" });
        controller.abort(error);
        reject(error);
      }, timeoutOf(options));
      // A question that nobody answers must not keep the process alive.
      (timer as { unref?(): void }).unref?.();
      function resume(retry: McpCall): Promise<object> {
        const response = retry.mcpReq.inputResponses?.[key];
        if (response === undefined) return Promise.resolve(question);
        held.delete(key);
        clearTimeout(timer);
        if (hasEnded) reject(callEnded());
        else resolve(response);
        return serve(retry);
      }
      held.set(key, { owner, resume });
      line.open = undefined;
      answerOpen(question);
    });
  }

  const line: Line = {
    open: undefined,
    signal: controller.signal,
    sending: Promise.resolve(),
    request(message) {
      // One request can be answered only once, so questions take turns.
      const response = lastQuestion.then(() => hold(message));
      lastQuestion = response.catch(() => {});
      return response;
    },
  };
  return serve(first);
}
