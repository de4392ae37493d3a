// The kinds of JSON value, as bits, so that one test covers a list of types.
import { isObject, isPlain, isRounded, type PlainObject } from "../json/values.js";

export const STRING = 1;
export const INTEGER = 2;
/** A fraction, or a number beyond the safe integers. */
const OTHER_NUMBER = 4;
const BOOLEAN = 8;
export const NULL = 16;
export const ARRAY = 32;
export const OBJECT = 64;

export const NUMBER = INTEGER | OTHER_NUMBER;
export const CONTAINER = ARRAY | OBJECT;
export const ANY = STRING | NUMBER | BOOLEAN | NULL | CONTAINER;

export const KINDS = {
  string: STRING,
  integer: INTEGER,
  number: NUMBER,
  boolean: BOOLEAN,
  null: NULL,
  array: ARRAY,
  object: OBJECT,
};

export const isJsonObject = (value: unknown): value is PlainObject => kindOf(value) === OBJECT;

/** 0 for whatever JSON cannot hold exactly. */
export function kindOf(value: unknown): number {
  if (typeof value === "string") return STRING;
  if (typeof value === "number") {
    if (Number.isSafeInteger(value)) return INTEGER;
    return Number.isFinite(value) && !isRounded(value) ? OTHER_NUMBER : 0;
  }
  if (typeof value === "boolean") return BOOLEAN;
  if (value === null) return NULL;
  return Array.isArray(value) ? ARRAY : isObject(value) && isPlain(value) ? OBJECT : 0;
}
