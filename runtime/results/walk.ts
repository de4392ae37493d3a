// Keeps track of where a walk over a result is, and stops it from going round in circles.
import { entryOf } from "../json/maps.js";
import { UNTYPED, type ValuePlace } from "./place.js";

export const CIRCULAR = "[Circular]";

/** The key of a value that stands for its parent, as what a codec gives does. */
export const SAME_PATH = -1;

/** Well within what the stack and `JSON.stringify` can take. */
const MAX_DEPTH = 1000;

/** How far small fields may overdraw the room. */
export const RESERVE = 100_000;

/** An object on the way from the result to the current value. */
interface Visit {
  value: object;
  key: string | number;
  place: ValuePlace;
  parent: Visit | undefined;
  depth: number;
  /** Whether a cycle was met below it. */
  isLinked: boolean;
}

/** For each object that leads to a cycle, the least depth at which each place has met it. */
type Depths = Map<object, Map<ValuePlace, number>>;

export interface Walk {
  /** The current object. */
  step?: Visit | undefined;
  /** How many more characters may be gathered. A shared object counts each time, since a few can stand for billions. */
  room: number;
  /** The starts of the lists and records that there was no room to finish, each with the length of the whole. */
  lengths?: Map<object, number>;
  /** Whether a text took more than its share of the room. */
  hasLongText?: true;
  /** The linked objects that have been shown. Following every path through them would take factorial time. */
  linked?: Depths;
  /** The `linked` of an earlier walk over the same result. */
  readonly earlier?: Depths;
  /** Tells the author of something that was not sent: once for each call, or with `isOnce`, once for the tool. */
  report(problem: string, isOnce: boolean, cause?: unknown): void;
}

/** Notes that an object leads to a cycle, as its parent then does. */
function link(walk: Walk, { value, place, parent, depth }: Visit): void {
  walk.linked ??= new Map();
  const depths = entryOf(walk.linked, value, () => new Map());
  depths.set(place, Math.min(depths.get(place) ?? Infinity, depth));
  if (parent) parent.isLinked = true;
}

/** An object that comes back under a narrower type is no repeat: that type ends the cycle by itself. */
function isRepeat({ linked, earlier }: Walk, { value, place, parent, depth }: Visit): boolean {
  for (let step = parent; step; step = step.parent) if (step.value === value && step.place === place) return true;
  return linked?.get(value)?.has(place) || (earlier?.get(value)?.get(place) ?? Infinity) < depth;
}

/** Steps into an object, or gives the marker to send in its place. */
export function stepIn(walk: Walk, value: object, key: string | number, place: ValuePlace): string | undefined {
  const parent = walk.step;
  const step: Visit = { value, key, place, parent, depth: parent ? parent.depth + 1 : 0, isLinked: false };
  if (isRepeat(walk, step)) {
    // A second walk does not note the object itself, since it may still have to be shown nearer to the top.
    if (walk.earlier) (parent as Visit).isLinked = true;
    else link(walk, step);
    return CIRCULAR;
  }
  if (step.depth >= MAX_DEPTH) return "[Too deep]";
  walk.step = step;
  return undefined;
}

export function stepOut(walk: Walk): void {
  const step = walk.step as Visit;
  if (step.isLinked) link(walk, step);
  walk.step = step.parent;
}

/** So many characters of any list or record are gathered, however little room is left. */
const LEAST_SHARE = 1000;

/** The room at which a list or record must stop, given the room at its start. Half is left for the fields that come after it. */
export const stopFor = (room: number): number => Math.max(Math.min(room >> 1, room - LEAST_SHARE), -RESERVE);

/** An object's path, such as `result.orders[]`. It is the same for every item of a list or a record. */
export function pathOf(step: Visit | undefined): string {
  if (!step?.parent) return "result";
  const { key, parent } = step;
  if (typeof key === "number") return pathOf(parent) + (key === SAME_PATH ? "" : "[]");
  const { value, place } = parent;
  const isNamed = place === UNTYPED || place.layoutOf(value)?.fieldsByKey.has(key);
  return pathOf(parent) + (isNamed ? `.${key}` : "[key]");
}
