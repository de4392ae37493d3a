// Makes a JSON value fit a size. It keeps its shape and its small fields, and has fewer rows and shorter strings.
import { entryOf } from "../json/maps.js";
import type { Json, JsonObject } from "../json/schema.js";
import { cutText, isObject } from "../json/values.js";

/** A list, string or object of which only a part is shown. */
export interface Omission {
  /** The keys and indexes that lead to it. */
  path: (string | number)[];
  unit: "items" | "characters" | "keys";
  shown: number;
  total: number;
}

export interface Shrunk {
  value: Json;
  omissions: Omission[];
}

/** A field of up to this many characters, such as a cursor or an exit code, is kept before anything is shared out. */
const SMALL = 256;
/** The large fields of an object share its room equally, up to this many. Beyond that it is a table, and loses entries. */
const MOST_SHARES = 16;
/** A list of no more items than this may be a tuple, whose small items count as fields. */
const LONGEST_TUPLE = 4;

/** The longest start of a text that takes at most `room` characters as JSON. */
function startOf(text: string, room: number): string {
  let start = cutText(text, room - 2);
  // An escape takes up to six characters.
  for (let size = JSON.stringify(start).length; size > room; size = JSON.stringify(start).length)
    start = cutText(start, start.length - Math.ceil((size - room) / 6));
  return start;
}

/** Gives a value whose JSON takes at most `size` characters, or two if that is less. Whole parts are shared with `root`. */
export function shrink(root: Json, size: number): Shrunk {
  const sizes = new Map<object, number>();
  const omissions: Omission[] = [];

  function sizeOf(value: Json): number {
    if (!isObject(value))
      return typeof value === "string" && value.length > size ? Infinity : JSON.stringify(value).length;
    return entryOf(sizes, value, () => {
      let sum = 1;
      for (const [key, part] of entriesOf(value)) {
        if (sum > size) return Infinity;
        sum += labelSize(key) + sizeOf(part);
      }
      return Math.max(sum, 2);
    });
  }

  /** What a list or object keeps, by key. Rows stay in order, and fields are served from the smallest. */
  function share(container: JsonObject | Json[], room: number, path: Omission["path"]): Map<string | number, Json> {
    const entries = [...entriesOf(container)];
    const isRows =
      Array.isArray(container) && (entries.length > LONGEST_TUPLE || entries.every(([, part]) => isObject(part)));
    if (!isRows) entries.sort(([, a], [, b]) => Math.min(sizeOf(a), size) - Math.min(sizeOf(b), size));
    const kept = new Map<string | number, Json>();
    let left = room - 1;
    for (const [key, part] of entries) {
      const available = left - labelSize(key);
      const fair = isRows ? available : Math.floor(available / Math.min(entries.length - kept.size, MOST_SHARES));
      const isWhole = sizeOf(part) <= Math.max(fair, Math.min(available, SMALL));
      // Part of a row is shown only where whole ones would leave most of the room unused.
      if (!isWhole && (fair < 2 || !isDivisible(part) || (isRows && kept.size > 0 && left < room / 2))) break;
      const shown = isWhole || !isDivisible(part) ? part : fit(part, fair, [...path, key]);
      kept.set(key, shown);
      left = available - sizeOf(shown);
      if (isRows && !isWhole) break;
    }
    return kept;
  }

  function fit(value: string | JsonObject | Json[], room: number, path: Omission["path"]): Json {
    const note = (unit: Omission["unit"], shown: number, total: number): void => {
      if (shown < total) omissions.push({ path, unit, shown, total });
    };
    if (typeof value === "string") {
      const start = startOf(value, room);
      note("characters", start.length, value.length);
      return start;
    }
    const kept = share(value, room, path);
    if (!Array.isArray(value)) {
      const keys = Object.keys(value);
      note("keys", kept.size, keys.length);
      return Object.fromEntries(keys.filter((key) => kept.has(key)).map((key) => [key, kept.get(key) as Json]));
    }
    const items: Json[] = [];
    while (kept.has(items.length)) items.push(kept.get(items.length) as Json);
    note("items", items.length, value.length);
    return items;
  }

  return { value: sizeOf(root) > size && isDivisible(root) ? fit(root, Math.max(size, 2), []) : root, omissions };
}

const isDivisible = (value: Json): value is string | JsonObject | Json[] =>
  isObject(value) || typeof value === "string";

const entriesOf = (container: JsonObject | Json[]): Iterable<[string | number, Json]> =>
  Array.isArray(container) ? container.entries() : (Object.entries(container) as [string, Json][]);

/** What an entry takes beside its value: its key, and a comma or the closing bracket. */
const labelSize = (key: string | number): number => (typeof key === "number" ? 1 : JSON.stringify(key).length + 2);
