// Looks into a value of any kind, and says what the language's own objects become in JSON.
import type { PlainObject } from "../json/values.js";

/** Small enough to pass as the arguments of one call. */
const CHUNK = 8192;

/** Unlike `instanceof`, a tag holds for an object from another realm. */
export const tagOf = (value: object): string => Object.prototype.toString.call(value).slice(8, -1);

export const isError = (value: object): value is Error => value instanceof Error || tagOf(value) === "Error";

export const classNameOf = (value: object): string | undefined => Object.getPrototypeOf(value)?.constructor?.name;

/** The value of an own property that is no getter. */
export const ownDataOf = (object: object, key: string): unknown => Object.getOwnPropertyDescriptor(object, key)?.value;

/** A getter that throws gives nothing. It may do so until its data is loaded. */
export function read(object: PlainObject, key: string): unknown {
  try {
    return object[key];
  } catch {
    return undefined;
  }
}

export function toBase64(data: Uint8Array | ArrayBuffer): string {
  const bytes = ArrayBuffer.isView(data) ? data : new Uint8Array(data);
  let binary = "";
  for (let start = 0; start < bytes.length; start += CHUNK) {
    binary += Reflect.apply(String.fromCharCode, undefined, bytes.subarray(start, start + CHUNK));
  }
  return btoa(binary);
}

function fromMap(map: Map<unknown, unknown>): object {
  const pairs = [...map];
  const object =
    pairs.every(([key]) => typeof key === "string" || typeof key === "number") && Object.fromEntries(pairs);
  // The keys 1 and "1" would merge.
  return object && Object.keys(object).length === pairs.length ? object : pairs;
}

/** What stands for an object in JSON, one level deep. Any other object stands for itself. */
export function standIn(value: object, tag: string, place: { takesIterables?: boolean }): unknown {
  // This comes before `toJSON`, which shows a Buffer as numbers.
  if (tag === "Uint8Array" || tag === "ArrayBuffer") return toBase64(value as Uint8Array);
  if ("toJSON" in value && typeof value.toJSON === "function") return value.toJSON();
  if (tag === "Object" || tag === "Array") return value;
  if (tag === "Map") return fromMap(value as Map<unknown, unknown>);
  if (tag === "RegExp") return String(value);
  if (tag === "String" || tag === "Number" || tag === "Boolean") return value.valueOf();
  const isList =
    tag === "Set" || ArrayBuffer.isView(value) || (place.takesIterables && /^(Map|Set|Array) Iterator$/.test(tag));
  return isList ? Array.from(value as Iterable<unknown>) : value;
}
