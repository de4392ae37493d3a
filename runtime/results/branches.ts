// Tells which branches of a union a result belongs to. The function may break its own type, so the nearest will do.
import type { ResultType, ResultTypeRef } from "../compiled/format.js";
import { entryOf } from "../json/maps.js";
import { ANY_VALUE, othersOf, typeOfValue } from "../json/schema-queries.js";
import { getOwn, isObject, isPlain, type PlainObject } from "../json/values.js";
import { classNameOf, ownDataOf, read } from "./built-ins.js";

/** Gives the types that a reference stands for, with every union opened. */
export type Expand = (ref: ResultTypeRef) => ResultType[];

/** Deep enough for a discriminant inside a property or two. */
const MOST_LEVELS = 4;
/** A wrong or missing discriminant outweighs any number of other differences. */
const CONTRADICTION = 1e6;
/** A stray value under a key that no other branch has, such as a database's `null`, weighs less than a missing key. */
const SLIGHT = 1e-3;
/** A minifier may give a name of this length to any class, so it proves nothing. */
const LONGEST_MINIFIED = 3;

export const isUnknown = (type: ResultType): boolean => !(type.type ?? type.enum ?? type.properties ?? type.anyOf);

export const takes = ({ properties, type = properties && "object" }: ResultType, kind: string): boolean =>
  Array.isArray(type) ? type.includes(kind as never) : type === kind;

const requiredKeys = new WeakMap<ResultType, string[]>();

export function requiredOf(type: ResultType): string[] {
  const { properties = {}, optional, required = [] } = type;
  return optional
    ? entryOf(requiredKeys, type, () => Object.keys(properties).filter((_, position) => !optional.includes(position)))
    : required;
}

/** A property's value. A getter may be slow, so it is run only for a discriminant. */
const peek = (object: PlainObject, key: string, isDiscriminant = false): unknown =>
  isDiscriminant || !(key in object) ? read(object, key) : ownDataOf(object, key);

/** The distance of a property or an item from the nearest type that it may have. */
function distanceWithin(member: unknown, ref: ResultTypeRef | undefined, expand: Expand, levels: number): number {
  if (ref === undefined || member === undefined || levels === 1) return 0;
  let least: number | undefined;
  for (const type of expand(ref)) least = Math.min(least ?? Infinity, distance(member, type, expand, levels - 1));
  return least ?? 0;
}

