// At run time, a field that is `private` or `protected` looks like any other, so a result's type has to tell.
import type * as ts from "typescript";
import type { PrivateFields } from "../../../runtime/compiled.js";
import type { Engine, Type, TypeSymbol } from "../../engines/engine.js";
import { memoise } from "../../memoise.js";
import { classOf, isPrivate } from "../types/members.js";
import { createReach } from "./reach.js";

export interface Privacy {
  /** The public getters that are serialised in place of a type's private fields. */
  gettersOf(type: Type): TypeSymbol[];
  /** What a serialiser must know of the classes in a result, if any has private fields. */
  privateFieldsOf(result: Type): PrivateFields | undefined;
}

interface ClassMember {
  symbol: TypeSymbol;
  declaration: ts.Node;
  isHidden: boolean;
}

const namesOf = (symbols: readonly TypeSymbol[]): string[] => [...new Set(symbols.map(({ name }) => name))].sort();

export function createPrivacy(engine: Engine): Privacy {
  const { SymbolFlags, SyntaxKind } = engine;
  const reach = createReach(engine);

  /** Leaves out `#fields` and symbols, which no serialiser sees. */
  const classMembersOf = memoise((type: Type) =>
    engine.propertiesOf(type).flatMap((symbol): ClassMember[] => {
      const [declaration] = engine.declarationsOf(symbol);
      const { kind } = (declaration as ts.NamedDeclaration | undefined)?.name ?? {};
      const isNamed = kind !== SyntaxKind.PrivateIdentifier && kind !== SyntaxKind.ComputedPropertyName;
      return declaration && isNamed && classOf(engine, declaration)
        ? [{ symbol, declaration, isHidden: isPrivate(engine, declaration) }]
        : [];
    }),
  );

  const hiddenOf = (type: Type): TypeSymbol[] =>
    classMembersOf(type).flatMap(({ symbol, isHidden }) =>
      isHidden && !(symbol.flags & SymbolFlags.Method) ? symbol : [],
    );

  /** A getter such as `negated` may make a new instance each time, without end. One over its own field does not. */
  function comesToAnEnd({ symbol, declaration }: ClassMember, hidden: TypeSymbol[]): boolean {
    if (hidden.some(({ name }) => name === `_${symbol.name}`)) return true;
    const hasIt = (type: Type): boolean => classMembersOf(type).some((other) => other.declaration === declaration);
    return !reach(engine.typeOfSymbol(symbol)).some(hasIt);
  }

  const gettersOf = memoise((type: Type): TypeSymbol[] => {
    const hidden = hiddenOf(type);
    const isGetter = ({ symbol, isHidden }: ClassMember): boolean =>
      !isHidden && !!(symbol.flags & SymbolFlags.GetAccessor);
    const getters = hidden.length > 0 ? classMembersOf(type).filter(isGetter) : [];
    return getters.filter((getter) => comesToAnEnd(getter, hidden)).map(({ symbol }) => symbol);
  });

  /** The members that every instance has. A field with `!` or `declare` may never have been set. */
  function marksOf(type: Type): string[] {
    const isCertain = ({ symbol, declaration }: ClassMember): boolean =>
      !(symbol.flags & SymbolFlags.Optional) &&
      (declaration.kind !== SyntaxKind.PropertyDeclaration || !!(declaration as ts.PropertyDeclaration).initializer);
    return namesOf(
      classMembersOf(type)
        .filter(isCertain)
        .map(({ symbol }) => symbol),
    );
  }

  function privateFieldsOf(result: Type): PrivateFields | undefined {
    const types = reach(result);
    const guarded = types.filter((type) => hiddenOf(type).length > 0);
    if (guarded.length === 0) return undefined;

    const publicOf = (type: Type): TypeSymbol[] =>
      engine.propertiesOf(type).filter((each) => !hiddenOf(type).includes(each));
    const publicNames = new Set(namesOf(types.flatMap(publicOf)));
    const isAlsoPublic = (name: string): boolean => publicNames.has(name);
    const everywhere = { names: namesOf(guarded.flatMap(hiddenOf)).filter((name) => !isAlsoPublic(name)) };
    const byClass = guarded.map((type) => ({
      names: namesOf(hiddenOf(type)).filter(isAlsoPublic),
      where: marksOf(type),
    }));
    // As text, so that the instances of a generic merge, and the order is the same on every engine.
    const hidden = new Set(
      [everywhere, ...byClass].filter(({ names }) => names.length > 0).map((each) => JSON.stringify(each)),
    );
    const getters = namesOf(guarded.flatMap(gettersOf));
    return { hidden: [...hidden].sort().map((each) => JSON.parse(each)), ...(getters.length > 0 && { getters }) };
  }

  return { gettersOf, privateFieldsOf };
}
