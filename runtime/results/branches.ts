// Tells which branches of a union a result belongs to. The function may break its own type, so the nearest will do.
import type { ResultType, ResultTypeRef } from "../compiled/format.js";
import { typeOfValue } from "../json/schema-queries.js";
import { getOwn, isObject, isPlain, type PlainObject } from "../json/values.js";
import { classNameOf } from "./built-ins.js";

/** Gives the types that a reference stands for, with every union opened. */
export type Expand = (ref: ResultTypeRef) => ResultType[];

/** One object for every use, since what a type expands to is kept. */
export const ANY: ResultType = {};

/** Deep enough for a discriminant inside a property or two. */
const MOST_LEVELS = 4;
/** A wrong or missing discriminant outweighs any number of other differences. */
const CONTRADICTION = 1e6;
/** A stray value under a key that no other branch has, such as a database's `null`, weighs less than a missing key. */
const SLIGHT = 1e-3;
/** A minifier may give a name of this length to any class, so it proves nothing. */
const LONGEST_MINIFIED = 3;

export const isUnknown = (type: ResultType): boolean => !(type.type ?? type.enum ?? type.properties ?? type.anyOf);

export const takes = ({ type, properties }: ResultType, kind: string): boolean =>
  type === undefined
    ? kind === "object" && !!properties
    : type === kind || (Array.isArray(type) && type.includes(kind as never));

/** What an object type's undeclared keys may hold, if it may have any. */
export const othersOf = ({ properties, additionalProperties = !properties }: ResultType): ResultTypeRef | undefined =>
  additionalProperties === true ? ANY : additionalProperties === false ? undefined : additionalProperties;

/** Only a getter that is a discriminant is run, since others may be slow. */
function peek(object: PlainObject, key: string, isDiscriminant: boolean): unknown {
  try {
    return isDiscriminant || !(key in object) ? object[key] : Object.getOwnPropertyDescriptor(object, key)?.value;
  } catch {
    return undefined;
  }
}

/** How many ways a value differs from a type. */
function distance(value: unknown, type: ResultType, expand: Expand, levels: number, rivals?: ResultType[]): number {
  const within = (member: unknown, ref: ResultTypeRef | undefined): number => {
    const types = ref === undefined || member === undefined || levels === 1 ? [] : expand(ref);
    return types.length > 0 ? Math.min(...types.map((each) => distance(member, each, expand, levels - 1))) : 0;
  };
  if (isUnknown(type)) return 0;
  if (!isObject(value)) {
    const json = typeof value === "bigint" ? String(value) : (value as string);
    if (type.enum) return type.enum.includes(json) ? 0 : CONTRADICTION;
    return takes(type, typeOfValue(json)) || (Number.isInteger(json) && takes(type, "integer")) ? 0 : 1;
  }
  if (Array.isArray(value)) {
    if (!takes(type, "array")) return 1;
    const { prefixItems = [], items, maxItems = Infinity } = type;
    const sample = value.slice(0, prefixItems.length + 1);
    return sample.reduce((sum, item, at) => sum + within(item, prefixItems[at] ?? items), +(value.length > maxItems));
  }
  // An instance such as a `Date` or a `Set` may turn into any kind of value.
  if (!takes(type, "object")) return +isPlain(value);

  const { properties = {}, required = [] } = type;
  // Only a real instance has the type of a class with private fields.
  let sum = type.class && type.hidden && isPlain(value) ? SLIGHT : 0;
  for (const key of new Set([...Object.keys(value), ...Object.keys(properties), ...required])) {
    const ref = getOwn(properties, key);
    const [only, other] = expand(ref ?? ANY);
    const isDiscriminant = only?.enum?.length === 1 && !other;
    const member = peek(value, key, isDiscriminant);
    if (member === undefined && !(key in value) && required.includes(key)) sum += isDiscriminant ? CONTRADICTION : 1;
    const differences = within(member, ref ?? othersOf(type));
    const lacksKey = (rival: ResultType): boolean => rival === type || getOwn(rival.properties, key) === undefined;
    sum += differences && ref !== undefined && !isDiscriminant && rivals?.every(lacksKey) ? SLIGHT : differences;
  }
  return sum;
}

export interface Branches {
  types: ResultType[];
  /** Whether the value fits them all. If it does not, only what they have in common is safe to send. */
  isExact: boolean;
  /** The types that the value may really have. A key that is private in one of them is never sent. */
  suspects: ResultType[];
}

export const allOf = (types: ResultType[]): Branches => ({ types, isExact: true, suspects: types });

function isNamedAs(value: object, type: ResultType): boolean {
  return !!type.class && type.class.length > LONGEST_MINIFIED && type.class === classNameOf(value);
}

const descendsFrom = (value: object | null, type: ResultType): boolean =>
  !!value && (isNamedAs(value, type) || descendsFrom(Object.getPrototypeOf(value), type));

/** The required keys that are not properties are a class's methods. */
const hasMethodsOf = (value: object, { required = [], properties }: ResultType): boolean =>
  required.every((key) => key in value || getOwn(properties, key) !== undefined);

export function chooseBranches(value: object, all: ResultType[], expand: Expand): Branches {
  const named = all.filter((type) => isNamedAs(value, type));
  if (named.length === 1) return allOf(named);
  const rivals = named.length > 0 ? named : all;
  const distances = rivals.map((type) => Math.min(distance(value, type, expand, MOST_LEVELS, rivals), CONTRADICTION));
  const least = Math.min(...distances);
  const types = rivals.filter((_, index) => distances[index] === least);
  if (least > 0) return { types, isExact: false, suspects: all };
  if (isPlain(value) || types.some((type) => descendsFrom(value, type))) return allOf(types);
  // An instance whose fields are not all loaded may fit another branch better than its own class.
  const suspects = rivals.filter((type, index) => distances[index] !== CONTRADICTION && hasMethodsOf(value, type));
  return { types, isExact: true, suspects };
}
