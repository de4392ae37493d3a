// Cuts a result to its type. A part that needs no change is not copied, so the usual result costs one quick look.
import { isObject, type PlainObject, setOwn } from "../json/values.js";
import { classNameOf, ownDataOf, read, standIn, tagOf } from "./built-ins.js";
import type { KeyLayout, ValuePlace } from "./place.js";
import { CIRCULAR, pathOf, stepIn, stepOut, type Walk } from "./walk.js";

export const UNREADABLE = "[Unreadable]";

function notShown(value: object, walk: Walk): string {
  const what = `${pathOf(walk.step)} (${classNameOf(value) || "Object"})`;
  walk.report(`${what} was not sent. Return plain data, or a type that lists the properties to send.`, false);
  return "[Not shown]";
}

function reportDropped(object: object, key: string, reason: string | undefined, walk: Walk): void {
  if (!reason) return;
  // The descriptor is read, so that a getter which is not sent is not run either.
  const { get, value } = Object.getOwnPropertyDescriptor(object, key) ?? {};
  const isData = get || (value !== undefined && typeof value !== "function");
  if (isData) walk.report(`${pathOf(walk.step)}.${key} was not sent, since ${reason}`, true);
}

function cutList(list: unknown[], place: ValuePlace, walk: Walk): unknown {
  const items = place.onlyItems ?? place.itemsOf(list);
  if (!items) return notShown(list, walk);
  const { prefix, rest } = items;
  let copy: unknown[] | undefined = list.constructor === Array && !("toJSON" in list) ? undefined : [];
  for (let index = 0; index < list.length; index++) {
    const itemPlace = index < prefix.length ? prefix[index] : rest;
    if (itemPlace === undefined || walk.room < 0) return copy ?? list.slice(0, index);
    const item = list[index];
    const sent = cutValue(item, index, itemPlace, walk);
    if (copy === undefined && sent !== item) copy = list.slice(0, index);
    copy?.push(sent);
  }
  return copy ?? list;
}

/** Cuts an object where none belongs. A collection may stand for a list, but an iterator could be read only once. */
function cutCollection(value: object, place: ValuePlace, walk: Walk): unknown {
  if (!place.takesIterables || !(Symbol.iterator in value) || "next" in value) return notShown(value, walk);
  const items: unknown[] = [];
  // It may have no end.
  for (const item of value as Iterable<unknown>) if (items.push(item) > walk.room) break;
  return cutList(items, place, walk);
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

/** Reads declared properties by name. Gives `undefined` if the object has none of them. */
function cutByName(object: PlainObject, fields: KeyLayout["fields"], walk: Walk): PlainObject | undefined {
  let found: PlainObject | undefined;
  for (const { key, place } of fields) {
    const value = read(object, key);
    const sent = value === undefined || key in Object.prototype ? undefined : cutValue(value, key, place, walk);
    // A getter is described as optional, so it is left out where it would give a marker.
    if (sent === undefined || sent === UNREADABLE || sent === CIRCULAR) continue;
    found ??= {};
    found[key] = sent;
  }
  return found;
}

/** The fields that only a getter or a proxy could give. Own data that is not enumerable was hidden on purpose. */
function unlistedIn(object: object, fields: KeyLayout["fields"]): KeyLayout["fields"] {
  const listed = Object.keys(object);
  return fields.filter(({ key }) => !listed.includes(key) && ownDataOf(object, key) === undefined);
}

/** Adds to `copy`, where one is given. Otherwise the object is copied once something in it changes. */
function cutObject(object: PlainObject, layout: KeyLayout, copy: PlainObject | undefined, walk: Walk): PlainObject {
  const { fields } = layout;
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
    } else reportDropped(object, key, layout.reasonFor?.(key), walk);

    if (copy === undefined && (sent !== value || place === undefined)) {
      copy = copyUpTo(object, key);
      layout.needsCopy = true;
    }
    if (copy !== undefined && sent !== undefined) setOwn(copy, key, sent);
  }
  const found = inOrder < fields.length && cutByName(object, unlistedIn(object, fields), walk);
  return found ? Object.assign(copy ?? copyUpTo(object), found) : (copy ?? object);
}

