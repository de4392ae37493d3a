// A database's filter leads to every table and takes seconds to read. Counting its properties takes far less.
import type { Engine, Type } from "../../engines/engine.js";
import { inGroups } from "../../groups.js";
import { newIn } from "../../memoise.js";
import { membersOf } from "./reader.js";

export const MOST_PROPERTIES = 3_000;
/** Plain properties are short and quick to read, so a type is refused only if this many hold an object, a list or a union. */
const MOST_NESTED = 2_000;
/** A generic that keeps expanding has no last level. */
const MOST_LEVELS = 50;
const OBJECTS_PER_STEP = 50;

/** Whether these types and all that they lead to pass both limits. Each type counts once. */
export function hasTooManyProperties(engine: Engine, roots: readonly Type[]): boolean {
  const { TypeFlags, SymbolFlags } = engine;
  const isBuiltIn = (type: Type): boolean => {
    const symbol = engine.symbolOfType(type);
    return !!engine.elementsOf(type) || (!engine.isMapped(type) && !!symbol && engine.isFromStandardLibrary(symbol));
  };
  const isStructure = ({ flags }: Type): boolean => (flags & (TypeFlags.Object | TypeFlags.Intersection)) !== 0;
  const seen = new Set<Type>();
  const isNested = (members: readonly Type[]): boolean =>
    members.some(isStructure) || members.filter(({ flags }) => !(flags & TypeFlags.BooleanLiteral)).length > 1;
  let [count, nested] = [0, 0];
  let types = roots;
  for (let level = 0; level < MOST_LEVELS && types.length > 0; level++) {
    const structures = newIn(seen, types).filter(isStructure);
    // What has methods is no part of a schema.
    const objects = structures.filter(
      (type) => !isBuiltIn(type) && !engine.propertiesOf(type).some(({ flags }) => flags & SymbolFlags.Method),
    );
    const values: (readonly Type[])[] = [];
    // The last level is the widest, and only a part of it is needed.
    for (const group of inGroups(objects, OBJECTS_PER_STEP)) {
      engine.prefetch?.properties(group);
      const properties = group.flatMap((type) => engine.propertiesOf(type));
      const held = properties.map((each) => membersOf(engine, engine.typeOfSymbol(each)));
      count += held.length;
      nested += held.filter(isNested).length;
      if (count > MOST_PROPERTIES && nested > MOST_NESTED) return true;
      values.push(...held);
    }
    const items = structures.filter(isBuiltIn).flatMap((type) => engine.typeArgumentsOf(type));
    types = [...items.flatMap((type) => membersOf(engine, type)), ...values.flat()];
  }
  return false;
}
