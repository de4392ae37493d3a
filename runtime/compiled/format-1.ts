// Format 1 has no result types. It lists the private fields at each place in a result, and everything else is sent.

/** A place in a result. What a collection holds, and what `toJSON` gives, are in the same place as their holder. */
export interface ResultPlace {
  /** The types that an object here may have, where one of them has private fields. */
  types?: TypeOutline[];
  /** The index of each property's place, or -1 where nothing below it is private. */
  properties?: { [name: string]: number };
  /** The index of the place of any other property. */
  others?: number;
}

/** What to leave out of a type's values, and what to add. The rest tells it from the other types in its place. */
export interface TypeOutline {
  /** Its own private fields, and those of the other types that it does not declare. */
  hidden?: string[];
  getters?: string[];
  /** Only a class has one. */
  name?: string;
  /** No plain object has this type. */
  nominal?: true;
  required?: string[];
  optional?: string[];
}
