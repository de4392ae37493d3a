// Cuts a result to its type. A part that needs no change is not copied, so the usual result costs one quick look.
import { isObject, type PlainObject, setOwn } from "../json/values.js";
import { isError, ownDataOf, standIn, tagOf } from "./built-ins.js";
import { notShown, reportDropped, reportMissing, reportMissingKeys, UNREADABLE, unreadable } from "./losses.js";
import type { Field, KeyLayout, ValuePlace } from "./place.js";
import { CIRCULAR, RESERVE, SAME_PATH, stepIn, stepOut, stopFor, type Walk } from "./walk.js";

/** An object with more undeclared keys than this is a table, whose entries can be left out as rows are. */
const MOST_FIELDS = 100;

type Tagged = { [Symbol.toStringTag]?: string };

function unfinished<Start extends object>(start: Start, length: number, walk: Walk): Start {
  walk.lengths ??= new Map();
  walk.lengths.set(start, length);
  return start;
}

function cutList(list: unknown[], place: ValuePlace, walk: Walk, length = list.length): unknown {
  const items = place.onlyItems ?? place.itemsOf(list);
  if (!items) return notShown(list, walk);
  const { prefix, rest, least = 0 } = items;
  if (list.length < least) reportMissing([`[${list.length}]`], walk);
  const stop = stopFor(walk.room);
  let copy: unknown[] | undefined =
    list.constructor === Array && (list as { toJSON?: unknown }).toJSON === undefined ? undefined : [];
  for (let index = 0; index < list.length; index++) {
    const itemPlace = index < prefix.length ? prefix[index] : rest;
    if (itemPlace === undefined) return copy ?? list.slice(0, index);
    if (walk.room < stop) return unfinished(copy ?? list.slice(0, index), length, walk);
    const item = list[index];
    const sent = cutValue(item, index, itemPlace, walk);
    if (sent === undefined && itemPlace.needsValue) reportMissing(["[]"], walk);
    if (copy === undefined && sent !== item) copy = list.slice(0, index);
    copy?.push(sent);
  }
  return copy ?? list;
}

