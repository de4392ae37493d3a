// Cuts a result to its type. A part that needs no change is not copied, so the usual result costs one quick look.
import { type PlainObject, setOwn } from "../json/values.js";
import { standIn, tagOf } from "./built-ins.js";
import type { Layout, Place } from "./place.js";
import { CIRCULAR, enter, leave, NOT_SHOWN, pathOf, startWalk, UNREADABLE, type Walk, type Watcher } from "./walk.js";

const hasOwn = Object.prototype.hasOwnProperty;

function cutMember(holder: object, key: string | number, place: Place, walk: Walk): unknown {
  const { depth } = walk;
  try {
    return cutValue((holder as PlainObject)[key], key, place, walk);
  } catch {
    // A getter that throws loses only its own property.
    walk.depth = depth;
    return UNREADABLE;
  }
}

function cutList(list: unknown[], place: Place, walk: Walk): unknown {
  const items = place.itemsOf(list);
  if (!items) return notShown(list, walk);
  const { prefix, rest } = items;
  let copy: unknown[] | undefined = Object.getPrototypeOf(list) === Array.prototype ? undefined : [];
  for (let index = 0; index < list.length; index++) {
    const own = index < prefix.length ? prefix[index] : rest;
    if (!own || walk.room < 0) return copy ?? list.slice(0, index);
    const sent = cutMember(list, index, own, walk);
    if (copy === undefined && sent !== list[index]) copy = list.slice(0, index);
    copy?.push(sent);
  }
  return copy ?? list;
}

/** The keys that come before `end`, which needed no change. */
function copyUpTo(object: PlainObject, end: string): PlainObject {
  const copy: PlainObject = {};
  for (const key of Object.keys(object)) {
    if (key === end) break;
    setOwn(copy, key, object[key]);
  }
  return copy;
}

/** Adds the declared properties that an instance inherits, which are mostly its getters. */
function addInherited(instance: object, copy: PlainObject, { fields }: Layout, walk: Walk): void {
  for (const { key, place } of fields) {
    if (hasOwn.call(instance, key) || key in Object.prototype) continue;
    const sent = cutMember(instance, key, place, walk);
    // A getter may throw until its data is loaded, or lead back to a parent, so it is described as optional.
    if (sent !== undefined && sent !== UNREADABLE && sent !== CIRCULAR) copy[key] = sent;
  }
}

/** Looks at the descriptor, so that a getter which is not sent is not run either. */
function holdsData(object: object, key: string): boolean {
  const { get, value } = Object.getOwnPropertyDescriptor(object, key) ?? {};
  return get !== undefined || (value !== undefined && typeof value !== "function");
}

function cutObject(object: PlainObject, layout: Layout | undefined, isLiteral: boolean, walk: Walk): unknown {
  if (!layout) return notShown(object, walk);
  const { fields } = layout;
  let copy: PlainObject | undefined = isLiteral && !layout.needsCopy ? undefined : {};
  let next = 0;
  for (const key in object) {
    if (!hasOwn.call(object, key)) continue;
    if (walk.room < 0) return copy ?? copyUpTo(object, key);
    // Keys mostly come in their declared order, and comparing one is quicker than looking it up.
    const field = fields[next];
    const place = field?.key === key ? (fields[next++] as typeof field).place : layout.placeOf(key);
    if (place !== undefined) walk.room -= key.length;
    else if (walk.watcher.onDropped && !layout.hidden?.has(key) && holdsData(object, key))
      walk.watcher.onDropped(`${pathOf(walk)}.${key}`);

    let value: unknown;
    let sent: unknown;
    const { depth } = walk;
    try {
      value = place && object[key];
      sent = place && cutValue(value, key, place, walk);
    } catch {
      walk.depth = depth;
      sent = UNREADABLE;
    }
    if (copy === undefined && (sent !== value || place === undefined)) {
      copy = copyUpTo(object, key);
      layout.needsCopy = true;
    }
    if (copy !== undefined && sent !== undefined) setOwn(copy, key, sent);
  }
  if (copy && !isLiteral) addInherited(object, copy, layout, walk);
  return copy ?? object;
}

function notShown(value: object, walk: Walk): string {
  walk.watcher.onNotShown(value, pathOf(walk));
  return NOT_SHOWN;
}

/** Cuts an object that is neither an ordinary array nor an object literal. */
function cutSpecial(value: object, key: string | number, place: Place, walk: Walk): unknown {
  const tag = tagOf(value);
  // An error's message and fields may hold anything, as an HTTP client's hold its credentials.
  if (value instanceof Error || tag === "Error") return { name: String((value as Error).name) };
  const shown = standIn(value, tag, place) as PlainObject;
  if (typeof shown !== "object" || shown === null) return cutValue(shown, key, place, walk);
  // What `toJSON` gives may be another such object. `this` and `{ ...this }` only seem to be, and are read as they are.
  const isFinal =
    shown === value || typeof shown.toJSON !== "function" || shown.toJSON === (value as PlainObject).toJSON;
  if (!isFinal || (shown !== value && !/^(Object|Array)$/.test(tagOf(shown))))
    return cutSpecial(shown, key, place, walk);
  if (Array.isArray(shown)) return cutList(shown, place, walk);
  if (/Promise|Generator|Iterator/.test(tagOf(shown))) return notShown(shown, walk);
  const layout = (tag === "Map" && !("toJSON" in value) && place.entries) || place.layoutOf(shown);
  return cutObject(shown, layout, false, walk);
}

function cutComposite(value: PlainObject, key: string | number, place: Place, walk: Walk): unknown {
  const prototype = Object.getPrototypeOf(value);
  if (prototype === Date.prototype && value.toJSON === Date.prototype.toJSON) return value;
  const marker = enter(walk, value, key, place);
  if (marker !== undefined) return marker;
  const isOrdinary = value.toJSON === undefined;
  const sent =
    isOrdinary && prototype === Object.prototype
      ? cutObject(value, place.layoutOf(value), true, walk)
      : isOrdinary && Array.isArray(value)
        ? cutList(value, place, walk)
        : cutSpecial(value, key, place, walk);
  leave(walk);
  return sent;
}

function cutValue(value: unknown, key: string | number, place: Place, walk: Walk): unknown {
  if (typeof value === "string") {
    const { room } = walk;
    walk.room -= value.length + 2;
    return value.length > room ? value.slice(0, Math.max(room, 0)) : value;
  }
  walk.room -= 2;
  if (typeof value === "object") return value && cutComposite(value as PlainObject, key, place, walk);
  if (typeof value === "bigint") return String(value);
  return typeof value === "function" || typeof value === "symbol" ? undefined : value;
}

/**
 * Gives what `JSON.stringify` should be given for a result, which may share parts with it.
 * It stops once the text is sure to be longer than `room`, and then `isWhole` is false.
 */
export function cutResult(
  value: unknown,
  place: Place,
  room: number,
  watcher: Watcher,
): { sent: unknown; isWhole: boolean } {
  let walk = startWalk(room, watcher);
  let sent = cutMember([value], 0, place, walk);
  if (walk.shallowest) {
    // Linked records are shown once each. Only a second walk can know where each is nearest to the top.
    walk = startWalk(room, watcher, walk.shallowest);
    sent = cutMember([value], 0, place, walk);
  }
  return { sent: sent ?? null, isWhole: walk.room >= 0 };
}
