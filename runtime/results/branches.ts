// Tells which branches of a union a result belongs to. The function may break its own type, so the nearest will do.
import type { ResultType, ResultTypeRef } from "../compiled/format.js";
import { typeOfValue } from "../json/schema-queries.js";
import { getOwn, isObject, isPlain, type PlainObject } from "../json/values.js";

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

export const isUnknown = ({ type, enum: choices, properties }: ResultType): boolean => !(type ?? choices ?? properties);

export const takes = ({ type, properties }: ResultType, kind: string): boolean =>
  type === undefined
    ? kind === "object" && !!properties
    : type === kind || (Array.isArray(type) && type.includes(kind as never));

/** What an object type's undeclared keys may hold, if it may have any. */
export const othersOf = ({ properties, additionalProperties = !properties }: ResultType): ResultTypeRef | undefined =>
  additionalProperties === true ? ANY : additionalProperties === false ? undefined : additionalProperties;

/** How many ways a value differs from a type. Getters are not read, since they may be slow or throw. */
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
  // Only a real instance has the type of a class with private fields.
  let sum = type.class && type.hidden && isPlain(value) ? SLIGHT : 0;
  function isLiteral(ref: ResultTypeRef = ANY): boolean {
    const [only, other] = expand(ref);
    return only?.enum?.length === 1 && !other;
  }
  for (const key of type.required ?? []) {
    if (!(key in value)) sum += isLiteral(getOwn(type.properties, key)) ? CONTRADICTION : 1;
  }
  for (const key of Object.keys(value)) {
    const member = Object.getOwnPropertyDescriptor(value as PlainObject, key)?.value;
    const ref = getOwn(type.properties, key);
    const differences = within(member, ref ?? othersOf(type));
    const isShared = (rival: ResultType): boolean => rival !== type && getOwn(rival.properties, key) !== undefined;
    sum +=
      differences && rivals && ref !== undefined && !isLiteral(ref) && !rivals.some(isShared) ? SLIGHT : differences;
  }
  return sum;
}

export interface Branches {
  types: ResultType[];
  /** Whether the value fits them all. If it does not, only what they have in common is safe to send. */
  isExact: boolean;
}

export function chooseBranches(value: object, types: ResultType[], expand: Expand): Branches {
  const className = Object.getPrototypeOf(value)?.constructor?.name;
  const named = types.filter((type) => type.class && type.class === className);
  const candidates = named.length > 0 ? named : types;
  if (named.length === 1) return { types: named, isExact: true };
  const distances = candidates.map((type) =>
    Math.min(distance(value, type, expand, MOST_LEVELS, candidates), CONTRADICTION),
  );
  const least = Math.min(...distances);
  return { types: candidates.filter((_, index) => distances[index] === least), isExact: least === 0 };
}
