// The one way from a tool's value to JSON text, for every provider, framework and command.

import type { CompiledResult } from "../compiled/format.js";
import type { ResultPlace } from "../compiled/format-1.js";
import { type Limits, resolveLimits } from "../errors/limits.js";
import { entryOf } from "../json/maps.js";
import type { Json } from "../json/schema.js";
import { cutResult, UNREADABLE } from "./cut.js";
import { format1Place } from "./format-1-places.js";
import type { ValuePlace } from "./place.js";
import { toJsonText, toJsonValue, withinLength } from "./text.js";
import { typedPlace } from "./typed-places.js";

/** The most characters that are ever gathered. Engines cannot hold a string much longer. */
const MAX_ROOM = 250_000_000;

/** Dropped keys may be data, such as ids, so there could be no end to them. */
const MOST_REPORTS = 1000;

/** Each result type is made ready on its first use. `reported` holds the problems that are told only once. */
const plans = new WeakMap<object, { place: ValuePlace; reported: Set<string> }>();

/** What a value is cut to. Format 1 has no types for that, so it has `private` instead. */
export type SentType = CompiledResult & { private?: ResultPlace[] | undefined };

/** One call whose value is being sent. */
export interface Sender {
  limits?: Limits | undefined;
  /** Tells the developer of a problem that the model does not hear of. */
  report(error: unknown): void;
}

/** `isWhole` is false if `sent` is only the start of the value. */
type Write<Written> = (sent: unknown, isWhole: boolean) => Written;

/** Cuts a value to a type and to about `room` characters, and writes it. It never throws: the tool has already acted. */
export function serialise<Written>(
  value: unknown,
  type: SentType,
  room: number,
  sender: Sender,
  write: Write<Written>,
): Written {
  if (isVoid(type)) return write(null, true);
  const plan = entryOf(plans, type, () => ({
    place: type.private ? format1Place(type.private) : typedPlace(type),
    reported: new Set<string>(),
  }));
  let reportedNow: Set<string> | undefined;
  const { sent, isWhole } = cutResult(value, plan.place, Math.min(room, MAX_ROOM), (problem, isOnce) => {
    reportedNow ??= new Set();
    const reported = isOnce ? plan.reported : reportedNow;
    if (reported.has(problem) || reported.size >= MOST_REPORTS) return;
    reported.add(problem);
    sender.report(new TypeError(problem));
  });
  try {
    return write(sent, isWhole);
  } catch (error) {
    sender.report(error);
    return write(UNREADABLE, true);
  }
}

export const isVoid = (type: SentType): boolean => type.resultTypes?.length === 0;

/** A value cut to a type, for a program or a person rather than a model. It is bounded as arguments are. */
export function toJson(value: unknown, type: SentType, sender: Sender): Json {
  const { size, resultLength } = resolveLimits(sender.limits);
  return serialise(value, type, Math.max(size, resultLength), sender, (sent, isWhole) =>
    isWhole ? toJsonValue(sent) : withinLength(toJsonText(sent), resultLength, false),
  );
}