/** Cuts an object where none belongs. A collection may stand for a list, but an iterator could be read only once. */
function cutCollection(value: object, place: ValuePlace, walk: Walk): unknown {
  if (!place.takesIterables || !(Symbol.iterator in value) || "next" in value) return notShown(value, walk);
  const items: unknown[] = [];
  // It may have no end. Each item takes some room, so the list is cut off before this count.
  const most = (walk.room - stopFor(walk.room)) / 2 + 2;
  for (const item of value as Iterable<unknown>)
    if (items.push(item) > most) return cutList(items, place, walk, Infinity);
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

/** Reads a declared property by name. A getter is described as optional, so it is left out where it would give a marker. */
function cutByName(object: PlainObject, { key, place }: Field, walk: Walk): unknown {
  try {
    const value = object[key];
    const sent = value === undefined || key in Object.prototype ? undefined : cutValue(value, key, place, walk);
    return sent === UNREADABLE || sent === CIRCULAR ? undefined : sent;
  } catch (error) {
    return void unreadable(key, error, walk);
  }
}

/** Sends the declared properties of an error or a URL, which are mostly not enumerable. */
function cutOnlyByName(object: PlainObject, layout: KeyLayout, walk: Walk): PlainObject {
  const sent = Object.fromEntries(layout.fields.map((field) => [field.key, cutByName(object, field, walk)]));
  reportMissingKeys(sent, layout.rules, walk);
  return sent;
}

/** Whether only a getter or a proxy could give this. Own data that is not enumerable was hidden on purpose. */
const isUnlisted = (object: object, key: string): boolean =>
  !Object.hasOwn(object, key) ||
  (!Object.prototype.propertyIsEnumerable.call(object, key) && ownDataOf(object, key) === undefined);

/** Adds to `copy`, where one is given. Otherwise the object is copied once something in it changes. */
function cutObject(object: PlainObject, layout: KeyLayout, copy: PlainObject | undefined, walk: Walk): PlainObject {
  const { fields, rules } = layout;
  const { room } = walk;
  let previous: Pick<Field, "next"> = layout;
  let others = 0;
  let found = 0;
  for (const key in object) {
    // biome-ignore lint/suspicious/noPrototypeBuiltins: engines make this form free inside for-in, but not Object.hasOwn.
    if (!Object.prototype.hasOwnProperty.call(object, key)) continue;
    // Keys mostly come in the same order as in the last object, and comparing one is quicker than looking it up.
    const field: Field | undefined = previous.next?.key === key ? previous.next : layout.fieldsByKey.get(key);
    const place = field === undefined ? rules.placeOf(key) : field.place;
    if (walk.room < -RESERVE || (field === undefined && ++others > MOST_FIELDS && walk.room < stopFor(room)))
      return unfinished(copy ?? copyUpTo(object, key), Object.keys(object).length, walk);

    let value: unknown;
    let sent: unknown;
    if (place !== undefined) {
      walk.room -= key.length;
      try {
        value = object[key];
        sent = cutValue(value, key, place, walk);
      } catch (error) {
        sent = unreadable(key, error, walk);
      }
    } else reportDropped(object, key, rules.reasonFor?.(key), walk);
    if (field !== undefined) {
      if (previous.next !== field) previous.next = field;
      previous = field;
      if (sent !== undefined) found |= field.bit;
    }

    if (copy === undefined && (sent !== value || place === undefined)) {
      copy = copyUpTo(object, key);
      layout.needsCopy = true;
    }
    if (copy !== undefined && sent !== undefined) setOwn(copy, key, sent);
  }
  if (found === layout.allBits) return copy ?? object;
  let mayLack = rules.isInexact;
  for (const field of fields) {
    if (found & field.bit) continue;
    mayLack ||= field.isRequired;
    const sent = isUnlisted(object, field.key) ? cutByName(object, field, walk) : undefined;
    if (sent === undefined) continue;
    copy ??= copyUpTo(object);
    copy[field.key] = sent;
  }
  if (mayLack) reportMissingKeys(copy ?? object, rules, walk);
  return copy ?? object;
}

/** An error's message and fields may hold anything, as an HTTP client's hold its credentials. Only a type can ask for them. */
function cutError(error: Error & PlainObject, place: ValuePlace, walk: Walk): unknown {
  const layout = place.layoutOf(error);
  return layout?.fields.length
    ? cutOnlyByName(error, layout, walk)
    : cutValue({ name: String(error.name) }, SAME_PATH, place, walk);
}

/**
 * Whether a type is about the object itself and not another form that stands for it, as `Pick<URL, "host">` is.
 * A `toJSON` that only leaves keys out gives no other form, and what it leaves out stays out.
 */
function describesOriginal({ fields }: KeyLayout, value: object, shown: unknown): boolean {
  const hasAny = (object: object): boolean => fields.some(({ key }) => key in object);
  if (!isObject(shown)) return shown !== null && fields.length > 0;
  return Object.keys(shown).some((key) => !(key in value)) && !hasAny(shown) && hasAny(value);
}

/** Cuts an object that is neither an ordinary array nor an object literal. */
function cutSpecial(value: PlainObject, key: string | number, place: ValuePlace, walk: Walk): unknown {
  if (isError(value)) return cutError(value, place, walk);
  const tag = tagOf(value);
  const shown = standIn(value, tag, place);
  const own = shown !== value && place.takesOnlyObjects ? place.layoutOf(value) : undefined;
  if (own && !own.rules.isOfToJson && describesOriginal(own, value, shown)) return cutOnlyByName(value, own, walk);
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
    const codec = place.codecFor?.(value);
    if (kind === Date && toJSON === Date.prototype.toJSON && !codec) return value;
    const marker = stepIn(walk, value, key, place);
    if (marker !== undefined) return marker;
    const isLiteral = toJSON === undefined && kind === Object && (value as Tagged)[Symbol.toStringTag] === undefined;
    const layout = isLiteral ? (place.onlyLayout ?? place.layoutOf(value)) : undefined;
    let sent: unknown;
    if (codec) sent = cutValue(codec.encode(value), SAME_PATH, codec.place, walk);
    else if (layout) sent = cutObject(value, layout, layout.needsCopy ? {} : undefined, walk);
    else if (toJSON === undefined && Array.isArray(value)) sent = cutList(value, place, walk);
    else sent = cutSpecial(value, key, place, walk);
    stepOut(walk);
    return sent;
  } catch (error) {
    walk.step = step;
    return unreadable(key, error, walk);
  }
}

function cutValue(value: unknown, key: string | number, place: ValuePlace, walk: Walk): unknown {
  if (typeof value === "string") {
    // A long text is not copied here, so it need not take the room of what comes after it.
    const { room } = walk;
    walk.room = value.length < room >> 1 ? room - value.length - 2 : takeShare(value, walk);
    return value;
  }
  walk.room -= 2;
  if (typeof value === "object") return value === null ? null : cutComposite(value as PlainObject, key, place, walk);
  if (typeof value === "bigint") return String(value);
  return typeof value === "function" || typeof value === "symbol" ? undefined : value;
}

function takeShare(text: string, walk: Walk): number {
  walk.hasLongText = true;
  return Math.max(walk.room - text.length, stopFor(walk.room)) - 2;
}

export interface Cut {
  /** This is for `JSON.stringify`, and may share parts with the result. */
  sent: unknown;
  lengths?: Walk["lengths"];
  /** Whether its text is sure to be longer than was asked for. It may be too long to write. */
  isTooLong?: boolean | undefined;
}

/** A result of up to `length` characters is gathered whole. Of a longer one, each long list gets enough to fill that. */
export function cutResult(value: unknown, place: ValuePlace, length: number, report: Walk["report"]): Cut {
  const room = 2 * length;
  let walk: Walk = { room, report };
  let sent = cutValue(value, 0, place, walk);
  if (walk.linked) {
    // Linked records are shown once each. Only a second walk can know where each is nearest to the top.
    walk = { room, report, earlier: walk.linked };
    sent = cutValue(value, 0, place, walk);
  }
  if (sent === undefined && place.needsValue) reportMissing([""], walk);
  const { lengths, hasLongText } = walk;
  return { sent: sent ?? null, lengths, isTooLong: lengths !== undefined || hasLongText };
}
