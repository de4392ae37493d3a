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

export interface Field {
  key: string;
  place: ValuePlace;
  isRequired?: boolean;
}

export interface Items {
  /** The places of a tuple's first elements. */
  prefix: readonly ValuePlace[];
  /** The place of each item after those. A tuple of fixed length has none. */
  rest: ValuePlace | undefined;
  /** How many items a tuple requires. */
  least?: number;
}

export interface KeyLayout {
  /** The declared properties. They are read by name, so they may be getters. */
  fields: readonly Field[];
  /** The place of any key, or `undefined` for a key that is not sent. */
  placeOf(key: string): ValuePlace | undefined;
  /** Why a key is not sent, if the author may not expect that. */
  reasonFor?: ((key: string) => string | undefined) | undefined;
  /** Set where the fields are only a guess at what a `toJSON` gives, which then has the last word. */
  isOfToJson?: boolean;
  /** The position of each field. It is made when a key first comes out of order. */
  indexes?: Map<string, number>;
  /** Set once an object had to be copied. The next will mostly need that too, and starting at once is quicker. */
  needsCopy?: boolean;
}

const EVERY_KEY: KeyLayout = { fields: [], placeOf: () => UNTYPED };

/** Where the type says nothing. Only data is sent. An instance is not, since nothing tells its private fields from the rest. */
export const UNTYPED: ValuePlace = {
  itemsOf: () => EVERY_ITEM,
  layoutOf: (object, original = object) => (isData(object, original) ? EVERY_KEY : undefined),
};

const EVERY_ITEM: Items = { prefix: [], rest: UNTYPED };
