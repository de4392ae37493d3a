// Unlike the reader, this goes on through types that have no JSON form, since their values are serialised all the same.
import type { Engine, Type, TypeSymbol } from "../../engines/engine.js";
import { memoise } from "../../memoise.js";
import { classOf, isCallable, isPrivate } from "../types/members.js";
import { membersOf } from "../types/reader.js";
import { builtInName } from "../types/structures.js";

/** A generic can expand for ever. */
const MOST_TYPES = 2_000;

/** The object types that a value of some type may hold, itself included, the nearest first. Built-in types are left out. */
export type Reach = (type: Type) => Type[];

export function createReach(engine: Engine): Reach {
  const { SymbolFlags, TypeFlags } = engine;
  const objectsIn = (type: Type): Type[] =>
    membersOf(engine, type).filter((member) => member.flags & TypeFlags.StructuredType && !isCallable(engine, member));
  const isBuiltIn = memoise((type: Type) => !!(builtInName(engine, type) || engine.elementsOf(type)));

  function typesUnder(symbol: TypeSymbol, owner: Type): Type[] {
    const [declaration] = engine.declarationsOf(symbol);
    if (declaration && isPrivate(engine, declaration)) return [];
    // A mapped type has lost the private fields of the class that it was made from.
    const origin = declaration && classOf(engine, declaration);
    const types = origin && engine.isMapped(owner) ? [engine.typeAt(origin)] : [];
    if (!(symbol.flags & SymbolFlags.Method)) types.push(engine.typeOfSymbol(symbol));
    // A subclass of a collection shows what it holds only through its methods.
    const givesContents = symbol.name === "toJSON" || (!declaration && /^(keys|values)$/.test(symbol.name));
    const contents = givesContents && engine.signaturesOf(engine.typeOfSymbol(symbol))[0]?.resultType();
    return contents ? [...types, contents] : types;
  }

  const heldBy = memoise((type: Type): Type[] => {
    const held = isBuiltIn(type)
      ? engine.typeArgumentsOf(type)
      : [
          ...engine.propertiesOf(type).flatMap((symbol) => typesUnder(symbol, type)),
          ...engine.indexSignaturesOf(type).map(({ value }) => value),
        ];
    return held.flatMap(objectsIn);
  });

  return memoise((root: Type) => {
    const reached = new Set(objectsIn(root));
    for (const type of reached) if (reached.size < MOST_TYPES) for (const held of heldBy(type)) reached.add(held);
    return [...reached].filter((type) => !isBuiltIn(type));
  });
}
