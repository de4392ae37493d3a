import type * as ts from "typescript";
import { docOfDeclaration } from "../../comments/locate.js";
import { isGuard } from "../../comments/names.js";
import type { Doc, Tag } from "../../comments/parse.js";
import { annotationsOf, guardsOf, hidingTagOf } from "../../comments/tags.js";
import { type Problem, problems } from "../../diagnostics/catalogue.js";
import { isThirdParty } from "../../diagnostics/report.js";
import type { Engine, Type, TypeSymbol } from "../../engines/engine.js";
import { annotate, invalid, type Property, type Shape } from "../../shape.js";
import { hasQuestionMark } from "../../syntax.js";
import { findLostGuard, NO_VALUE } from "../guards.js";
import { asInherited, sourcesOfProperty } from "../inheritance.js";
import { decoratorRuleOf } from "./foreign-rules.js";
import { describeKey, mappedValueOf } from "./index-signatures.js";
import { findUnwrappedAlias, spellsOut } from "./lost-constraints.js";
import { declaredMembersOf, isCallable, type Member } from "./members.js";
import { annotationOfValue } from "./operators.js";
import { originsOfProperty, renamedTo } from "./origins.js";
import { admitsUndefined, concreteNodeOf, membersOf, type Reader } from "./reader.js";
import { hint, type Resolved, type Written } from "./written.js";

/** A mapped type keeps each property's declaration even where it changes the type, as in `{ [K in keyof T]: boolean }`. */
function keepsItsType(reader: Reader, type: Type, written: Written): boolean {
  const { engine } = reader;
  const { StructuredType, Instantiable } = engine.TypeFlags;
  const declared = membersOf(engine, engine.typeAt(concreteNodeOf(reader, written)));
  const isOpen = ({ flags }: Type): boolean => (flags & (StructuredType | Instantiable)) !== 0;
  const members = membersOf(engine, type);
  const isWrapped = (part: Type): boolean => members.some((member) => engine.typeArgumentsOf(member).includes(part));
  return (
    members.some((member) => declared.includes(member) || (isOpen(member) && declared.some(isOpen))) &&
    !declared.some(isWrapped)
  );
}

/** A property's annotation, or else the expression that its type came from. */
function writtenOf({ engine, direction }: Reader, declaration: ts.Node, owner: Written | undefined): Written {
  const node = engine.typeNodeOf(declaration);
  if (node) return { node, scope: owner?.scope };
  const { initializer, name, parent } = declaration as ts.PropertyAssignment;
  if (direction === "input") return { node: initializer ?? name ?? parent, isHint: true };
  const { PropertyAssignment, ShorthandPropertyAssignment } = engine.SyntaxKind;
  const isInLiteral = declaration.kind === PropertyAssignment || declaration.kind === ShorthandPropertyAssignment;
  return { node: initializer ?? parent, isHint: true, values: isInLiteral ? [initializer ?? name] : undefined };
}

/** `size = DEFAULT_SIZE` has its constant's annotation, unless a mapped type such as zod's has made another type of it. */
function withAnnotationOfValue({ engine, direction }: Reader, written: Written, members: readonly Type[]): Written {
  const node = written.isHint && direction === "input" ? annotationOfValue(engine, written.node) : undefined;
  return node && membersOf(engine, engine.typeAt(node)).some((member) => members.includes(member)) ? { node } : written;
}

/** In an intersection, the tags of every declaration hold. In a property picked from a union, only those that all have. */
function mergeDeclarations(
  reader: Reader,
  declarations: readonly ts.Node[],
  isIntersection: boolean,
  owner: Written | undefined,
): Doc[] {
  const docs = declarations.map((declaration) => [
    ...docOfDeclaration(reader.engine, declaration),
    ...reader.resolve(writtenOf(reader, declaration, owner)).docs,
  ]);
  if (isIntersection) return docs.flat();
  const isShared = (tag: Tag): boolean =>
    docs.every((own) => own.some(({ tags }) => tags.some(({ name, text }) => name === tag.name && text === tag.text)));
  return docs.flat().map((doc) => ({ ...doc, tags: doc.tags.filter(isShared) }));
}

/** The comments of the properties that this one replaces, and of their aliases. A default must not make a required one optional. */
function inheritedDocs(reader: Reader, declaration: ts.Node, optional: boolean): Doc[] {
  return sourcesOfProperty(reader.engine, declaration).flatMap((source) => {
    const own = docOfDeclaration(reader.engine, source);
    const defaults = own.flatMap(({ tags }) => tags).filter(({ name }) => optional && name === "default");
    const ofAlias = reader.resolve(writtenOf(reader, source, undefined)).docs.map(guardsOf);
    return [
      ...[...own, ...ofAlias].map(asInherited),
      { description: "", tags: defaults.map((tag) => ({ ...tag, inherited: true })) },
    ];
  });
}

