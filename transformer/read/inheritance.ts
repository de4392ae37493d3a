// A member that is declared again keeps the comments and guards of the one that it replaces.
import type * as ts from "typescript";
import { docOfDeclaration } from "../comments/locate.js";
import type { Doc } from "../comments/parse.js";
import type { Engine, Type } from "../engines/engine.js";
import { basesOf, hasModifier, nameOf } from "../syntax.js";
import { memberNamed } from "./types/members.js";
import { originsOfProperty } from "./types/origins.js";
import { isGeneric, membersOf } from "./types/reader.js";

/** Whether a node declares a method or a property. */
export const isMember = ({ is }: Engine, node: ts.Node): boolean =>
  is(node, "MethodDeclaration", "MethodSignature", "PropertyDeclaration", "PropertySignature") ||
  is(node, "PropertyAssignment", "ShorthandPropertyAssignment");

/** Whether a member is only part of a type, and so has no value. */
export const isSignature = ({ is }: Engine, member: ts.Node): boolean =>
  is(member, "MethodSignature", "PropertySignature");

/** The declarations of one member of a type. */
export const declarationsOfMember = (engine: Engine, type: Type, name: string): readonly ts.Declaration[] =>
  engine.declarationsOf(memberNamed(engine, type, name));

/** The declarations that `value[key]` may refer to, where the type may also be a union, a type parameter or a module's. */
export function declarationsOfKey(engine: Engine, type: Type, key: string): readonly ts.Node[] {
  const declarations = membersOf(engine, type).flatMap((each) => {
    const symbol = memberNamed(engine, (isGeneric(engine, each) && engine.constraintOf(each)) || each, key);
    return engine.declarationsOf((symbol && engine.resolveAlias(symbol)) ?? symbol);
  });
  return [...new Set(declarations)];
}

/** The types that a class, interface or object literal says that it extends, implements or satisfies. */
function supertypesOf(engine: Engine, owner: ts.Node): readonly ts.Node[] {
  if (!engine.is(owner, "ObjectLiteralExpression"))
    return (owner as ts.InterfaceDeclaration).heritageClauses?.flatMap(({ types }) => [...types]) ?? [];
  const holder = engine.is(owner.parent, "ReturnStatement") ? owner.parent.parent.parent : owner.parent;
  const type = engine.typeNodeOf(engine.is(holder, "ParenthesizedExpression") ? holder.parent : holder);
  return type ? [type] : [];
}

/** A class's declaration, and those of all that it extends or implements. */
function lineageOf(engine: Engine, declaration: ts.Node): Set<ts.Node> {
  const found = new Set([declaration]);
  for (const owner of found) {
    const bases = supertypesOf(engine, owner).map((node) => engine.typeAt(node));
    // A mixin gives an intersection.
    const parts = bases.flatMap((base) => (base.flags & engine.TypeFlags.Intersection ? engine.partsOf(base) : base));
    for (const part of parts) for (const each of engine.declarationsOf(engine.symbolOfType(part))) found.add(each);
  }
  return found;
}

/** Whether `owner` and the class of `type` are two classes of which neither derives from the other. */
export function isSibling(engine: Engine, owner: ts.Node, type: Type): boolean {
  const [other] = engine.declarationsOf(engine.symbolOfType(type));
  // A class that is made within a function may be a mixin, which could extend anything.
  const isClass = (node: ts.Node): boolean =>
    engine.is(node, "ClassDeclaration") && engine.is(node.parent, "SourceFile");
  if (!other || !isClass(owner) || !isClass(other)) return false;
  return !lineageOf(engine, owner).has(other) && !lineageOf(engine, other).has(owner);
}

/** Whether a member is not meant for values of `type`: it is a sibling class's, or a `Repo<Order>`'s and not a `Repo<User>`'s. */
export function isForOtherType(engine: Engine, { parent }: ts.Node, type: Type): boolean {
  const { Any, Unknown, Object: ObjectType } = engine.TypeFlags;
  const isOpen = (each: Type): boolean => isGeneric(engine, each) || (each.flags & (Any | Unknown)) !== 0;
  const overlap = (a: Type, b = a): boolean =>
    a === b || isOpen(a) || isOpen(b) || membersOf(engine, a).some((each) => membersOf(engine, b).includes(each));
  const hasOtherArguments = (base: Type): boolean =>
    (base.flags & type.flags & ObjectType) !== 0 &&
    engine.symbolOfType(base) === engine.symbolOfType(type) &&
    engine.typeArgumentsOf(base).some((each, at) => !overlap(each, engine.typeArgumentsOf(type)[at]));
  return (
    isSibling(engine, parent, type) ||
    supertypesOf(engine, parent).some((node) => hasOtherArguments(engine.typeAt(node)))
  );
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
    for (const type of supertypes.map((each) => engine.typeAt(each)))
      for (const each of [...declarationsOfMember(engine, type, name), ...originsOfProperty(engine, type, name)])
        found.add(each);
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
