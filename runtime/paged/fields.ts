// `fields` picks the same columns from each row. A field is a key, or a path within the row such as `user/login`.
import type { Json } from "../json/schema.js";
import { isRecord } from "../json/values.js";
import type { Budget } from "./budget.js";
import { isContainer } from "./data.js";
import { childOf, keysIn, type Part, quote, wrongChoice } from "./pointer.js";

/** A key that is written exactly comes first, since keys may hold slashes. */
function fieldOf(row: Json | undefined, field: string): Json | undefined {
  const own = childOf(row, field);
  return own === undefined ? keysIn(field).reduce(descend, row) : own;
}

/** A key after a list, as in `labels/name`, is taken from each of its items. */
function descend(value: Json | undefined, key: string): Json | undefined {
  if (!Array.isArray(value) || /^\d+$/.test(key)) return childOf(value, key);
  const found = value.map((item) => descend(item, key));
  return found.some((each) => each !== undefined) ? found.map((each) => each ?? null) : undefined;
}

export const pickFields = (row: Json, fields: string[]): Json =>
  Object.fromEntries(fields.map((field) => [field, fieldOf(row, field)]).filter(([, value]) => value !== undefined));

const lackedBy = (rows: Json[], fields: string[]): string | undefined =>
  fields.find((field) => rows.every((row) => fieldOf(row, field) === undefined));

export const hasFields = (value: Json, fields: string[]): boolean =>
  isRecord(value) && lackedBy([value], fields) === undefined;

/** Throws the right fields, unless each of these is in some row of a list, or of an object that holds its rows by id. */
export function checkColumns({ value }: Part, fields: string[], budget: Budget): void {
  const members = isContainer(value) ? Object.values(value as Json[]) : [];
  const rows = Array.isArray(value) || members.every(isRecord) ? members : [value];
  const missing = lackedBy(rows, fields);
  if (missing === undefined) return;
  const names = new Set<string>();
  for (const row of rows) for (const key of isContainer(row) ? Object.keys(row) : []) names.add(key);
  const choices = names.size > 0 ? "The fields here are:" : "There are none here.";
  throw wrongChoice(`There is no field ${quote(missing)}. ${choices}`, [...names], budget);
}
