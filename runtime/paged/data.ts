// Reads a stored result. Text that holds JSON is data, and any other stays text.
import type { Json, JsonObject } from "../json/schema.js";
import { isObject } from "../json/values.js";

export type Container = Json[] | JsonObject;

export const isContainer = (value: Json | undefined): value is Container => isObject(value);

/** Deeper JSON is read as text, so that no walk over it can overflow the stack. */
export const MOST_DEPTH = 100;

/** A string, a bracket, or a number that is long enough to be rounded or has an exponent. */
const TOKEN = /".*?(?<!\\)(?:\\\\)*"|[[\]{}]|-?\d[\d.]{15,}(?:e[+-]?\d+)?|-?[\d.]+e[+-]?\d+/gis;

const digitsOf = (number: string): string => number.replace(/e.*|\D/gi, "").replace(/^0+|(?<!0)0+$/g, "");

/** A number that parsing would round, such as a 64-bit id, becomes a string with all its digits. */
export function readData(text: string): Json {
  if (!/^\s*[[{]/.test(text)) return text;
  try {
    const parsed = JSON.parse(text);
    let depth = 0;
    let exact = "";
    let copied = 0;
    for (const { 0: token, index } of text.matchAll(TOKEN)) {
      if (token === "[" || token === "{") depth++;
      else if (token === "]" || token === "}") depth--;
      else if (token[0] !== '"' && digitsOf(token) !== digitsOf(`${Number(token)}`)) {
        exact += `${text.slice(copied, index)}"${token}"`;
        copied = index + token.length;
      }
      if (depth > MOST_DEPTH) return text;
    }
    return exact ? JSON.parse(exact + text.slice(copied)) : parsed;
  } catch {
    return text;
  }
}

const keyLists = new WeakMap<JsonObject, string[]>();

/** Listing the keys of a very large object is slow, and each attempt at a preview or a page needs them. */
export function keysOf(object: JsonObject): string[] {
  const keys = keyLists.get(object) ?? Object.keys(object);
  if (keys.length > 100) keyLists.set(object, keys);
  return keys;
}

export const countOf = (container: Container): number =>
  (Array.isArray(container) ? container : keysOf(container)).length;

/** A list's row or an object's field, with its index or key. */
export function entryAt(container: Container, index: number): [key: string | number, value: Json] {
  const key = Array.isArray(container) ? index : (keysOf(container)[index] as string);
  return [key, (container as JsonObject)[key] as Json];
}

export const unitOf = (value: Container | string): "rows" | "fields" | "characters" =>
  typeof value === "string" ? "characters" : Array.isArray(value) ? "rows" : "fields";
