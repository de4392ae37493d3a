// Reads a type with a `toJSON` as what that gives.
import type * as ts from "typescript";
import type { Signature, Type } from "../../engines/engine.js";
import { alternativesOf, OPAQUE, type Shape, unionOf } from "../../shape.js";
import { hasQuestionMark } from "../../syntax.js";
import { memberNamed } from "../types/members.js";
import { admitsUndefined, membersOf, type Reader } from "../types/reader.js";
import { namedMembersOf, readClassFacts, sortedNames } from "./class-facts.js";

/** The types whose `toJSON` is being read, since one may lead back to another. */
const following = new Set<Type>();

/** A `toJSON` often gives `{ ...this }`, which has more than the type does: `Omit<User, "hash">` still gives `hash`. */
function heldToOwner({ engine }: Reader, owner: Type, toJson: ts.Node | undefined, given: Shape): Shape {
  const className = (toJson?.parent as ts.ClassDeclaration | undefined)?.name;
  const sources = [className && engine.typeAt(className), engine.isMapped(owner) && engine.sourceOfMapped(owner)];
  const removed = sources
    .flatMap((source) => (source ? sortedNames(namedMembersOf(engine, source)) : []))
    .filter((name) => !memberNamed(engine, owner, name));
  const withoutRemoved = (shape: Shape): Shape =>
    shape.kind === "object"
      ? { ...shape, properties: shape.properties.filter(({ name }) => !removed.includes(name)) }
      : shape;
  const body = removed.length > 0 ? unionOf(alternativesOf(given).map(withoutRemoved)) : given;
  if (!alternativesOf(body).some((shape) => shape.kind === "any" || (shape.kind === "object" && shape.rest)))
    return body;

  const hidden = [...new Set([...readClassFacts(engine, owner).hidden, ...removed])].sort();
  const data = namedMembersOf(engine, owner).filter(({ flags }) => !(flags & engine.SymbolFlags.Method));
  const toJsonOf = engine.indexSignaturesOf(owner).length > 0 ? { hidden } : { hidden, fields: sortedNames(data) };
  return { kind: "shared", name: undefined, body, toJsonOf };
}

/** `readFields` reads a type's own properties, with no regard to its `toJSON`. */
export function readToJson(reader: Reader, type: Type, readFields: (type: Type) => Shape): Shape | undefined {
  const { engine } = reader;
  const method = memberNamed(engine, type, "toJSON");
  const signatures = method ? engine.signaturesOf(engine.typeOfSymbol(method)) : [];
  // Among overloads, such as mongoose's, this is the one that a plain `toJSON()` means.
  const isPlainCall = ({ declaration }: Signature): boolean =>
    !declaration?.typeParameters && (declaration?.parameters.every((each) => hasQuestionMark(engine, each)) ?? true);
  const result = (signatures.find(isPlainCall) ?? signatures[0])?.resultType();
  if (!method || !result) return undefined;
  const [declaration] = engine.declarationsOf(method);
  function readGiven(given: Type): Shape {
    const each = (given.flags & engine.TypeFlags.Intersection && engine.constraintOf(given)) || given;
    const again = memberNamed(engine, each, "toJSON");
    // `this` and `{ ...this }` seem to have the same method again, but it is not called twice.
    if (again && engine.declarationsOf(again)[0] === declaration) return readFields(each);
    return following.has(each) ? OPAQUE : reader.read(each, undefined);
  }
  following.add(type);
  try {
    const parts = membersOf(engine, result);
    const leadsOn = parts.some((part) => memberNamed(engine, part, "toJSON"));
    const given = leadsOn ? unionOf(parts.map(readGiven)) : reader.read(result, undefined);
    const shape = heldToOwner(reader, type, declaration, given);
    return admitsUndefined(engine, result) ? unionOf([shape, { kind: "null" }]) : shape;
  } finally {
    following.delete(type);
  }
}
