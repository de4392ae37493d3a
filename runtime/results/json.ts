import { NOWHERE, type ResultPlace } from "../compiled/format.js";
import type { Json, JsonObject } from "../json/schema.js";
import { getOwn, type PlainObject, setOwn } from "../json/values.js";
import { coreOf } from "../tools/brands.js";
import type { AnyTool } from "../tools/types.js";
import { publicKeys } from "./private-fields.js";

/** Well within what the stack and `JSON.stringify` can take. */
const MAX_DEPTH = 1000;
const MAX_OBJECTS = 5_000_000;
/** Small enough to pass as the arguments of one call. */
const CHUNK = 8192;
const UNREADABLE = "[Unreadable]";
const CIRCULAR = "[Circular]";

const tagOf = (value: object): string => Object.prototype.toString.call(value).slice(8, -1);

function toBase64(bytes: Uint8Array): string {
  let binary = "";
  for (let start = 0; start < bytes.length; start += CHUNK) {
    binary += Reflect.apply(String.fromCharCode, undefined, bytes.subarray(start, start + CHUNK));
  }
  return btoa(binary);
}

/** What stands for an object in JSON, one level deep. Tags, unlike `instanceof`, hold across realms. */
function standIn(value: object): unknown {
  const tag = tagOf(value);
  // These come before `toJSON`, which shows a Buffer as numbers and an HTTP client's error with its credentials.
  if (value instanceof Error || tag === "Error") return { name: (value as Error).name };
  if (tag === "Uint8Array") return toBase64(value as Uint8Array);
  if (tag === "ArrayBuffer") return toBase64(new Uint8Array(value as ArrayBuffer));
  if ("toJSON" in value && typeof value.toJSON === "function") return value.toJSON();
  if (tag === "Object" || tag === "Array") return value;
  if (tag === "Map") {
    const pairs = [...(value as Map<unknown, unknown>)];
    const object =
      pairs.every(([key]) => typeof key === "string" || typeof key === "number") && Object.fromEntries(pairs);
    // The keys 1 and "1" would merge.
    return object && Object.keys(object).length === pairs.length ? object : pairs;
  }
  if (tag === "RegExp") return String(value);
  if (tag === "String" || tag === "Number" || tag === "Boolean") return value.valueOf();
  const isList = tag === "Set" || /^(Map|Set|Array) Iterator$/.test(tag) || ArrayBuffer.isView(value);
  return isList ? Array.from(value as Iterable<unknown>) : value;
}

/** The state of one walk over a result. */
interface Walk {
  readonly places: ResultPlace[];
  ancestors: object[];
  /** Objects that lead to a cycle are shown once: following every path through linked records takes factorial time. */
  tangled?: Set<object>;
  cycles: number;
  /** How many more objects may be shown. Shared ones count each time, since a few can stand for billions. */
  budget: number;
}

/** Where a value is in a result, if there are private fields at or below it. */
type Place = ResultPlace | undefined;

/** A getter that throws loses only its own property. */
function convertMember(holder: object, key: string | number, walk: Walk, place: Place): Json | undefined {
  try {
    return convert((holder as PlainObject)[key], walk, place);
  } catch {
    return UNREADABLE;
  }
}

function convertObject(value: object, walk: Walk, place: Place): Json | undefined {
  const prototype = Object.getPrototypeOf(value);
  const isOrdinary = (prototype === Object.prototype || prototype === Array.prototype) && !("toJSON" in value);
  const shown = isOrdinary ? value : standIn(value);
  if (shown !== value) {
    // A map's keys are no fields, and its values are in its own place.
    const isKeyed = place && tagOf(value) === "Map" && !("toJSON" in value) && !Array.isArray(shown);
    return convert(shown, walk, isKeyed ? { others: walk.places.indexOf(place) } : place);
  }
  if (Array.isArray(value)) {
    const items: Json[] = [];
    for (let index = 0; index < value.length; index++) items.push(convertMember(value, index, walk, place) ?? null);
    return items;
  }
  const object: JsonObject = {};
  for (const key of place?.types ? publicKeys(value, place.types) : Object.keys(value)) {
    const below = place && walk.places[getOwn(place.properties, key) ?? place.others ?? NOWHERE];
    const member = convertMember(value, key, walk, below);
    // A class's getter may throw until its data is loaded, or lead back to a parent, and is described as optional.
    const isSpare = (member === UNREADABLE || member === CIRCULAR) && !Object.hasOwn(value, key);
    if (member !== undefined && !isSpare) setOwn(object, key, member);
  }
  return object;
}

function convert(value: unknown, walk: Walk, place: Place): Json | undefined {
  if (typeof value === "string" || typeof value === "boolean" || value === null) return value;
  if (typeof value === "number") return Number.isFinite(value) ? value : null;
  if (typeof value === "bigint") return String(value);
  if (typeof value !== "object") return undefined;
  const { ancestors, cycles } = walk;
  if (ancestors.includes(value) || walk.tangled?.has(value)) {
    walk.cycles++;
    return CIRCULAR;
  }
  if (walk.budget-- <= 0) return "[Too large]";
  if (ancestors.length >= MAX_DEPTH) return "[Too deep]";
  ancestors.push(value);
  try {
    return convertObject(value, walk, place);
  } finally {
    ancestors.pop();
    if (walk.cycles > cycles) walk.tangled = (walk.tangled ?? new Set()).add(value);
  }
}

/** A tool's result as the JSON that `.returns` describes. It never throws: the action has already happened. */
export function resultToJson(value: unknown, tool?: AnyTool, budget = MAX_OBJECTS): Json {
  const places = (tool && coreOf(tool).privateFields) ?? [];
  return convertMember([value], 0, { places, ancestors: [], cycles: 0, budget }, places[0]) ?? null;
}
