// At run time, a field that is `private` or `protected` looks like any other, so a result's type has to tell.
import type { ResultPlace, TypeOutline } from "../../../runtime/compiled/format.js";
import type { Engine, Type, TypeSymbol } from "../../engines/engine.js";
import { declaredMembersOf } from "../types/members.js";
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
const namesOf = (members: readonly TypeSymbol[]): string[] => members.map(({ name }) => name);

/** Goes by their text, so that the instances of a generic merge, and the order is the same on every engine. */
const asSet = (outlines: TypeOutline[]): TypeOutline[] =>
  [...new Set(outlines.map((each) => JSON.stringify(each)))].sort().map((each) => JSON.parse(each));

export function createPrivacy(engine: Engine): Privacy {
  const { SymbolFlags, TypeFlags } = engine;
  const classes = createClasses(engine);
  const holdings = createHoldings(engine, classes);
  const gettersOf = createGetters(engine, classes, holdings);

  const { allMembersOf, hiddenOf } = classes;
  const isGuarded = (type: Type): boolean => !!holdings.holdingOf(type).fields && hiddenOf(type).length > 0;

  /** What tells a type's values from those of the others in a union. */
  function marksOf(type: Type): TypeOutline {
    const isBuiltIn = (member: TypeSymbol): boolean => engine.isFromStandardLibrary(member);
    // An error is serialised as a plain object that has only its name.
    if (allMembersOf(type).some((member) => member.name === "stack" && isBuiltIn(member)))
      return { required: ["name"] };
    const symbol = type.flags & TypeFlags.StructuredType ? engine.symbolOfType(type) : undefined;
    const isNamedClass = symbol && symbol.flags & SymbolFlags.Class && /^(?!__)[\w$]+$/.test(symbol.name);
    const members = allMembersOf(type).filter((member) => !(member.flags & SymbolFlags.Method && isBuiltIn(member)));
    // A value need not have what only the type's origin declares.
    const own = new Set(declaredMembersOf(engine, type));
    const isRequired = (member: TypeSymbol): boolean => own.has(member) && !(member.flags & SymbolFlags.Optional);
    return {
      ...(isNamedClass && { name: symbol.name, nominal: hiddenOf(type).length > 0 || undefined }),
      required: sorted(namesOf(members.filter(isRequired))),
      optional: sorted(namesOf(members.filter((member) => !isRequired(member)))),
    };
  }

  function outline(types: Type[]): TypeOutline[] {
    const allHidden = [...new Set(types.flatMap(hiddenOf))];
    const outlines = types.map((type): TypeOutline => {
      const declared = namesOf(allMembersOf(type));
      const isOpen = declared.length === 0 || engine.indexSignaturesOf(type).length > 0;
      const hidden = allHidden.filter((name) => hiddenOf(type).includes(name) || !(isOpen || declared.includes(name)));
      return { hidden: sorted(hidden), getters: sorted(isGuarded(type) ? namesOf(gettersOf(type)) : []) };
    });
    const needsMarks = asSet(outlines).length > 1;
    return asSet(needsMarks ? types.map((type, index) => ({ ...outlines[index], ...marksOf(type) })) : outlines);
  }

  function privateFieldsOf(result: Type): ResultPlace[] | undefined {
    const guarded = holdings.reach(result).filter(isGuarded);
    return guarded.length > 0 ? mapPlaces(holdings, result, guarded, outline) : undefined;
  }

  return { gettersOf, privateFieldsOf };
}
