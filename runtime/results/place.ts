// A place is a position in a result, such as `orders[].customer`. It says what may be sent of a value that is found there.
import { isPlain } from "../json/values.js";

export interface Place {
  /** The place of each item of a list, or `undefined` if no list belongs here. */
  itemsOf(list: readonly unknown[]): Items | undefined;
  /** Which of an object's keys are sent, or `undefined` if it cannot be sent at all. A `Map` comes as a plain object. */
  layoutOf(object: object, isMap?: boolean): Layout | undefined;
  /** What `layoutOf` gives, once it is known to be the same for every object. */
  onlyLayout?: Layout | undefined;
  /** The same for the entries of a `Map`, whose keys are data and never private fields. */
  entries?: Layout;
  /** Set where only objects belong, so that a `URL` is read by its declared properties and not sent as text. */
  takesOnlyObjects?: boolean;
  /** Whether an array's or a map's own iterator stands for a list here, as it does in `Iterable<T>`. */
  takesIterators: boolean;
}

export interface Items {
  /** The places of a tuple's first elements. */
  prefix: readonly Place[];
  /** The place of each item after those. A tuple of fixed length has none. */
  rest: Place | undefined;
}

export interface Layout {
  /** The declared properties. They are read by name, so they may be getters. */
  fields: readonly Field[];
  /** The place of any key, or `undefined` for a key that is not sent. */
  placeOf(key: string): Place | undefined;
  /** The private fields. Nobody is surprised that they are not sent. */
  hidden?: ReadonlySet<string>;
  /** Set once an object had to be copied. Its like will mostly need that too, and starting at once is quicker. */
  needsCopy?: boolean;
}

export interface Field {
  key: string;
  place: Place;
}

const EVERY_KEY: Layout = { fields: [], placeOf: () => UNKNOWN };

/** Where the type says nothing. An instance is not sent, since nothing tells its private fields from the rest. */
export const UNKNOWN: Place = {
  itemsOf: () => EVERY_ITEM,
  layoutOf: (object) => (isPlain(object) ? EVERY_KEY : undefined),
  takesIterators: false,
};

const EVERY_ITEM: Items = { prefix: [], rest: UNKNOWN };
