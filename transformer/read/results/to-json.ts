// Reads a type with a `toJSON` as what that gives.
import type * as ts from "typescript";
import { problems } from "../../diagnostics/catalogue.js";
import { isThirdParty } from "../../diagnostics/report.js";
import type { Engine, Signature, Type } from "../../engines/engine.js";
import { alternativesOf, invalid, type ObjectShape, OPAQUE, type Shape, unionOf, withProperties } from "../../shape.js";
import { hasQuestionMark } from "../../syntax.js";
import { declaredMembersOf, isPrivate, listMembers, type Member, memberNamed } from "../types/members.js";
import { admitsUndefined, membersOf, type Reader } from "../types/reader.js";
import { builtInName } from "../types/structures.js";
import { namedMembersOf, readClassFacts, sortedNames } from "./class-facts.js";
import { iteratesOver } from "./collections.js";
import { isEmptyType } from "./inference.js";
import { isDataMember } from "./properties.js";

/** Reads some of a type's own members, with no regard to its `toJSON`. */
type ReadFields = (type: Type, members: Member[]) => ObjectShape;

/** The types whose `toJSON` is being read, since one may lead back to another. */
const following = new Set<Type>();

export function toJsonResultOf(engine: Engine, type: Type): Type | undefined {
  const method = memberNamed(engine, type, "toJSON");
  const signatures = method ? engine.signaturesOf(engine.typeOfSymbol(method)) : [];
  // Among overloads, such as mongoose's, this is the one that a plain `toJSON()` means.
  const isPlainCall = ({ declaration }: Signature): boolean =>
    !declaration?.typeParameters && (declaration?.parameters.every((each) => hasQuestionMark(engine, each)) ?? true);
  return (signatures.find(isPlainCall) ?? signatures[0])?.resultType();
}

/** Whether any object would pass whole under this type, or under its items or entries. */
export function saysNothing(engine: Engine, type: Type, levels = 3): boolean {
  const { Any, Unknown, NonPrimitive, StructuredType, TypeParameter } = engine.TypeFlags;
  return membersOf(engine, type).some((member) => {
    const constraint = member.flags & TypeParameter ? engine.constraintOf(member) : member;
    if (!constraint || constraint.flags & (Any | Unknown | NonPrimitive)) return true;
    if (!(constraint.flags & StructuredType) || levels === 0) return false;
    if (isEmptyType(engine, constraint) || builtInName(engine, constraint) === "Object") return true;
    return engine.indexSignaturesOf(constraint).some(({ value }) => saysNothing(engine, value, levels - 1));
  });
}

/** The type arguments whose values have to be cut. */
const heldObjectsOf = (engine: Engine, type: Type): Type[] =>
  engine
    .typeArgumentsOf(type)
    .filter((held) => held !== type && !isEmptyType(engine, held))
    .filter((held) => membersOf(engine, held).some(({ flags }) => flags & engine.TypeFlags.StructuredType));

/** Where `toJSON` says nothing, what it gives is cut to the properties of the type that has it. */
function readAsOwner({ engine }: Reader, owner: Type, toJson: ts.Node | undefined, readFields: ReadFields): Shape {
  const members = listMembers(engine, owner, undefined);
  // Packages keep their own brands and metadata under keys such as `~effect/Option` and `$type`.
  const isBookkeeping = ({ symbol, declarations }: Member): boolean =>
    /^[~$]/.test(symbol.name) && declarations.some(isThirdParty);
  const fields = members.filter((each) => !isBookkeeping(each) && isDataMember(engine, each, members, owner));
  const held = engine.typeArgumentsOf(owner).filter((each) => each !== owner);
  // A container may show what it holds under any key. The user's own can simply be given a return type.
  const mayHideItems =
    iteratesOver(engine, members, held) ||
    (heldObjectsOf(engine, owner).length > 0 &&
      (!toJson || !isThirdParty(toJson) || members.some(({ declarations }) => isPrivate(engine, declarations))));
  const isEmpty = fields.length === 0 && engine.indexSignaturesOf(owner).length === 0;
  if (isEmpty || mayHideItems) return invalid(problems.untypedToJson(engine.typeText(owner)));
  // A container shows what it holds, and seldom its own bookkeeping.
  const shape = withProperties(readFields(owner, fields), (all) =>
    held.length > 0 ? all.map((each) => ({ ...each, optional: true })) : all,
  );
  return Object.assign(shape, { isIncomplete: () => true });
}

