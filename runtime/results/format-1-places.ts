// The places of a result that was compiled in format 1, which sends everything but the private fields that it lists.
import type { ResultPlace, TypeOutline } from "../compiled/format-1.js";
import { getOwn, isPlain } from "../json/values.js";
import { classNameOf, tagOf } from "./built-ins.js";
import { toLayout, type ValuePlace } from "./place.js";

/** How like a type an object is. A class's name settles it, unless a minifier has changed that. */
function likeness(value: object, { name, nominal, required = [], optional = [] }: TypeOutline): number {
  if (nominal && isPlain(value)) return -Infinity;
  if (name && name === classNameOf(value)) return Infinity;
  const count = (keys: string[]): number => keys.filter((key) => key in value).length;
  return 2 * count(required) - required.length + count(optional);
}

export function format1Place(stored: ResultPlace[]): ValuePlace {
  function toPlace({ types = [], properties, others = -1 }: ResultPlace): ValuePlace {
    const below = (key: string): ValuePlace => places[getOwn(properties, key) ?? others] ?? unguarded;
    const place: ValuePlace = {
      itemsOf: () => ({ prefix: [], rest: place }),
      layoutOf(object, original = object) {
        // A map's keys are data, and never private fields.
        if (tagOf(original) === "Map" && !("toJSON" in original)) return toLayout([], { placeOf: () => place });
        const scores = types.map((type) => likeness(object, type));
        const likely = types.filter((_, index) => scores[index] === Math.max(...scores));
        const getters = likely[0]?.getters?.filter((key) => likely.every((type) => type.getters?.includes(key))) ?? [];
        return toLayout(
          getters.map((key) => ({ key, place: below(key) })),
          { placeOf: (key) => (likely.some(({ hidden }) => hidden?.includes(key)) ? undefined : below(key)) },
        );
      },
      takesIterables: true,
    };
    return place;
  }
  const unguarded = toPlace({});
  const places = stored.map(toPlace);
  return places[0] ?? unguarded;
}