/** Whether a type is about the object itself and not what stands for it, as `Pick<URL, "host">` is. */
function describesOriginal({ fields }: KeyLayout, value: object, shown: unknown): boolean {
  const hasAny = (object: object): boolean => fields.some(({ key }) => key in object);
  if (!isObject(shown)) return shown !== null && fields.length > 0;
  return Object.keys(shown).length > 0 && !hasAny(shown) && hasAny(value);
}

/** Cuts an object that is neither an ordinary array nor an object literal. */
function cutSpecial(value: PlainObject, key: string | number, place: ValuePlace, walk: Walk): unknown {
  const tag = tagOf(value);
  // An error's message and fields may hold anything, as an HTTP client's hold its credentials.
  if (value instanceof Error || tag === "Error") return { name: String(value.name) };
  const shown = standIn(value, tag, place);
  const own = shown !== value && place.takesOnlyObjects ? place.layoutOf(value) : undefined;
  if (own && describesOriginal(own, value, shown)) return cutByName(value, own.fields, walk) ?? {};
  if (!isObject(shown)) return cutValue(shown, key, place, walk);
  // What `toJSON` gives may be another such object. `this` and `{ ...this }` only seem to be, and are read as they are.
  const hasOtherToJson = typeof shown.toJSON === "function" && shown.toJSON !== value.toJSON;
  if (hasOtherToJson || (shown !== value && !/^(Object|Array)$/.test(tagOf(shown))))
    return cutSpecial(shown, key, place, walk);
  if (Array.isArray(shown)) return cutList(shown, place, walk);
  if (/Promise|Generator|Iterator/.test(tag)) return notShown(shown, walk);
  const layout = place.layoutOf(shown, value);
  return layout ? cutObject(shown, layout, {}, walk) : cutCollection(shown, place, walk);
}

function cutComposite(value: PlainObject, key: string | number, place: ValuePlace, walk: Walk): unknown {
  const { step } = walk;
  try {
    // Asking for the prototype would take longer than all the rest.
    const { constructor: kind, toJSON } = value as { constructor: unknown; toJSON?: unknown };
    if (kind === Date && toJSON === Date.prototype.toJSON) return value;
    const marker = stepIn(walk, value, key, place);
    if (marker !== undefined) return marker;
    const isLiteral = toJSON === undefined && kind === Object && !(Symbol.toStringTag in value);
    const layout = isLiteral ? (place.onlyLayout ?? place.layoutOf(value)) : undefined;
    let sent: unknown;
    if (layout) sent = cutObject(value, layout, layout.needsCopy ? {} : undefined, walk);
    else if (toJSON === undefined && Array.isArray(value)) sent = cutList(value, place, walk);
    else sent = cutSpecial(value, key, place, walk);
    stepOut(walk);
    return sent;
  } catch {
    walk.step = step;
    return UNREADABLE;
  }
}

function cutValue(value: unknown, key: string | number, place: ValuePlace, walk: Walk): unknown {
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

/** `sent` is for `JSON.stringify`, and may share parts with the result. Unless `isWhole`, it is only the start. */
type Cut = { sent: unknown; isWhole: boolean };

/** It stops once the text is sure to be longer than `room`. */
export function cutResult(value: unknown, place: ValuePlace, room: number, report: Walk["report"]): Cut {
  let walk: Walk = { room, report };
  let sent = cutValue(value, 0, place, walk);
  if (walk.linked) {
    // Linked records are shown once each. Only a second walk can know where each is nearest to the top.
    walk = { room, report, earlier: walk.linked };
    sent = cutValue(value, 0, place, walk);
  }
  return { sent: sent ?? null, isWhole: walk.room >= 0 };
}