/** A `toJSON` often gives `{ ...this }`, which has more than the type does: `Omit<User, "hash">` still gives `hash`. */
function heldToOwner({ engine }: Reader, owner: Type, toJson: ts.Node | undefined, given: Shape): Shape {
  const className = (toJson?.parent as ts.ClassDeclaration | undefined)?.name;
  const sources = [className && engine.typeAt(className), engine.isMapped(owner) && engine.sourceOfMapped(owner)];
  const removed = sources
    .flatMap((source) => (source ? sortedNames(namedMembersOf(engine, source)) : []))
    .filter((name) => !memberNamed(engine, owner, name));
  const withoutRemoved = (shape: Shape): Shape =>
    shape.kind === "object" ? withProperties(shape, (all) => all.filter(({ name }) => !removed.includes(name))) : shape;
  const body = removed.length > 0 ? unionOf(alternativesOf(given).map(withoutRemoved)) : given;
  if (!alternativesOf(body).some((shape) => shape.kind === "object" && shape.rest)) return body;

  const hidden = [...new Set([...readClassFacts(engine, owner).hidden, ...removed])].sort();
  const data = namedMembersOf(engine, owner).filter(({ flags }) => !(flags & engine.SymbolFlags.Method));
  const toJsonOf = engine.indexSignaturesOf(owner).length > 0 ? { hidden } : { hidden, fields: sortedNames(data) };
  return { kind: "shared", name: undefined, body, toJsonOf };
}

/** Whether a property of what `toJSON` gives says nothing, where the owner's types would have said something. */
function forgetsTypes(engine: Engine, owner: Type, given: Type): boolean {
  if (builtInName(engine, given)) return false;
  return declaredMembersOf(engine, given).some((property) => {
    if (!saysNothing(engine, engine.typeOfSymbol(property))) return false;
    const own = memberNamed(engine, owner, property.name);
    return own ? !saysNothing(engine, engine.typeOfSymbol(own)) : heldObjectsOf(engine, owner).length > 0;
  });
}

export function readToJson(reader: Reader, type: Type, readFields: ReadFields): Shape | undefined {
  const { engine } = reader;
  const result = toJsonResultOf(engine, type);
  if (!result) return undefined;
  const [declaration] = engine.declarationsOf(memberNamed(engine, type, "toJSON"));
  const parts = membersOf(engine, result);
  const isList = (part: Type): boolean => !!memberNamed(engine, part, "lastIndexOf");
  if (parts.some((part) => (isList(part) ? saysNothing(engine, part) : forgetsTypes(engine, type, part))))
    return invalid(problems.untypedToJson(engine.typeText(type)));
  if (saysNothing(engine, result)) return readAsOwner(reader, type, declaration, readFields);

  function readGiven(given: Type): Shape {
    const each = (given.flags & engine.TypeFlags.Intersection && engine.constraintOf(given)) || given;
    const again = memberNamed(engine, each, "toJSON");
    // `this` and `{ ...this }` seem to have the same method again, but it is not called twice.
    if (again && engine.declarationsOf(again)[0] === declaration)
      return readFields(each, listMembers(engine, each, undefined));
    return following.has(each) ? OPAQUE : reader.read(each, undefined);
  }
  following.add(type);
  try {
    const leadsOn = parts.some((part) => memberNamed(engine, part, "toJSON"));
    const given = leadsOn ? unionOf(parts.map(readGiven)) : reader.read(result, undefined);
    const shape = heldToOwner(reader, type, declaration, given);
    return admitsUndefined(engine, result) ? unionOf([shape, { kind: "null" }]) : shape;
  } finally {
    following.delete(type);
  }
}
