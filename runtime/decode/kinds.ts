// The kinds of JSON value, as bits, so that one test covers a list of types.
import { isPlain, isRounded } from "../values.js";

export const STRING = 1;
export const INTEGER = 2;
const FRACTION = 4;
/** A number beyond the safe integers. */
export const HUGE = 8;
export const NUMBER = 14;
const BOOLEAN = 16;
export const NULL = 32;
export const ARRAY = 64;
export const OBJECT = 128;
export const ANY = 255;
/** The kinds that hold nothing more to check. */
export const SIMPLE = 55;

export const KINDS = {
  string: STRING,
  integer: INTEGER,
  number: NUMBER,
  boolean: BOOLEAN,
  null: NULL,
  array: ARRAY,
  object: OBJECT,
};

/** 0 for whatever JSON cannot hold exactly. `parsed` says that the value came straight from a JSON parser. */
export function kindOf(value: unknown, parsed?: boolean): number {
  if (typeof value === "string") return STRING;
  if (typeof value === "number") {
    if (Math.abs(value) <= Number.MAX_SAFE_INTEGER) return Number.isInteger(value) ? INTEGER : FRACTION;
    return Number.isFinite(value) && !isRounded(value) ? HUGE : 0;
  }
  if (typeof value === "boolean") return BOOLEAN;
  if (typeof value !== "object") return 0;
  if (value === null) return NULL;
  return Array.isArray(value) ? ARRAY : parsed || isPlain(value) ? OBJECT : 0;
}
