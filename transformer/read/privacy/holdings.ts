// Unlike the reader, this goes on through types that have no JSON form, since their values are serialised all the same.
import type { Engine, Type, TypeSymbol } from "../../engines/engine.js";
import { memoise } from "../../memoise.js";
import { isCallable, memberNamed, resultOf } from "../types/members.js";
import { membersOf } from "../types/reader.js";
import { builtInName } from "../types/structures.js";
import type { Classes } from "./classes.js";

/** A generic can expand for ever. */
const MOST_TYPES = 2_000;
const COLLECTION = /(Array|ArrayLike|Set|Map|Iterable|Iterator|IteratorObject|Generator)$/;

/** The types of the objects that a value holds directly. */
export interface Holding {
  /** What a collection holds, or what `toJSON` gives. */
  contents: Type[];
  /** Absent where only the contents are serialised. */
  fields?: { properties: Map<string, Type[]>; others: Type[] };
}

export interface Holdings {
  /** The members of a union that may be objects, with a type parameter's constraint in its place. */
  objectsIn(type: Type): Type[];
  holdingOf(object: Type): Holding;
  heldBy(object: Type): Type[];
  /** Every type of object that a value may be or hold, the nearest first. */
  reach(type: Type): Type[];
}

export function createHoldings(engine: Engine, { allMembersOf, isHidden }: Classes): Holdings {
  const { SymbolFlags, TypeFlags } = engine;
  const OBJECTS = TypeFlags.StructuredType | TypeFlags.Any | TypeFlags.Unknown | TypeFlags.NonPrimitive;
  const isGeneric = (type: Type): boolean =>
    type.flags & TypeFlags.Intersection
      ? engine.partsOf(type).some(isGeneric)
      : !!(type.flags & TypeFlags.InstantiableNonPrimitive);

  const objectsIn: Holdings["objectsIn"] = memoise((type: Type) => {
    if (type.flags & TypeFlags.Union) return engine.partsOf(type).flatMap(objectsIn);
    if (!isGeneric(type))
      return membersOf(engine, type).filter((each) => each.flags & OBJECTS && !isCallable(engine, each));
    const constraint = engine.constraintOf(type);
    return constraint && constraint !== type ? objectsIn(constraint) : [type];
  });

  function objectsFrom(method: TypeSymbol): Type[] {
    const result = resultOf(engine, method);
    return result ? objectsIn(result) : [];
  }

  function byFields(type: Type): Holding {
    const members = allMembersOf(type).filter((member) => !isHidden(member));
    const data = members.filter(({ flags }) => !(flags & SymbolFlags.Method));
    // A subclass of a collection shows what it holds only through its methods.
    const listers = members.filter(({ name }) => name === "keys" || name === "values");
    const isCollection = listers.length > 0 && members.some((member) => engine.isFromStandardLibrary(member));
    const indexes = engine.indexSignaturesOf(type);
    // What takes numbers as keys may be an array.
    const items = indexes.flatMap(({ key, value }) => (key.flags & TypeFlags.Number ? objectsIn(value) : []));
    return {
      contents: isCollection ? listers.flatMap(objectsFrom) : items,
      fields: {
        properties: new Map(data.map((member) => [member.name, objectsIn(engine.typeOfSymbol(member))])),
        others: indexes.flatMap(({ value }) => objectsIn(value)),
      },
    };
  }

  const holdingOf = memoise((type: Type): Holding => {
    const source = (engine.isMapped(type) && engine.sourceOfMapped(type)) || type;
    const name = builtInName(engine, source);
    if (engine.elementsOf(source) || COLLECTION.test(name ?? "")) {
      const contents = engine.typeArgumentsOf(source).flatMap(objectsIn);
      return { contents, fields: name === "ArrayLike" ? { properties: new Map(), others: contents } : undefined };
    }
    const isOpaque = !(type.flags & TypeFlags.StructuredType) || (name && engine.typeArgumentsOf(source).length === 0);
    if (isOpaque) return { contents: [], fields: { properties: new Map(), others: [] } };
    const toJson = memberNamed(engine, type, "toJSON");
    if (!toJson || !resultOf(engine, toJson)) return byFields(type);
    // `this` and `{ ...this }` seem to have the same `toJSON` again, but are serialised by their fields.
    const [declaration] = engine.declarationsOf(toJson);
    const isSelf = (result: Type): boolean => {
      const again = memberNamed(engine, result, "toJSON");
      return !!again && engine.declarationsOf(again)[0] === declaration;
    };
    const results = objectsFrom(toJson);
    const self = results.find(isSelf);
    return { fields: self && byFields(self).fields, contents: results.filter((result) => !isSelf(result)) };
  });

  const heldBy = memoise((type: Type): Type[] => {
    const { contents, fields } = holdingOf(type);
    return fields ? contents.concat(...fields.properties.values(), fields.others) : contents;
  });

  const reach = memoise((root: Type) => {
    const reached = new Set(objectsIn(root));
    for (const type of reached) if (reached.size < MOST_TYPES) for (const held of heldBy(type)) reached.add(held);
    return [...reached];
  });

  return { objectsIn, holdingOf, heldBy, reach };
}
