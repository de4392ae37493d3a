import { isThirdParty } from "../../diagnostics/report.js";
import type { Engine, Type, TypeSymbol } from "../../engines/engine.js";
import type { ClassFacts } from "../../shape.js";
import { classOf, declaredMembersOf, isCallable, isPrivate, isSymbolKey } from "../types/members.js";

/** No serialiser sees a `#field` or a symbol. */
export const namedMembersOf = (engine: Engine, type: Type): TypeSymbol[] =>
  declaredMembersOf(engine, type).filter((member) => !member.name.includes("#") && !isSymbolKey(member));

export const sortedNames = (members: TypeSymbol[]): string[] => [...new Set(members.map(({ name }) => name))].sort();

/** The type itself and the classes that it was made from: `Readonly<User>` has no private fields, but its values do. */
function sourceClassesOf(engine: Engine, type: Type): Set<Type> {
  const declarations = declaredMembersOf(engine, type).flatMap((member) => engine.declarationsOf(member));
  const classes = new Set(declarations.flatMap((declaration) => classOf(engine, declaration) ?? []));
  const source = engine.isMapped(type) ? engine.sourceOfMapped(type) : undefined;
  return new Set([type, ...(source ? [source] : []), ...[...classes].map((node) => engine.instanceTypeOf(node))]);
}

/**
 * What is needed to tell a class's instances from the other values of a union, and to keep their secrets there.
 * `isClass` says so of a type that is declared as an interface, as the platform's classes are.
 */
export function readClassFacts(engine: Engine, type: Type, isClass = false): ClassFacts {
  const { Class, Method, Optional } = engine.SymbolFlags;
  const privateFields = [...sourceClassesOf(engine, type)]
    .flatMap((origin) => namedMembersOf(engine, origin))
    .filter((member) => !(member.flags & Method) && isPrivate(engine, engine.declarationsOf(member)));
  const hidden = sortedNames(privateFields);
  const symbol = engine.symbolOfType(type);
  if (!isClass && !((symbol?.flags ?? 0) & Class)) return { hidden, methods: [] };
  const methods = namedMembersOf(engine, type)
    .filter(({ flags, name }) => !(flags & Optional) && !(name in Object.prototype))
    .filter((member) => member.flags & Method || isCallable(engine, engine.typeOfSymbol(member)))
    // A minifier may rename a private method, and a declaration file may leave it out.
    .filter((member) => !isPrivate(engine, engine.declarationsOf(member)));
  const isInstalled = engine.declarationsOf(symbol).every(isThirdParty);
  return { symbol: symbol ?? { name: engine.typeText(type) }, isInstalled, hidden, methods: sortedNames(methods) };
}
