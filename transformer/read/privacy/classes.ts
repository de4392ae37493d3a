// Which members of a type come from a class, and which of those are private.
import type * as ts from "typescript";
import type { Engine, Type, TypeSymbol } from "../../engines/engine.js";
import { memoise } from "../../memoise.js";
import { classOf, isPrivate, isSymbolKey } from "../types/members.js";
import { membersOf } from "../types/reader.js";

export interface Classes {
  /** Its own members, then those that its values keep from a class which it was mapped or spread from. */
  allMembersOf(type: Type): readonly TypeSymbol[];
  /** The names of the private fields that its values have. */
  hiddenOf(type: Type): readonly string[];
  isHidden(member: TypeSymbol): boolean;
}

export function createClasses(engine: Engine): Classes {
  const { SymbolFlags, SyntaxKind, TypeFlags } = engine;
  const declarationsOf = memoise(engine.declarationsOf);
  const isHidden = (member: TypeSymbol): boolean => isPrivate(engine, declarationsOf(member));

  /** No serialiser sees a `#field` or a symbol. */
  const ownMembersOf = (type: Type): TypeSymbol[] =>
    engine.propertiesOf(type).filter((member) => {
      const { name } = (declarationsOf(member)[0] ?? {}) as Partial<ts.NamedDeclaration>;
      return name?.kind !== SyntaxKind.PrivateIdentifier && !isSymbolKey(member);
    });

  /** What was spread to make the object that a node declares: a literal, or the rest of a destructuring. */
  function spreadInto(node: ts.Node): Type[] {
    if (node.kind === SyntaxKind.BindingElement) return [engine.typeAt(node.parent)];
    const members =
      node.kind === SyntaxKind.ObjectLiteralExpression ? (node as ts.ObjectLiteralExpression).properties : [];
    return members.flatMap((member) =>
      member.kind === SyntaxKind.SpreadAssignment ? engine.typeAt(member.expression) : [],
    );
  }

  /** `Readonly<User>` and `{ ...user }` lose the private fields of `User` from their types, but not from their values. */
  function originsOf(type: Type): readonly Type[] {
    if (type.flags & TypeFlags.Intersection) return engine.partsOf(type);
    const symbol = engine.symbolOfType(type);
    if (symbol && symbol.flags & SymbolFlags.Class) return [];
    const sources = engine.isMapped(type)
      ? [engine.sourceOfMapped(type) ?? []].flat()
      : symbol && declarationsOf(symbol).flatMap(spreadInto);
    const declarations = engine.propertiesOf(type).flatMap(declarationsOf);
    const classes = new Set(declarations.flatMap((declaration) => classOf(engine, declaration) ?? []));
    return [...(sources ?? []), ...[...classes].map((node) => engine.instanceTypeOf(node))];
  }

  const allMembersOf = memoise((type: Type) => {
    const members = new Map<string, TypeSymbol>();
    // A loop may spread an object into the one that replaces it.
    const sources = new Set([type]);
    for (const source of sources) {
      if (!(source.flags & TypeFlags.StructuredType)) continue;
      for (const member of ownMembersOf(source)) if (!members.has(member.name)) members.set(member.name, member);
      for (const origin of originsOf(source).flatMap((each) => membersOf(engine, each))) sources.add(origin);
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
