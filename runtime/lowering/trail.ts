import type { Restorer } from "../decode/restorer.js";
import { type Limits, resolveLimits } from "../errors/limits.js";
import { describeValue, invalidArguments } from "../errors/messages.js";
import type { Path } from "../errors/tool-error.js";
import type { Lowered, Restore, Trail } from "./types.js";

export const unchanged: Restore = (value) => value;

/** Goes to the child that is `key` in the original and was sent at `shown`. */
export function step(from: Trail, key: string | number, shown: Path): Trail {
  const { limits, isPartial, inText } = from;
  const trail = { limits, isPartial, from, shown, inText, next: from.next && new Map() };
  from.next?.set(`${key}`, trail);
  return trail;
}

/** Restores the child that is `key` in the original and was sent at `shown`. */
export function restoreChild(part: Lowered, value: unknown, trail: Trail, key: string | number, shown: Path): unknown {
  if (!part.restore && !trail.next) return value;
  return (part.restore ?? unchanged)(value, step(trail, key, shown));
}

function sentPath(trail: Trail | undefined, below: Path): Path {
  if (!trail) return below;
  const boxes = (below.length > 0 && trail.boxes) || [];
  return sentPath(trail.from, [...trail.shown, ...boxes, ...below]);
}

export function refuseAt(trail: Trail, below: Path, expected: string, value: unknown): never {
  const received = describeValue(value, resolveLimits(trail.limits).receivedLength);
  throw invalidArguments([{ path: sentPath(trail, below), expected, received }]);
}

/** Translates a path in the restored value, given the root of a traced restoration. */
function toSentPath(trail: Trail, path: Path): Path {
  const child = path.length > 0 && trail.next?.get(`${path[0]}`);
  return child ? toSentPath(child, path.slice(1)) : sentPath(trail, path);
}

/** Restores one call's arguments. Only if they are then refused does it go over them again, to record their paths. */
export function wayBack(restore: Restore, limits: Limits | undefined): Required<Restorer> {
  let sent: unknown;
  let traced: Trail | undefined;
  return {
    restore(args) {
      sent = args;
      return restore(args, { limits, shown: [] });
    },
    path(path) {
      if (!traced) {
        traced = { limits, shown: [], next: new Map() };
        restore(sent, traced);
      }
      return toSentPath(traced, path);
    },
  };
}
