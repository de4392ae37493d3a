// The kinds of JSON value, as bits, so that one test covers a list of types.
import { isPlain, isRounded } from "../values.js";

export const STRING = 1;
export const INTEGER = 2;
/** Any number but a safe integer. */
export const REAL = 4;
export const NUMBER = 6;
export const BOOLEAN = 8;
export const NULL = 16;
export const ARRAY = 32;
export const OBJECT = 64;
export const ANY = 127;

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
    return Number.isSafeInteger(value) ? INTEGER : Number.isFinite(value) && !isRounded(value) ? REAL : 0;
  }
  if (typeof value === "boolean") return BOOLEAN;
  if (typeof value !== "object") return 0;
  if (value === null) return NULL;
  return Array.isArray(value) ? ARRAY : parsed || isPlain(value) ? OBJECT : 0;
}
