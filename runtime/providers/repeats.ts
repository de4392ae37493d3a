// Some gateways deliver one call twice: https://github.com/agno-agi/agno/issues/2336

import type { Call } from "../call/types.js";
import { parseArguments } from "../decode/arguments.js";
import { fingerprint } from "../json/values.js";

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
