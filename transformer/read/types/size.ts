// A database's filter leads to every table and takes seconds to read. Counting its properties takes far less.
import type { Engine, Type } from "../../engines/engine.js";
import { newIn } from "../../memoise.js";
import { membersOf } from "./reader.js";

export const MOST_PROPERTIES = 3_000;
/** A generic that keeps expanding has no last level. */
const MOST_LEVELS = 50;

/** Whether these types and all that they lead to have more than `MOST_PROPERTIES`. Each type counts once. */
export function hasTooManyProperties(engine: Engine, roots: readonly Type[]): boolean {
  const { TypeFlags, SymbolFlags } = engine;
  const isBuiltIn = (type: Type): boolean => {
    const symbol = engine.symbolOfType(type);
    return !!engine.elementsOf(type) || (!engine.isMapped(type) && !!symbol && engine.isFromStandardLibrary(symbol));
  };
  const seen = new Set<Type>();
  let count = 0;
  let types = roots;
  for (let level = 0; level < MOST_LEVELS && types.length > 0; level++) {
    const structures = newIn(seen, types).filter(({ flags }) => flags & (TypeFlags.Object | TypeFlags.Intersection));
    // What has methods is no part of a schema.
    const objects = structures.filter(
      (type) => !isBuiltIn(type) && !engine.propertiesOf(type).some(({ flags }) => flags & SymbolFlags.Method),
    );
    const properties = objects.flatMap((type) => engine.propertiesOf(type));
    count += properties.length;
    if (count > MOST_PROPERTIES) return true;
    engine.prefetch?.properties(objects);
    const items = structures.filter(isBuiltIn).flatMap((type) => engine.typeArgumentsOf(type));
    types = [...items, ...properties.map((each) => engine.typeOfSymbol(each))].flatMap((type) =>
      membersOf(engine, type),
    );
  }
  return false;
}
