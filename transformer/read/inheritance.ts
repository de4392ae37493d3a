// A member that is declared again keeps the comments and guards of the one that it replaces.
import type * as ts from "typescript";
import { entryOf } from "../../runtime/json/maps.js";
import { docOfDeclaration } from "../comments/locate.js";
import type { Doc } from "../comments/parse.js";
import type { Engine, Type, TypeSymbol } from "../engines/engine.js";
import { basesOf, hasModifier, nameOf } from "../syntax.js";
import { isGeneric, membersOf } from "./types/reader.js";

const membersByName = new WeakMap<Type, Map<string, TypeSymbol>>();

/** The declarations of one member of a type. */
export function declarationsOfMember(engine: Engine, type: Type, name: string): readonly ts.Declaration[] {
  if (!(type.flags & engine.TypeFlags.StructuredType)) return [];
  const listMembers = (): Map<string, TypeSymbol> =>
    new Map(engine.propertiesOf(type).map((each) => [each.name, each]));
  return engine.declarationsOf(entryOf(membersByName, type, listMembers).get(name));
}

/** The types that a class, interface or object literal says that it extends, implements or satisfies. */
function supertypesOf(engine: Engine, owner: ts.Node): readonly ts.Node[] {
  if (!engine.is(owner, "ObjectLiteralExpression"))
    return (owner as ts.InterfaceDeclaration).heritageClauses?.flatMap(({ types }) => [...types]) ?? [];
  const holder = engine.is(owner.parent, "ReturnStatement") ? owner.parent.parent.parent : owner.parent;
  const type = engine.typeNodeOf(engine.is(holder, "ParenthesizedExpression") ? holder.parent : holder);
  return type ? [type] : [];
}

/** Whether a member is written for other type arguments than `type` has, as one of a `Repo<Order>` is for a `Repo<User>`. */
export function isForOtherType(engine: Engine, member: ts.Node, type: Type): boolean {
  const isOpen = (each: Type): boolean =>
    isGeneric(engine, each) || !!(each.flags & (engine.TypeFlags.Any | engine.TypeFlags.Unknown));
  const overlap = (a: Type, b = a): boolean =>
    a === b || isOpen(a) || isOpen(b) || membersOf(engine, a).some((each) => membersOf(engine, b).includes(each));
  return supertypesOf(engine, member.parent)
    .map((node) => engine.typeAt(node))
    .filter(
      (base) =>
        base.flags & type.flags & engine.TypeFlags.Object && engine.symbolOfType(base) === engine.symbolOfType(type),
    )
    .some((base) => engine.typeArgumentsOf(base).some((each, at) => !overlap(each, engine.typeArgumentsOf(type)[at])));
}

/** The members that this one overrides or implements, the nearest first. */
export function overriddenBy(engine: Engine, member: ts.Node): ts.Node[] {
  const name = nameOf(member);
  if (name === undefined) return [];
  const found = new Set([member]);
  const isStatic = hasModifier(engine, member, "StaticKeyword");
  for (const { parent } of found) {
    // In `extends Base`, the clause has the type of an instance, and the name that of the class.
    const supertypes = isStatic
      ? basesOf(engine, parent).map((base) => (base as ts.ExpressionWithTypeArguments).expression)
      : supertypesOf(engine, parent);
    for (const supertype of supertypes)
      for (const declaration of declarationsOfMember(engine, engine.typeAt(supertype), name)) found.add(declaration);
  }
  return [...found].slice(1);
}

/** A comment as it holds for another declaration. A default or a deprecation belongs to one place, and is not passed on. */
export function asInherited(doc: Doc): Doc {
  const kept = doc.tags.filter(({ name }) => name !== "default" && name !== "deprecated");
  return { ...doc, tags: kept.map((tag) => ({ ...tag, inherited: true })) };
}

/** The property that `@inheritDoc Paging.size` names. */
function namedSourceOf(engine: Engine, property: ts.Node): readonly ts.Node[] {
  const comments = property.getSourceFile().text.slice(property.pos, (property as ts.NamedDeclaration).name?.end ?? 0);
  const [, owner, name] = /@inheritDoc[ \t]+(\w+)[.#](\w+)/i.exec(comments) ?? [];
  const type = owner && engine.typeNamed(owner, property)?.type;
  return type && name ? declarationsOfMember(engine, type, name) : [];
}

/** The properties whose comments a property takes on, beneath its own. */
export const sourcesOfProperty = (engine: Engine, property: ts.Node): ts.Node[] => [
  ...namedSourceOf(engine, property),
  ...overriddenBy(engine, property),
];

export const docsOfProperty = (engine: Engine, property: ts.Node): Doc[] => [
  ...docOfDeclaration(engine, property),
  ...sourcesOfProperty(engine, property).flatMap((source) => docOfDeclaration(engine, source).map(asInherited)),
];
