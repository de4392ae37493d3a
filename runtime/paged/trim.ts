// Makes a smaller copy of a value, with a mark wherever something is missing.
import type { Json } from "../json/schema.js";
import { cutText, isRecord } from "../json/values.js";
import { type Container, countOf, entryAt, isContainer, unitOf } from "./data.js";
import { stepTo } from "./pointer.js";
import { moreRows } from "./table.js";

/** How much of each list and each string is kept. */
export interface Detail {
  rows: number;
  characters: number;
  /** Lists within more lists than this keep no rows. */
  levels?: number;
}

/** A list, object or string of which only the start is shown. */
export interface Gap {
  path: string;
  depth: number;
  unit: "rows" | "fields" | "characters";
  shown: number;
  total: number;
}

export interface Trimmed {
  value: Json;
  gaps: Gap[];
}

/** An object with more fields than this holds rows by id, and is cut as a list is. So is a smaller one of only objects. */
const MOST_FIELDS = 100;
const MOST_OBJECTS = 20;

function countShown(container: Container, rows: number): number {
  const total = countOf(container);
  if (Array.isArray(container)) return Math.min(total, rows);
  const holdsRows = total > MOST_FIELDS || (total > MOST_OBJECTS && Object.values(container).every(isRecord));
  return holdsRows ? Math.min(total, Math.max(rows, MOST_OBJECTS)) : total;
}

/** Gives `undefined` as soon as the copy takes more than about `room` characters, so its time depends on that alone. */
export function trim(root: Json, { rows, characters, levels = Infinity }: Detail, room: number): Trimmed | undefined {
  const gaps: Gap[] = [];
  const keys: (string | number)[] = [];
  let left = room;
  const note = (unit: Gap["unit"], shown: number, total: number): unknown =>
    gaps.push({ path: keys.map(stepTo).join(""), depth: keys.length, unit, shown, total });

  function copy(value: Json, level: number): Json {
    left -= 4;
    if (typeof value === "string") {
      const start = cutText(value, characters);
      left -= start.length;
      if (start.length === value.length) return value;
      note("characters", start.length, value.length);
      return `${start}…`;
    }
    if (!isContainer(value)) return value;
    const isList = Array.isArray(value);
    const total = countOf(value);
    const shown = countShown(value, level > levels ? 0 : rows);
    const entries: [string | number, Json][] = [];
    for (let index = 0; index < shown && left >= 0; index++) {
      const [key, member] = entryAt(value, index);
      left -= isList ? 0 : `${key}`.length;
      keys.push(key);
      entries.push([key, copy(member, isList ? level + 1 : level)]);
      keys.pop();
    }
    if (shown < total) {
      note(unitOf(value), shown, total);
      entries.push(["…", moreRows(total - shown)]);
    }
    return isList ? entries.map(([, member]) => member) : Object.fromEntries(entries);
  }

  const value = copy(root, 0);
  return left < 0 ? undefined : { value, gaps };
}