/** How many ways a value differs from a type. `rivals` are all the branches of its union. */
function distance(value: unknown, type: ResultType, expand: Expand, levels: number, rivals?: ResultType[]): number {
  if (isUnknown(type)) return 0;
  if (!isObject(value)) {
    const json = typeof value === "bigint" ? String(value) : (value as string);
    if (type.enum) return type.enum.includes(json) ? 0 : CONTRADICTION;
    return takes(type, typeOfValue(json)) || (Number.isInteger(json) && takes(type, "integer")) ? 0 : 1;
  }
  if (Array.isArray(value)) {
    if (!takes(type, "array")) return 1;
    const { prefixItems = [], items, maxItems = Infinity } = type;
    let sum = +(value.length > maxItems);
    for (let at = 0; at <= prefixItems.length; at++)
      sum += distanceWithin(value[at], prefixItems[at] ?? items, expand, levels);
    return sum;
  }
  // What `toJSON` gives is not known yet.
  if (typeof value.toJSON === "function" && !rivals) return 0;
  // An instance such as a `Date` or a `Set` may turn into any kind of value.
  if (!takes(type, "object")) return +isPlain(value);

  const { properties = {} } = type;
  const isDiscriminant = (key: string): boolean => {
    const types = expand(getOwn(properties, key) ?? ANY_VALUE);
    return types.length === 1 && types[0]?.enum?.length === 1;
  };
  // Only a real instance has the type of a class with private fields.
  let sum = rivals && type.class && type.hidden && isPlain(value) ? SLIGHT : 0;
  if (!hasMethodsOf(value, type)) sum++;
  for (const key of requiredOf(type))
    if (!(key in value) && peek(value, key) === undefined) sum += isDiscriminant(key) ? CONTRADICTION : 1;
  for (const key of Object.keys(properties)) {
    if (sum >= CONTRADICTION) return sum;
    const isTelling = isDiscriminant(key);
    const differences = distanceWithin(peek(value, key, isTelling), properties[key], expand, levels);
    const lacksKey = (rival: ResultType): boolean => rival === type || getOwn(rival.properties, key) === undefined;
    sum += differences && !isTelling && rivals?.every(lacksKey) ? SLIGHT : differences;
  }
  const others = othersOf(type);
  for (const key of others === undefined ? [] : Object.keys(value))
    if (!Object.hasOwn(properties, key)) sum += distanceWithin(peek(value, key), others, expand, levels);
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

/** Only format 2 has the names of classes. */
const isNamedAs = (value: object, { class: name }: ResultType): boolean =>
  typeof name === "string" && name.length > LONGEST_MINIFIED && name === classNameOf(value);

const descendsFrom = (value: object | null, type: ResultType): boolean =>
  !!value && (isNamedAs(value, type) || descendsFrom(Object.getPrototypeOf(value), type));

/** In format 2, a class's methods are the required keys that are not properties. */
const hasMethodsOf = (value: object, { methods, required = [], properties }: ResultType): boolean =>
  (methods ?? required).every((key) => key in value || getOwn(properties, key) !== undefined);

/** The classes that an instance's methods point to. A subclass has more of them than its base. */
function classesOf(value: object, all: ResultType[], expand: Expand): ResultType[] {
  const named = all.filter((type) => isNamedAs(value, type));
  if (named.length > 0) return named;
  const kin = all.filter(
    (type) => type.methods && hasMethodsOf(value, type) && distance(value, type, expand, 2) < CONTRADICTION,
  );
  const most = Math.max(...kin.map(({ methods = [] }) => methods.length));
  return kin.filter(({ methods = [] }) => methods.length === most);
}

const keysOf = ({ properties = {} }: ResultType): string => `${Object.keys(properties).sort()}`;

export function chooseBranches(value: object, all: ResultType[], expand: Expand): Branches {
  const isInstance = !isPlain(value);
  const own = isInstance ? classesOf(value, all, expand) : [];
  if (own.length === 1) return allOf(own);
  const rivals = own.length > 0 ? own : all;
  const distances = rivals.map((type) => Math.min(distance(value, type, expand, MOST_LEVELS, rivals), CONTRADICTION));
  const least = Math.min(...distances);
  const types = rivals.filter((_, index) => distances[index] === least);
  if (least > 0) return { types, isExact: false, suspects: all };
  if (!isInstance || types.some((type) => descendsFrom(value, type))) return allOf(types);
  // An instance whose fields are not all loaded may fit another branch better than its own class.
  const suspects = rivals.filter((type, index) => distances[index] !== CONTRADICTION && hasMethodsOf(value, type));
  // An instance has one class. It fits any other branch only by carrying keys that its class lacks.
  const fitting = types.filter((type) => type.class === true && (type.methods || requiredOf(type).length > 0));
  // An `Err` fits `Ok<User | undefined>` too, but has none of its fields.
  const filled = fitting.filter(({ properties = {} }) => Object.keys(properties).some((key) => key in value));
  const classes = filled[0] ? filled : fitting;
  return { types: classes[0] ? classes : types, isExact: new Set(classes.map(keysOf)).size < 2, suspects };
}

/** The property that has other literal values in each branch, with the branch for each value. */
export function findTag(
  types: ResultType[],
  expand: Expand,
): { key: string; branches: Map<unknown, ResultType> } | undefined {
  for (const key of Object.keys(types[0]?.properties ?? {})) {
    const valuesIn = (type: ResultType): unknown[] =>
      expand(getOwn(type.properties, key) ?? ANY_VALUE).flatMap((each) => each.enum ?? [undefined]);
    const pairs = types.flatMap((type) => valuesIn(type).map((value) => [value, type] as const));
    const branches = new Map(pairs);
    if (branches.size === pairs.length && !branches.has(undefined)) return { key, branches };
  }
  return undefined;
}
