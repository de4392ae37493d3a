// Writes a result that is past the limit on length as shorter JSON, with a note of what is missing.
import type { Json } from "../json/schema.js";
import type { Cut } from "./cut.js";
import { shrink } from "./shrink.js";
import { toJsonText, toJsonValue } from "./text.js";

/** The note names so many places, with so much of each path. */
const MOST_NAMED = 5;
const LONGEST_PATH = 100;

export interface Written {
  text: string;
  /** Where the result was too long, the JSON that `text` starts with. */
  shortened?: Json;
  /** The line that follows it. */
  note?: string;
}

export function writeWithin({ sent, lengths, isTooLong }: Cut, limit: number): Written {
  const whole = isTooLong ? undefined : toJsonText(sent);
  if (whole && whole.length <= limit) return { text: whole };
  const { value, omissions } = shrink(toJsonValue(sent), limit);
  const unnamed = new Map(lengths);
  const named = omissions.slice(0, MOST_NAMED).map(({ path, unit, shown, total }) => {
    const part = path.reduce((parent, key) => Object(parent)[key], sent) as object;
    const count = lengths?.get(part) ?? total;
    unnamed.delete(part);
    const where = path.map((key) => (typeof key === "number" ? `[${key}]` : `.${key}`)).join("");
    return `${shown} of ${count < Infinity ? count : "many"} ${unit} of result${toJsonText(where.slice(0, LONGEST_PATH)).slice(1, -1)}`;
  });
  if (omissions.length > MOST_NAMED || unnamed.size > 0) named.push("only some of other parts");
  const text = toJsonText(value);
  const note = `[Cut off: this shows ${named.join(", ")}]`;
  return named.length > 0 ? { text: `${text}\n${note}`, shortened: value, note } : { text };
}
