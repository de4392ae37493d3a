// Keeps track of where a walk over a result is, and stops it from going round in circles.
import { entryOf } from "../json/maps.js";
import { type Place, UNKNOWN } from "./place.js";

export const CIRCULAR = "[Circular]";
export const UNREADABLE = "[Unreadable]";
export const NOT_SHOWN = "[Not shown]";
const TOO_DEEP = "[Too deep]";

/** Well within what the stack and `JSON.stringify` can take. */
const MAX_DEPTH = 1000;

/** Is told of what a result loses. */
export interface Watcher {
  /** A key that the type does not declare. */
  onDropped?: ((path: string) => void) | undefined;
  onNotShown(value: object, path: string): void;
}

interface Step {
  value: object;
  key: string | number;
  place: Place;
  /** Whether a cycle was met below it. */
  isLinked: boolean;
}

/** For each object that leads to a cycle, the least depth at which each place has met it. */
type Depths = Map<object, Map<Place, number>>;

export interface Walk {
  readonly watcher: Watcher;
  /** The objects on the way to the current value are the first `depth` of these. */
  readonly steps: Step[];
  depth: number;
  /** How many more characters may be sent. A shared object counts each time, since a few can stand for billions. */
  room: number;
  /** The linked objects that have been shown. Following every path through them would take factorial time. */
  shallowest: Depths | undefined;
  /** What an earlier walk over the same result found. */
  readonly earlier: Depths | undefined;
}

export const startWalk = (room: number, watcher: Watcher, earlier?: Depths): Walk => ({
  watcher,
  steps: [],
  depth: 0,
  room,
  shallowest: undefined,
  earlier,
});

function noteDepth(walk: Walk, value: object, place: Place): void {
  walk.shallowest ??= new Map();
  const depths = entryOf(walk.shallowest, value, () => new Map());
  depths.set(place, Math.min(depths.get(place) ?? Infinity, walk.depth));
}

/** An object that comes back under a narrower type is no repeat: that type ends the cycle by itself. */
function isRepeat({ steps, depth, shallowest, earlier }: Walk, value: object, place: Place): boolean {
  for (let index = 0; index < depth; index++) {
    const step = steps[index] as Step;
    if (step.value === value && step.place === place) return true;
  }
  if (shallowest === undefined && earlier === undefined) return false;
  return shallowest?.get(value)?.has(place) || (earlier?.get(value)?.get(place) ?? Infinity) < depth;
}

/** Steps into an object, or gives the marker to send in its place. */
export function enter(walk: Walk, value: object, key: string | number, place: Place): string | undefined {
  const { steps, depth } = walk;
  if (isRepeat(walk, value, place)) {
    if (!walk.earlier) noteDepth(walk, value, place);
    (steps[depth - 1] as Step).isLinked = true;
    return CIRCULAR;
  }
  if (depth >= MAX_DEPTH) return TOO_DEEP;
  steps[depth] = { value, key, place, isLinked: false };
  walk.depth++;
  return undefined;
}

export function leave(walk: Walk): void {
  const { value, place, isLinked } = walk.steps[--walk.depth] as Step;
  if (!isLinked) return;
  noteDepth(walk, value, place);
  if (walk.depth > 0) (walk.steps[walk.depth - 1] as Step).isLinked = true;
}

function stepText({ value, place }: Step, key: string | number): string {
  if (typeof key === "number") return "[]";
  return place === UNKNOWN || place.layoutOf(value)?.fields.some((field) => field.key === key) ? `.${key}` : "[key]";
}

/** The current object's path, such as `result.orders[]`. It is the same for every item of a list or a record. */
export function pathOf({ steps, depth }: Walk): string {
  const below = steps.slice(1, depth).map(({ key }, index) => stepText(steps[index] as Step, key));
  return `result${below.join("")}`;
}
