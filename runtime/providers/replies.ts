// What the adapters share in reading a reply: which of its calls may run, and what can go back into the history.
// A server refuses every later request once a conversation holds a turn that it cannot read back.

import type { Call } from "../call/types.js";
import { parseArguments } from "../decode/arguments.js";
import { fingerprint, isRecord } from "../json/values.js";
import { parseStrict } from "../parse/strict-json.js";
import { bareName, portableName } from "../tools/names.js";

/** A reply in another shape would otherwise seem to hold no calls, and the loop would end in silence. */
export function refuseReply(expected: string): never {
  throw new TypeError(`This adapter takes the whole response of its own API, which has ${expected}.`);
}

// Many servers stand behind one format, each with its own word for a good ending, so only the bad ones are listed.
const CUT_OFF = /length|max_?(output_)?tokens|exceeded|limit|truncat|too_many|insufficient|time_?out/i;
const UNFINISHED = /incomplete|in_progress|queued|pause|compaction|continuation|abort|cancel|interrupt/i;
const BROKEN = /error|fail|malformed|unexpected|missing|unspecified|no_image|repetition|(^|_)other$/i;
const BLOCKED =
  /filter|refusal|safety|guardrail|sensitive|recitation|block|prohibited|spii|language|armor|escalation|disabled/i;

/** Whether a stop reason, of whichever provider, says that the response was cut off, filtered or refused. */
export const isUnsafeEnding = (reason: unknown): boolean =>
  typeof reason === "string" && [CUT_OFF, UNFINISHED, BROKEN, BLOCKED].some((words) => words.test(reason));

/** Text that is the same for two copies of a call, however their arguments are spaced or ordered. */
function identityOf({ id, name, truncated, arguments: args }: Call): string | undefined {
  const heading = JSON.stringify([id, name, !truncated]);
  try {
    return heading + fingerprint(parseArguments(args));
  } catch {
    return typeof args === "string" ? heading + args : undefined;
  }
}

/**
 * For each call, its first copy: the earliest call with the same id, name and arguments.
 * A call with no id is always its own, since a model may well roll a die twice.
 * Some gateways deliver one call twice: https://github.com/agno-agi/agno/issues/2336
 */
export function firstCopies<Sent extends Call>(calls: Sent[]): Sent[] {
  if (calls.length < 2 || new Set(calls.map(({ id }) => id)).size === calls.length) return calls;
  const firsts = new Map<unknown, Sent>();
  return calls.map((call) => {
    const identity = (call.id && identityOf(call)) || call;
    if (!firsts.has(identity)) firsts.set(identity, call);
    return firsts.get(identity) as Sent;
  });
}

export const withoutRepeats = <Sent extends Call>(calls: Sent[]): Sent[] => [...new Set(firstCopies(calls))];

/** The `function` of a call, in the APIs that copy Chat Completions. */
export type SentFunction = { name: string; arguments?: unknown };

/** Some servers fill in every field, so a plain answer has a call with no name and no arguments. Snowflake does. */
export const isPlaceholder = (call: unknown): boolean => isRecord(call) && !call.name && !call.arguments;

/** A call, with its place in the reply's list of calls, blocks or items. */
export type ListedCall = Call & { index: number };

/** A reply's list, less the entries that repeat a call. A repeat gets no result, and ids must be unique. */
export function withoutRepeatedEntries<Entry>(entries: readonly Entry[], calls: ListedCall[]): Entry[] {
  const firsts = firstCopies(calls);
  const repeated = new Set(calls.filter((call, at) => call !== firsts[at]).map(({ index }) => index));
  return entries.filter((_, index) => !repeated.has(index));
}

/**
 * Arguments as the text of a JSON object: as they came, or repaired, or else empty.
 * vLLM parses those of every earlier call: https://github.com/vllm-project/vllm/issues/43995
 */
export function replayableArguments(args: unknown): string {
  if (typeof args === "string" && isRecord(parseStrict(args))) return args;
  try {
    return JSON.stringify(parseArguments(args));
  } catch {
    return "{}";
  }
}

/** A name that the API takes back. Models write `functions.ping`, and worse: https://github.com/vercel/ai/pull/17769 */
export const replayableName = (name: string): string =>
  /^[\w-]{1,64}$/.test(name) ? name : portableName(bareName(name)) || "_";

/** Anthropic and Bedrock refuse a block of text that is empty or only spaces, though their models write them. */
export const isBlank = (text: unknown): boolean => typeof text === "string" && !text.trim();
