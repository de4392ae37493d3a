// Cuts a result to its type. A part that needs no change is not copied, so the usual result costs one quick look.
import { isObject, type PlainObject, setOwn } from "../json/values.js";
import { standIn, tagOf } from "./built-ins.js";
import type { Layout, Place } from "./place.js";
import { CIRCULAR, enter, leave, NOT_SHOWN, pathOf, startWalk, UNREADABLE, type Walk, type Watcher } from "./walk.js";

function notShown(value: object, walk: Walk): string {
  walk.watcher.onNotShown(value, pathOf(walk));
  return NOT_SHOWN;
}

/** A getter that throws loses only its own property. */
function read(holder: object, key: string | number): unknown {
  try {
    return (holder as PlainObject)[key];
  } catch {
    return UNREADABLE;
  }
}

function cutList(list: unknown[], place: Place, walk: Walk): unknown {
  const items = place.itemsOf(list);
  if (!items) return notShown(list, walk);
  const { prefix, rest } = items;
  let copy: unknown[] | undefined = list.constructor === Array && !("toJSON" in list) ? undefined : [];
  for (let index = 0; index < list.length; index++) {
    const own = index < prefix.length ? prefix[index] : rest;
    if (own === undefined || walk.room < 0) return copy ?? list.slice(0, index);
    const item = list[index];
    const sent = cutValue(item, index, own, walk);
    if (copy === undefined && sent !== item) copy = list.slice(0, index);
    copy?.push(sent);
  }
  return copy ?? list;
}

/** The keys that come before `end`, which needed no change. */
function copyUpTo(object: PlainObject, end?: string): PlainObject {
  const copy: PlainObject = {};
  for (const key of Object.keys(object)) {
    if (key === end) break;
    setOwn(copy, key, object[key]);
  }
  return copy;
}

/** Adds declared properties by name: those that an instance inherits, which are mostly its getters, or else all. */
function addByName(instance: object, copy: PlainObject, { fields }: Layout, walk: Walk, all = false): PlainObject {
  for (const { key, place } of fields) {
    if ((!all && Object.hasOwn(instance, key)) || key in Object.prototype) continue;
    const sent = cutValue(read(instance, key), key, place, walk);
    // A getter may throw until its data is loaded, or lead back to a parent, so it is described as optional.
    if (sent !== undefined && sent !== UNREADABLE && sent !== CIRCULAR) copy[key] = sent;
  }
  return copy;
}

function reportDropped(object: object, key: string, { hidden }: Layout, walk: Walk): void {
  if (hidden?.has(key)) return;
  // The descriptor is read, so that a getter which is not sent is not run either.
  const { get, value } = Object.getOwnPropertyDescriptor(object, key) ?? {};
  if (get || (value !== undefined && typeof value !== "function")) walk.watcher.onDropped?.(`${pathOf(walk)}.${key}`);
}

function cutObject(object: PlainObject, layout: Layout | undefined, mustCopy: boolean, walk: Walk): unknown {
  if (!layout) return notShown(object, walk);
  const { fields } = layout;
  let copy: PlainObject | undefined = mustCopy || layout.needsCopy ? {} : undefined;
  let inOrder = 0;
  for (const key in object) {
    // biome-ignore lint/suspicious/noPrototypeBuiltins: engines make this form free inside for-in, but not Object.hasOwn.
    if (!Object.prototype.hasOwnProperty.call(object, key)) continue;
    if (walk.room < 0) return copy ?? copyUpTo(object, key);
    // Keys mostly come in their declared order, and comparing one is quicker than looking it up.
    const field = inOrder < fields.length ? fields[inOrder] : undefined;
    const isNext = field !== undefined && field.key === key;
    const place = isNext ? field.place : layout.placeOf(key);
    if (isNext) inOrder++;

    let value: unknown;
    let sent: unknown;
    if (place !== undefined) {
      walk.room -= key.length;
      try {
        value = object[key];
        sent = cutValue(value, key, place, walk);
      } catch {
        sent = UNREADABLE;
      }
    } else if (walk.watcher.onDropped) reportDropped(object, key, layout, walk);

    if (copy === undefined && (sent !== value || place === undefined)) {
      copy = copyUpTo(object, key);
      layout.needsCopy = true;
    }
    if (copy !== undefined && sent !== undefined) setOwn(copy, key, sent);
  }
  const mayInherit = inOrder < fields.length && Object.getPrototypeOf(object) !== Object.prototype;
  return mayInherit ? addByName(object, copy ?? copyUpTo(object), layout, walk) : (copy ?? object);
}

