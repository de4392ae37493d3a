// A server refuses every later request once a conversation holds a turn that it cannot read back.

import type { Call } from "../call/types.js";
import { parseArguments } from "../decode/arguments.js";
import { isRecord } from "../json/values.js";
import { parseStrict } from "../parse/strict-json.js";
import { withoutRepeats } from "./repeats.js";

/** A call, with its place in the reply's list of calls, blocks or items. */
export type ListedCall = Call & { index: number };

/** A reply's list, less the entries that repeat a call. A repeat gets no result, and ids must be unique. */
export function withoutRepeatedEntries<Entry>(entries: readonly Entry[], calls: ListedCall[]): Entry[] {
  const repeated = new Set(calls.map(({ index }) => index));
  for (const { index } of withoutRepeats(calls)) repeated.delete(index);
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
