// The one way from a tool's value to JSON text, for every provider, framework and command.

import { resolveLimits } from "../call/limits.js";
import { reportError } from "../call/report.js";
import type { CallIdentity, CallSettings } from "../call/types.js";
import type { CompiledResult } from "../compiled/format.js";
import { entryOf } from "../json/maps.js";
import type { Json } from "../json/schema.js";
import type { Core } from "../tools/brands.js";
import { cutResult } from "./cut.js";
import { format1Place } from "./format-1-places.js";
import type { Place } from "./place.js";
import { toJsonText, withinLength } from "./text.js";
import { typedPlace } from "./typed-places.js";
import type { Watcher } from "./walk.js";

/** The most characters that are ever gathered. Engines cannot hold a string much longer. */
const MAX_ROOM = 250_000_000;

/** A result type, made ready on its first use. */
interface Plan {
  place: Place | undefined;
  /** The paths of the dropped keys that have been reported. */
  reported: Set<string>;
}

const plans = new WeakMap<object, Plan>();

const planFor = (core: Core, type: CompiledResult | undefined): Plan =>
  entryOf(plans, type ?? core, () => ({
    place: type ? typedPlace(type) : format1Place(core.privateFields),
    reported: new Set(),
  }));

export interface Serialised {
  json: string;
  /** False if the value was too large, so that `json` holds only its start. */
  isWhole: boolean;
}

/** One call whose value is being sent. */
export interface Sender {
  core: Core;
  call: CallIdentity;
  settings: CallSettings;
}

/** Cuts a value to a type, and gathers about `room` characters at most. It never throws: the action has happened. */
export function serialise(
  value: unknown,
  type: CompiledResult | undefined,
  room: number,
  { core, call, settings }: Sender,
): Serialised {
  const { place, reported } = planFor(core, type);
  if (!place) return { json: "null", isWhole: true };
  const report = (problem: string): void => reportError(new TypeError(problem), call, settings);
  let unshown: Set<string> | undefined;
  const watcher: Watcher = {
    onDropped: type?.inferred
      ? (path) => {
          if (reported.has(path)) return;
          reported.add(path);
          report(
            `${path} was not sent, since the inferred return type lacks it. Write a return type, with or without it.`,
          );
        }
      : undefined,
    onNotShown(object, path) {
      if (unshown?.has(path)) return;
      unshown = (unshown ?? new Set()).add(path);
      const kind = Object.getPrototypeOf(object)?.constructor?.name || "Object";
      report(`${path} (${kind}) was not sent. Return plain data, or a type that lists the properties to send.`);
    },
  };
  const { sent, isWhole } = cutResult(value, place, Math.min(room, MAX_ROOM), watcher);
  try {
    return { json: toJsonText(sent), isWhole };
  } catch (error) {
    reportError(error, call, settings);
    return { json: '"[Unreadable]"', isWhole: true };
  }
}

export const isVoid = (type: CompiledResult | undefined): boolean => type?.resultTypes?.length === 0;

/** A value cut to a type, for a program or a person rather than a model. It is bounded as arguments are. */
export function toJson(value: unknown, type: CompiledResult | undefined, sender: Sender): Json {
  const { size, resultLength } = resolveLimits(sender.settings.limits);
  const room = Math.max(size, resultLength);
  const { json, isWhole } = serialise(value, type, room, sender);
  return isWhole ? JSON.parse(json) : withinLength(json, resultLength, false);
}
