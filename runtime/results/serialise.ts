// The one way from a tool's value to JSON text, for every provider, framework and command.

import type { Codec } from "../compiled/codec.js";
import type { CompiledResult } from "../compiled/format.js";
import type { ResultPlace } from "../compiled/format-1.js";
import { type Limits, resolveLimits } from "../errors/limits.js";
import { entryOf } from "../json/maps.js";
import type { Json } from "../json/schema.js";
import { type Cut, cutResult } from "./cut.js";
import { format1Place } from "./format-1-places.js";
import { UNREADABLE } from "./losses.js";
import type { ValuePlace } from "./place.js";
import { writeWithin } from "./shorten.js";
import { toJsonValue } from "./text.js";
import { typedPlace } from "./typed-places.js";

/** The most characters that are ever gathered. Engines cannot hold a string much longer. */
const MAX_ROOM = 100_000_000;

/** Dropped keys may be data, such as ids, so there could be no end to them. */
const MOST_REPORTS = 1000;

/** Each result type is made ready on its first use. `reported` holds the problems that are told only once. */
const plans = new WeakMap<object, { place: ValuePlace; reported: Set<string> }>();

/** What a value is cut to. Format 1 has no types for that, so it has `private` instead. */
export type SentType = CompiledResult & {
  private?: ResultPlace[] | undefined;
  codecList?: readonly Codec[] | undefined;
};

/** The type of a value of which nothing is known. */
export const UNTYPED_RESULT: SentType = {};

/** One call whose value is being sent. */
export interface Sender {
  limits?: Limits | undefined;
  /** Tells the developer of a problem that the model does not hear of. */
  report(error: unknown): void;
}

/** Cuts a value to a type and to about `room` characters, and writes it. It never throws: the tool has already acted. */
export function serialise<Written>(
  value: unknown,
  type: SentType,
  room: number,
  sender: Sender,
  write: (cut: Cut) => Written,
): Written {
  if (isVoid(type)) return write({ sent: null });
  const plan = entryOf(plans, type, () => ({
    place: type.private ? format1Place(type.private) : typedPlace(type, type.codecList),
    reported: new Set<string>(),
  }));
  let reportedNow: Set<string> | undefined;
  const cut = cutResult(value, plan.place, Math.min(room, MAX_ROOM), (problem, isOnce, cause) => {
    reportedNow ??= new Set();
    const reported = isOnce ? plan.reported : reportedNow;
    if (reported.has(problem) || reported.size >= MOST_REPORTS) return;
    reported.add(problem);
    sender.report(new TypeError(problem, cause === undefined ? {} : { cause }));
  });
  try {
    return write(cut);
  } catch (error) {
    sender.report(error);
    return write({ sent: UNREADABLE });
  }
}

export function reportTooLong({ limits, report }: Sender): void {
  const { resultLength } = resolveLimits(limits);
  report(
    new RangeError(`The result was cut to ${resultLength} characters. Return less, or raise limits.resultLength.`),
  );
}

export const isVoid = (type: SentType): boolean => type.resultTypes?.length === 0;

/** A value cut to a type, for a program or a person rather than a model. It is bounded as arguments are. */
export function toJson(value: unknown, type: SentType, sender: Sender): Json {
  const { size, resultLength } = resolveLimits(sender.limits);
  return serialise(value, type, Math.max(size, resultLength), sender, (cut) => {
    if (!cut.isTooLong) return toJsonValue(cut.sent);
    reportTooLong(sender);
    // A program could take fewer rows for all of them, but not a text.
    return writeWithin(cut, resultLength).text;
  });
}
