// A place is a position in a result, such as `orders[].customer`. It says what may be sent of a value that is found there.
import { isData } from "./data.js";

export interface ValuePlace {
  /** The places of a list's items, or `undefined` if no list belongs here. */
  itemsOf(list: readonly unknown[]): Items | undefined;
  /**
   * Which of an object's keys are sent, or `undefined` if it cannot be sent at all.
   * `original` is the `Map`, or the value with `toJSON`, that the object stands for.
   */
  layoutOf(object: object, original?: object): KeyLayout | undefined;
  /** Only where a codec's class belongs: how to send a value, if it is of that class. */
  codecFor?: ((value: object) => Encoding | undefined) | undefined;
  /** What `itemsOf` and `layoutOf` give, once it is known to be the same for every value. Most places have one type. */
  onlyItems?: Items | undefined;
  onlyLayout?: KeyLayout | undefined;
  /** Set where only objects belong, so that a `URL` is read by its declared properties and not sent as text. */
  takesOnlyObjects?: boolean;
  /** Set where a list is declared, so that something iterable can stand for one, as it does in `Iterable<T>`. */
  takesIterables?: boolean;
  /** Set where the type has no `null` or `undefined`. */
  needsValue?: boolean;
}

export interface Encoding {
  encode(value: object): unknown;
  /** The place of what that gives. */
  place: ValuePlace;
}

export interface Items {
  /** The places of a tuple's first elements. */
  prefix: readonly ValuePlace[];
  /** The place of each item after those. A tuple of fixed length has none. */
  rest: ValuePlace | undefined;
  /** How many items a tuple requires. */
  least?: number;
}

/** A declared property. */
export interface Field {
  key: string;
  place: ValuePlace;
  /** Whether any branch requires it. */
  isRequired: boolean;
  /** Stands for it in a set of fields. Those past `BITS` have none. */
  bit: number;
  /** The field that came after it in the last object. */
  next: Field | undefined;
}

export interface KeyRules {
  /** The place of a key that is no field, or `undefined` if it is not sent. */
  placeOf(key: string): ValuePlace | undefined;
  /** Why a key is not sent, if the author may not expect that. */
  reasonFor?: ((key: string) => string | undefined) | undefined;
  /** The keys that each branch requires. */
  required?: string[][] | undefined;
  /** Set where the value fits no branch, so that even all of its fields may not be enough. */
  isInexact?: boolean;
  /** Set where the fields are only a guess at what a `toJSON` gives, which then has the last word. */
  isOfToJson?: boolean;
}

/** Which of an object's keys are sent. */
export interface KeyLayout {
  /** These are read by name, so they may be getters. */
  fields: readonly Field[];
  fieldsByKey: Map<string, Field>;
  /** The set of all the fields, where an object that has them is sure to lack nothing. */
  allBits: number;
  /** The field that came first in the last object. */
  next: Field | undefined;
  rules: KeyRules;
  /** Set once an object had to be copied. The next will mostly need that too, and starting at once is quicker. */
  needsCopy: boolean;
}

/** How many fields a small integer can hold a set of. */
const BITS = 30;

export function toLayout(declared: readonly Pick<Field, "key" | "place">[], rules: KeyRules): KeyLayout {
  const fields = declared.map(({ key, place }, index): Field => {
    const isRequired = rules.required?.some((keys) => keys.includes(key)) ?? false;
    return { key, place, isRequired, bit: index < BITS ? 1 << index : 0, next: undefined };
  });
  const fieldsByKey = new Map(fields.map((field) => [field.key, field]));
  const allBits = fields.length > BITS || rules.isInexact ? -1 : (1 << fields.length) - 1;
  return { fields, fieldsByKey, allBits, next: undefined, rules, needsCopy: false };
}

const EVERY_KEY = /* @__PURE__ */ toLayout([], { placeOf: () => UNTYPED });

/** Where the type says nothing. Only data is sent. An instance is not, since nothing tells its private fields from the rest. */
export const UNTYPED: ValuePlace = {
  itemsOf: () => EVERY_ITEM,
  layoutOf: (object, original = object) => (isData(object, original) ? EVERY_KEY : undefined),
};

const EVERY_ITEM: Items = { prefix: [], rest: UNTYPED };