/** In `Partial<Settings>` a missing property means "leave it as it is", so filling in its default would overwrite data. */
function wasMadeOptional(engine: Engine, symbol: TypeSymbol, declaration: ts.Node, owner?: Resolved): boolean {
  if (!(symbol.flags & engine.SymbolFlags.Optional)) return false;
  const isJavaScript = declaration.flags & engine.NodeFlags.JavaScriptFile;
  return owner?.isPartial === true || !(isJavaScript || hasQuestionMark(engine, declaration));
}

/** The AWS SDK writes a required argument as `Bucket: string | undefined`, and an optional one with a `?` as well. */
const isRequiredByPackage = ({ engine, direction }: Reader, { node }: Written): boolean =>
  direction === "input" && isThirdParty(node) && admitsUndefined(engine, engine.typeAt(node));

interface ReadMember {
  member: Member;
  shape: Shape;
  optional: boolean;
  /** Whether a mapped type has given it another type than its declaration has. */
  isRetyped: boolean;
  isIntersection: boolean;
}

/** A mapped type may take a value from any of its sources, so the tags of all of them hold. */
const isIntersected = (engine: Engine, { isTraced }: Member, type: Type, written: Resolved | undefined): boolean =>
  isTraced ||
  (type.flags & engine.TypeFlags.Intersection) !== 0 ||
  written?.node.kind === engine.SyntaxKind.IntersectionType;

/** A property's own comments, and those with the ones that it inherits. */
function commentsOf(
  reader: Reader,
  { declarations }: Member,
  optional: boolean,
  isIntersection: boolean,
  owner: Resolved | undefined,
): { own: Doc[]; all: Doc[] } {
  const [declaration, another] = declarations;
  if (!declaration) return { own: [], all: [] };
  const own = another
    ? mergeDeclarations(reader, declarations, isIntersection, owner)
    : docOfDeclaration(reader.engine, declaration);
  return { own, all: reader.direction === "input" ? own.concat(inheritedDocs(reader, declaration, optional)) : own };
}

function withComments(
  reader: Reader,
  { member, shape, optional, isRetyped, isIntersection }: ReadMember,
  owner: Resolved | undefined,
): Property {
  const { engine, direction } = reader;
  const { symbol, declarations } = member;
  const { name } = symbol;
  const [declaration] = declarations;
  if (!declaration)
    return { name, shape: annotate(shape, { description: describeKey(reader, name, owner), tags: [] }), optional };

  const { own, all } = commentsOf(reader, member, optional, isIntersection, owner);
  // A copy of a list, as a deep mapping makes, keeps the constraints of the list's alias.
  const ofAlias = isRetyped && member.isTraced ? reader.resolve(writtenOf(reader, declaration, owner)).docs : [];
  const annotations = annotationsOf([...all, ...ofAlias.map(guardsOf)]);
  if (isRetyped) annotations.tags = annotations.tags.map((tag) => ({ ...tag, inherited: true }));
  // An initialiser with no value overrules every default, those of the property's alias too.
  if (isRetyped || wasMadeOptional(engine, symbol, declaration, owner))
    annotations.initializer = { place: declaration };
  const rule = direction === "input" && decoratorRuleOf(engine, declaration);
  if (rule) annotations.tags = [...annotations.tags, rule];
  const isInternal = hidingTagOf(optional ? all : own) !== undefined;
  return { name, shape: annotate(shape, annotations), optional, place: declaration, isInternal };
}

