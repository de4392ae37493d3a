// A value is matched to a union by the keys that it holds. So in `isMine ? row : profile`, a profile that is really a whole
// row would be sent as one, though the inferred type has only the profile's keys.
import { entryOf } from "../../../runtime/json/maps.js";
import type { Engine, Type } from "../../engines/engine.js";
import { boundKey } from "../../syntax.js";
import { entryTypesOf, listMembers, memberNamed } from "../types/members.js";
import { membersOf } from "../types/reader.js";
import { builtInName } from "../types/structures.js";
import { makerOf, withIngredients } from "./ingredients.js";
import { isDataMember } from "./properties.js";
import { isErrorType } from "./value-classes.js";
import { heldBy } from "./whole-types.js";

/** A type such as `Nested<T> = { next: Nested<T[]> }` has no end. */
const MOST_LEVELS = 10;

/** Whether a value may hold a key that its type lacks. A literal cannot, unless it spreads one that may. */
function mayHold(engine: Engine, type: Type, key: string): boolean {
  const takesOut = (each: Type): boolean => {
    const maker = makerOf(engine, each);
    return (
      !!maker &&
      engine.is(maker, "BindingElement") &&
      maker.parent.elements.some((bound) => boundKey(engine, bound) === key)
    );
  };
  return withIngredients(engine, type, takesOut).some(
    (each) => each.flags & engine.TypeFlags.StructuredType && !makerOf(engine, each),
  );
}

/** A key, at any depth, that one of the `wider` types would send, and that a value of a `narrower` one may hide. */
export function findHiddenKey(engine: Engine, wider: readonly Type[], narrower: readonly Type[]): string | undefined {
  const compared = new Map<Type, Set<Type>>();
  const objectsIn = (types: readonly Type[]): Type[] =>
    types.flatMap((type) => membersOf(engine, type)).filter(({ flags }) => flags & engine.TypeFlags.StructuredType);

  function among(wides: readonly Type[], narrows: readonly Type[], levels: number): string[] {
    return objectsIn(wides).flatMap((wide) =>
      objectsIn(narrows).flatMap((narrow) => {
        const seen = entryOf(compared, wide, () => new Set([wide]));
        if (levels === 0 || seen.has(narrow)) return [];
        seen.add(narrow);
        return engine.isAssignable(wide, narrow) ? between(wide, narrow, levels - 1) : [];
      }),
    );
  }

  function between(wide: Type, narrow: Type, levels: number): string[] {
    const held = heldBy(engine, narrow);
    if (held) return among(heldBy(engine, wide) ?? [], held, levels);
    const members = builtInName(engine, narrow) ? [] : listMembers(engine, wide, undefined);
    // An error is sent as an error, whatever it holds.
    if (isErrorType(members)) return [];
    const entries = entryTypesOf(engine, narrow);
    const keys = members
      .filter((member) => isDataMember(engine, member, members, wide))
      .flatMap(({ symbol }) => {
        const own = memberNamed(engine, narrow, symbol.name);
        // The compiler adds `key?: undefined` to a literal for each key of the literals beside it.
        const types = own ? membersOf(engine, engine.typeOfSymbol(own)) : entries;
        if (types.length > 0) return among([engine.typeOfSymbol(symbol)], types, levels);
        return mayHold(engine, narrow, symbol.name) ? [symbol.name] : [];
      });
    return [...keys, ...among(entryTypesOf(engine, wide), entries, levels)];
  }

  return among(wider, narrower, MOST_LEVELS)[0];
}
