// The kinds of JSON value, as bits, so that one test covers a list of types.
import { isPlain, isRecord, isRounded, type PlainObject } from "../json/values.js";

export const STRING = 1;
export const INTEGER = 2;
const FRACTION = 4;
/** A number beyond the safe integers. */
export const HUGE = 8;
const BOOLEAN = 16;
export const NULL = 32;
export const ARRAY = 64;
export const OBJECT = 128;

export const NUMBER = INTEGER | FRACTION | HUGE;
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

/** 0 beyond the safe integers. */
export const kindOfSafeNumber = (value: number): number =>
  Math.abs(value) <= Number.MAX_SAFE_INTEGER ? (Number.isInteger(value) ? INTEGER : FRACTION) : 0;

/** `parsed` says that the value came straight from a JSON parser. */
export const isJsonObject = (value: unknown, parsed?: boolean): value is PlainObject =>
  isRecord(value) && (parsed || isPlain(value));

/** 0 for whatever JSON cannot hold exactly. */
export function kindOf(value: unknown, parsed?: boolean): number {
  if (typeof value === "string") return STRING;
  if (typeof value === "number") {
    return kindOfSafeNumber(value) || (Number.isFinite(value) && !isRounded(value) ? HUGE : 0);
  }
  if (typeof value === "boolean") return BOOLEAN;
  if (value === null) return NULL;
  return Array.isArray(value) ? ARRAY : isJsonObject(value, parsed) ? OBJECT : 0;
}
