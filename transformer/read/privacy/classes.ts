// Which members of a type come from a class, and which of those are private.
import type * as ts from "typescript";
import type { Engine, Type, TypeSymbol } from "../../engines/engine.js";
import { memoise } from "../../memoise.js";
import { classOf, isPrivate, isSymbolKey } from "../types/members.js";

export interface Classes {
  /** Its own members, then those that its values keep from a class which it was mapped or spread from. */
  allMembersOf(type: Type): readonly TypeSymbol[];
  /** The names of the private fields that its values have. */
  hiddenOf(type: Type): readonly string[];
  isHidden(member: TypeSymbol): boolean;
}

export function createClasses(engine: Engine): Classes {
  const { SymbolFlags, SyntaxKind, TypeFlags } = engine;
  /** A public getter may have a private setter. */
  const declarationOf = memoise((member: TypeSymbol): ts.Node | undefined => {
    const [first, second = first] = engine.declarationsOf(member);
    return first?.kind === SyntaxKind.SetAccessor ? second : first;
  });

  function isHidden(member: TypeSymbol): boolean {
    const declaration = declarationOf(member);
    return !!declaration && isPrivate(engine, declaration);
  }

  /** No serialiser sees a `#field` or a symbol. */
  const ownMembersOf = (type: Type): TypeSymbol[] =>
    engine.propertiesOf(type).filter((member) => {
      const { name } = (declarationOf(member) ?? {}) as Partial<ts.NamedDeclaration>;
      return name?.kind !== SyntaxKind.PrivateIdentifier && !isSymbolKey(member);
    });

  /** `Readonly<User>` and `{ ...user }` lose the private fields of `User` from their types, but not from their values. */
  function originsOf(type: Type): Type[] {
    if (type.flags & TypeFlags.Intersection)
      return engine.partsOf(type).filter(({ flags }) => flags & TypeFlags.Object);
    if ((engine.symbolOfType(type)?.flags ?? 0) & SymbolFlags.Class) return [];
    const declarations = engine.propertiesOf(type).flatMap((member) => declarationOf(member) ?? []);
    const classes = new Set(declarations.flatMap((declaration) => classOf(engine, declaration) ?? []));
    const origins = [...classes].map((node) => engine.instanceTypeOf(node));
    if (!engine.isMapped(type)) return origins;
    // A subclass may have declared none of the members that remain.
    const isBare = engine.propertiesOf(type).length === 0 && engine.indexSignaturesOf(type).length === 0;
    const isSource = (argument: Type): boolean =>
      !!(argument.flags & (TypeFlags.Object | TypeFlags.Intersection)) &&
      (isBare ||
        engine.propertiesOf(argument).some((member) => declarations.includes(declarationOf(member) as ts.Node)));
    return [...engine.aliasArgumentsOf(type).filter(isSource), ...origins];
  }

  const allMembersOf: Classes["allMembersOf"] = memoise((type: Type) => {
    const origins = originsOf(type);
    if (origins.length === 0) return ownMembersOf(type);
    const members = new Map<string, TypeSymbol>();
    for (const member of [...ownMembersOf(type), ...origins.flatMap(allMembersOf)]) {
      if (!members.has(member.name)) members.set(member.name, member);
    }
    return [...members.values()];
  });

  const hiddenOf = memoise((type: Type) =>
    allMembersOf(type).flatMap((member) =>
      isHidden(member) && !(member.flags & SymbolFlags.Method) ? member.name : [],
    ),
  );

  return { allMembersOf, hiddenOf, isHidden };
}