/** `{ [K in keyof T as Uppercase<K>]: T[K] }` does not say which property of `T` this is, so it may be any of the same type. */
function findRenamedGuard(
  reader: Reader,
  { symbol }: Member,
  ownerType: Type,
  owner: Resolved | undefined,
): Problem | undefined {
  const { engine } = reader;
  const type = engine.typeOfSymbol(symbol);
  for (const { source, symbol: suspect } of renamedTo(engine, ownerType, symbol.name)) {
    const original = engine.typeOfSymbol(suspect);
    const parts = membersOf(engine, original);
    const hasItsType = (each: TypeSymbol): boolean =>
      membersOf(engine, engine.typeOfSymbol(each)).some((part) => parts.includes(part));
    // A column's type, such as `Generated<string>`, is unwrapped too.
    const isUnwrapped =
      parts.some(({ flags }) => flags & engine.TypeFlags.StructuredType) &&
      !declaredMembersOf(engine, ownerType).some(hasItsType);
    for (const declaration of isUnwrapped || hasItsType(symbol)
      ? originsOfProperty(engine, source, suspect.name)
      : []) {
      const docs = [...docOfDeclaration(engine, declaration), ...inheritedDocs(reader, declaration, false)];
      const guard =
        docs.flatMap(({ tags }) => tags).find((tag) => isGuard(tag) && !isThirdParty(tag)) ??
        (!isUnwrapped &&
          findLostGuard(
            reader.read(original, writtenOf(reader, declaration, undefined)),
            reader.read(type, mappedValueOf(reader, owner)),
          ));
      const problem = guard
        ? problems.renamedGuard(guard.name, suspect.name)
        : findUnwrappedAlias(engine, type, [declaration], owner);
      if (problem) return problem;
    }
  }
  return undefined;
}

/** `undefined` for a property that JSON never holds. */
export function readProperty(
  reader: Reader,
  member: Member,
  ownerType: Type,
  owner: Resolved | undefined,
): Property | undefined {
  const { engine, direction } = reader;
  const { TypeFlags } = engine;
  const { symbol, declarations, isTraced = false } = member;
  const type = engine.typeOfSymbol(symbol);
  const members = membersOf(engine, type);
  const isNeverSent = (part: Type): boolean => (part.flags & TypeFlags.ESSymbolLike) !== 0 || isCallable(engine, part);
  const unsent = direction === "output" ? members.filter(isNeverSent).length : 0;
  const isUnknownResult = direction === "output" && (type.flags & (TypeFlags.Any | TypeFlags.Unknown)) !== 0;
  const isMarkedOptional = (symbol.flags & engine.SymbolFlags.Optional) !== 0;
  const mayBeAbsent = isMarkedOptional || isUnknownResult || unsent > 0 || admitsUndefined(engine, type);
  // A required argument of type `never` is read all the same, to be reported.
  if (unsent === members.length && (mayBeAbsent || direction === "output")) return undefined;

  const declaration = declarations[0];
  const own = declaration && withAnnotationOfValue(reader, writtenOf(reader, declaration, owner), members);
  const isAnnotated = own !== undefined && !own.isHint;
  const isMapped = isTraced || engine.isMapped(ownerType);
  const isRetyped = isTraced
    ? !(isAnnotated && spellsOut(engine, own.node, members))
    : isAnnotated && isMapped && !keepsItsType(reader, type, own);
  const optional =
    isMarkedOptional || (mayBeAbsent && !(isAnnotated && !isRetyped && isRequiredByPackage(reader, own)));
  const isIntersection = isIntersected(engine, member, ownerType, owner);
  const isMerged = declarations.length > 1;

  // Its own annotation counts only while that still describes its type.
  let source = own && !isRetyped && (!isMerged || isIntersection) ? own : mappedValueOf(reader, owner);
  // A mapped type or a spread may have changed what the property's own expression gave.
  if (own?.values && source === own && (isMapped || isMerged)) source = hint(own);

  const isImplicitAny =
    direction === "input" && type.flags & TypeFlags.Any && !isAnnotated && !isMapped && !engine.isUnresolved(type);
  const problem =
    (isImplicitAny && problems.implicitAny()) ||
    (isTraced && findUnwrappedAlias(engine, type, declarations, owner)) ||
    (!declaration && direction === "input" && findRenamedGuard(reader, member, ownerType, owner));
  const shape = problem ? invalid(problem) : reader.read(type, source);
  return withComments(reader, { member, shape, optional, isRetyped, isIntersection }, owner);
}

/** A query's filter has dozens of optional properties, and a model's value reaches few. So each is read when it is looked at. */
export const skimProperty: typeof readProperty = (reader, member, ownerType, owner) => {
  const { engine } = reader;
  const { symbol, declarations } = member;
  const read = (): Property | undefined => readProperty(reader, member, ownerType, owner);
  if (!(symbol.flags & engine.SymbolFlags.Optional)) return read();
  const { all } = commentsOf(reader, member, true, isIntersected(engine, member, ownerType, owner), owner);
  if (hidingTagOf(all)) return read();
  const shape = reader.postpone(() => read()?.shape ?? NO_VALUE);
  return { name: symbol.name, shape, optional: true, place: declarations[0] };
};