/** Whether a type is about the object itself and not what stands for it, as `Pick<URL, "host">` is. */
function describesOnly({ fields }: Layout, value: object, shown: unknown): boolean {
  const hasAny = (object: object): boolean => fields.some(({ key }) => key in object);
  const isOther = isObject(shown) ? Object.keys(shown).length > 0 && !hasAny(shown) : shown !== null;
  return isOther && fields.length > 0 && (!isObject(shown) || hasAny(value));
}

/** Cuts an object that is neither an ordinary array nor an object literal. */
function cutSpecial(value: PlainObject, key: string | number, place: Place, walk: Walk): unknown {
  const tag = tagOf(value);
  // An error's message and fields may hold anything, as an HTTP client's hold its credentials.
  if (value instanceof Error || tag === "Error") return { name: String(value.name) };
  const shown = standIn(value, tag, place) as PlainObject;
  const ownLayout = shown !== value && place.takesOnlyObjects ? place.layoutOf(value) : undefined;
  if (ownLayout && describesOnly(ownLayout, value, shown)) return addByName(value, {}, ownLayout, walk, true);
  if (typeof shown !== "object" || shown === null) return cutValue(shown, key, place, walk);
  // What `toJSON` gives may be another such object. `this` and `{ ...this }` only seem to be, and are read as they are.
  const hasOtherToJson = typeof shown.toJSON === "function" && shown.toJSON !== value.toJSON;
  if (hasOtherToJson || (shown !== value && !/^(Object|Array)$/.test(tagOf(shown))))
    return cutSpecial(shown, key, place, walk);
  if (Array.isArray(shown)) return cutList(shown, place, walk);
  if (/Promise|Generator|Iterator/.test(tag)) return notShown(shown, walk);
  const layout = (tag === "Map" && !("toJSON" in value) && place.entries) || place.layoutOf(shown, tag === "Map");
  return cutObject(shown, layout, true, walk);
}

function cutComposite(value: PlainObject, key: string | number, place: Place, walk: Walk): unknown {
  const { depth } = walk;
  try {
    // Asking for the prototype would take longer than all the rest.
    const { constructor: kind, toJSON } = value as { constructor: unknown; toJSON?: unknown };
    if (kind === Date && toJSON === Date.prototype.toJSON) return value;
    const marker = enter(walk, value, key, place);
    if (marker !== undefined) return marker;
    let sent: unknown;
    if (toJSON === undefined && kind === Object && !(Symbol.toStringTag in value))
      sent = cutObject(value, place.onlyLayout ?? place.layoutOf(value), false, walk);
    else
      sent =
        toJSON === undefined && Array.isArray(value)
          ? cutList(value, place, walk)
          : cutSpecial(value, key, place, walk);
    leave(walk);
    return sent;
  } catch {
    walk.depth = depth;
    return UNREADABLE;
  }
}

function cutValue(value: unknown, key: string | number, place: Place, walk: Walk): unknown {
  if (typeof value === "string") {
    const { room } = walk;
    walk.room = room - value.length - 2;
    return value.length > room ? value.slice(0, Math.max(room, 0)) : value;
  }
  walk.room -= 2;
  if (typeof value === "object") return value === null ? null : cutComposite(value as PlainObject, key, place, walk);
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
  let sent = cutValue(value, 0, place, walk);
  if (walk.shallowest) {
    // Linked records are shown once each. Only a second walk can know where each is nearest to the top.
    walk = startWalk(room, watcher, walk.shallowest);
    sent = cutValue(value, 0, place, walk);
  }
  return { sent: sent ?? null, isWhole: walk.room >= 0 };
}
