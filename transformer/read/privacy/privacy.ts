// At run time, a field that is `private` or `protected` looks like any other, so a result's type has to tell.
import type { ResultPlace, TypeOutline } from "../../../runtime/compiled.js";
import type { Engine, Type } from "../../engines/engine.js";
import { createClasses } from "./classes.js";
import { createGetters, type Getters } from "./getters.js";
import { createHoldings } from "./holdings.js";
import { mapPlaces } from "./places.js";

export interface Privacy {
  gettersOf: Getters;
  /** Where a result has private fields, if it has any. */
  privateFieldsOf(result: Type): ResultPlace[] | undefined;
}

const sorted = (names: readonly string[]): string[] | undefined => (names.length > 0 ? names.toSorted() : undefined);

export function createPrivacy(engine: Engine): Privacy {
  const { SymbolFlags, TypeFlags } = engine;
  const classes = createClasses(engine);
  const holdings = createHoldings(engine, classes);
  const gettersOf = createGetters(engine, classes, holdings);

  /** What tells a type's values from those of the others in a union. */
  function marksOf(type: Type): TypeOutline {
    if (!(type.flags & TypeFlags.StructuredType)) return { open: true };
    const symbol = engine.symbolOfType(type);
    const all = classes.allMembersOf(type);
    // An error is serialised as a plain object that has only its name.
    const isOpen =
      all.length === 0 || all.some(({ name }) => name === "stack") || engine.indexSignaturesOf(type).length > 0;
    const members = all
      .filter((member) => !(member.flags & SymbolFlags.Method && engine.isFromStandardLibrary(member)))
      .map(({ name }) => name);
    const name = symbol && symbol.flags & SymbolFlags.Class && /^(?!__)[\w$]+$/.test(symbol.name) && symbol.name;
    return { ...(name && { name }), members: sorted(members), ...(isOpen && { open: true }) };
  }

  function outline(types: Type[]): TypeOutline[] {
    const outlines = types.map((type): TypeOutline => {
      const hidden = type.flags & TypeFlags.StructuredType ? sorted(classes.hiddenOf(type)) : undefined;
      const getters = hidden && sorted(gettersOf(type).map(({ name }) => name));
      return { hidden, getters, ...(types.length > 1 && marksOf(type)) };
    });
    // As text, so that the instances of a generic merge, and the order is the same on every engine.
    return [...new Set(outlines.map((each) => JSON.stringify(each)))].sort().map((each) => JSON.parse(each));
  }

  const isGuarded = (type: Type): boolean =>
    !!(type.flags & TypeFlags.StructuredType) && !!holdings.holdingOf(type).fields && classes.hiddenOf(type).length > 0;

  function privateFieldsOf(result: Type): ResultPlace[] | undefined {
    const guarded = holdings.reach(result).filter(isGuarded);
    return guarded.length > 0 ? mapPlaces(holdings, result, guarded, outline) : undefined;
  }

  return { gettersOf, privateFieldsOf };
}
