// Where no type says what to send, only data is. An object that holds a function or something live is a handle on
// something, as an HTTP client's response is, and its other fields are likely to be credentials.
import { isObject, isPlain, type PlainObject } from "../json/values.js";
import { tagOf } from "./built-ins.js";

/** The methods of promises, iterators, emitters, streams and files. */
const LIVE_METHODS = ["then", "next", "on", "addEventListener", "getReader", "getWriter", "arrayBuffer"];

/** Headers hold cookies, and some clients give them a `toJSON`. Any other value that has one knows its own data. */
const isLive = (value: PlainObject): boolean =>
  tagOf(value).endsWith("Headers") || (!value.toJSON && LIVE_METHODS.some((name) => typeof value[name] === "function"));

function holdsLive(object: object, countsFunctions: boolean): boolean {
  for (const key in object) {
    // biome-ignore lint/suspicious/noPrototypeBuiltins: engines make this form free inside for-in, but not Object.hasOwn.
    if (!Object.prototype.hasOwnProperty.call(object, key)) continue;
    try {
      const held = (object as PlainObject)[key];
      if (typeof held === "function" && countsFunctions && key !== "toJSON") return true;
      if (isObject(held) && !Array.isArray(held) && held.constructor !== Object && isLive(held)) return true;
    } catch {
      // It is marked as unreadable when its turn comes.
    }
  }
  return false;
}

/** `original` is the `Map`, or the value with `toJSON`, that the object stands for. */
export const isData = (object: object, original: object): boolean =>
  isPlain(object) &&
  !holdsLive(object, true) &&
  (original === object || !(isLive(original as PlainObject) || holdsLive(original, false)));
