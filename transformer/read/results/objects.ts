// Reads an object type as it is sent to a model.
import type * as ts from "typescript";
import { entryOf } from "../../../runtime/json/maps.js";
import { problems } from "../../diagnostics/catalogue.js";
import type { Signature, Type } from "../../engines/engine.js";
import { once } from "../../memoise.js";
import { alternativesOf, invalid, type ObjectShape, OPAQUE, type Property, type Shape, unionOf } from "../../shape.js";
import { hasQuestionMark } from "../../syntax.js";
import { readIndexSignatures } from "../types/index-signatures.js";
import {
  declaredMembersOf,
  isCallable,
  isMarker,
  isPrivate,
  listMembers,
  type Member,
  memberNamed,
} from "../types/members.js";
import { inherits, openObject } from "../types/objects.js";
import { readProperty } from "../types/properties.js";
import { admitsUndefined, membersOf, type Reader } from "../types/reader.js";
import type { Resolved } from "../types/written.js";
import { readClassFacts } from "./class-facts.js";
import { readCollection } from "./collections.js";
import { getterOf, isSafeToRead } from "./getters.js";
import { isEmptyType, spreadValuesOf } from "./inference.js";
import { isLive } from "./live.js";

const ERROR: Shape = { kind: "object", properties: [{ name: "name", shape: { kind: "string" }, optional: false }] };

/** The results that toolsig's own functions make. Each adapter sends them in its own way, and no schema describes that. */
const OWN_RESULTS = new Set(["ToolImage", "ToolContent"]);

function readSentProperty(
  reader: Reader,
  member: Member,
  siblings: Member[],
  type: Type,
  written: Resolved | undefined,
): Property | undefined {
  const { engine } = reader;
  const { Method, Accessor } = engine.SymbolFlags;
  const { symbol, declarations } = member;
  if (symbol.flags & Method || isMarker(engine, member, type) || isPrivate(engine, declarations)) return undefined;
  const getter = getterOf(engine, declarations);
  const isSetterOnly = symbol.flags & Accessor && declarations.length > 0 && !getter;
  if (isSetterOnly || (getter && !isSafeToRead(engine, member, getter, siblings))) return undefined;
  const property = readProperty(reader, member, type, written);
  // A getter is left out if it throws or closes a cycle.
  return property && getter ? { ...property, optional: true } : property;
}

function readRest(reader: Reader, type: Type, written: Resolved | undefined): ObjectShape["rest"] {
  const declared = readIndexSignatures(reader, type, written);
  const spread = declared ? [] : spreadValuesOf(reader.engine, type);
  return spread.length > 0 ? { value: unionOf(spread.map((value) => reader.read(value, undefined))) } : declared;
}

/** The types whose properties each reader has been told to expect. */
const announced = new WeakMap<Reader, Type[]>();

/** An SDK's type can reach thousands of others, so properties are read only when the emitter comes to them. */
function readFields(reader: Reader, type: Type, members: Member[], written: Resolved | undefined): ObjectShape {
  const expected = entryOf(announced, reader, () => []);
  const properties = once(() => {
    reader.engine.prefetch?.properties([type, ...expected.splice(0)]);
    return members.flatMap((member) => readSentProperty(reader, member, members, type, written) ?? []);
  });
  const rest = once(() => readRest(reader, type, written));
  return {
    kind: "object",
    get properties() {
      return properties();
    },
    get rest() {
      return rest();
    },
    announce: () => void expected.push(type),
    classFacts: once(() => readClassFacts(reader.engine, type)),
  };
}

/** The types whose `toJSON` is being read, since one may lead back to another. */
const following = new Set<Type>();

function readToJson(reader: Reader, type: Type): Shape | undefined {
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
    if (again && engine.declarationsOf(again)[0] === declaration) {
      return readFields(reader, each, listMembers(engine, each, undefined), undefined);
    }
    return following.has(each) ? OPAQUE : reader.read(each, undefined);
  }
  following.add(type);
  try {
    const parts = membersOf(engine, result);
    const leadsOn = parts.some((part) => memberNamed(engine, part, "toJSON"));
    const shape = leadsOn ? unionOf(parts.map(readGiven)) : reader.read(result, undefined);
    return unionOf([
      keepingSecrets(reader, type, shape, removedFrom(reader, type, declaration)),
      ...(admitsUndefined(engine, result) ? [{ kind: "null" } as const] : []),
    ]);
  } finally {
    following.delete(type);
  }
}

/** The keys that a type has lost while it kept `toJSON`, as `hash` is lost from `Omit<User, "hash">`. */
function removedFrom({ engine }: Reader, type: Type, toJson: ts.Node | undefined): string[] {
  const namesIn = (each: Type | undefined): string[] =>
    each ? declaredMembersOf(engine, each).map(({ name }) => name) : [];
  const owner = (toJson?.parent as ts.ClassDeclaration | undefined)?.name;
  const sources = [owner && engine.typeAt(owner), engine.isMapped(type) ? engine.sourceOfMapped(type) : undefined];
  const kept = new Set(namesIn(type));
  return [...new Set(sources.flatMap(namesIn))].filter((name) => !kept.has(name));
}

/** A `toJSON` often gives `{ ...this }`, with the keys that were `removed`. If it is typed as `any`, private fields too. */
function keepingSecrets({ engine }: Reader, type: Type, given: Shape, removed: string[]): Shape {
  const isOpen = (each: Shape): boolean =>
    each.kind === "any" || (each.kind === "object" && !!each.rest && alternativesOf(each.rest.value).some(isOpen));
  const isRemoved = ({ name }: Property): boolean => removed.includes(name);
  const without = (each: Shape): Shape =>
    each.kind === "object" ? { ...each, properties: each.properties.filter((property) => !isRemoved(property)) } : each;
  const shape = removed.length > 0 ? unionOf(alternativesOf(given).map(without)) : given;
  const hidden = alternativesOf(shape).some(isOpen) ? [...readClassFacts(engine, type).hidden, ...removed] : [];
  if (hidden.length === 0) return shape;
  const classFacts = () => ({ hidden, methods: [] });
  return unionOf([{ kind: "object", properties: [], rest: { value: { kind: "any" } }, classFacts }, shape]);
}

export function readSentObject(reader: Reader, type: Type, given: Resolved | undefined): Shape {
  const { engine } = reader;
  const { written, members, described } = openObject(engine, type, given);
  const symbol = engine.symbolOfType(type);

  if (isCallable(engine, type) || (OWN_RESULTS.has(symbol?.name ?? "") && memberNamed(engine, type, "toJSON")))
    return OPAQUE;
  if (inherits(members, "stack") && members.some(({ symbol }) => symbol.name === "name")) return ERROR;
  if (isEmptyType(engine, type)) return { kind: "any" };
  const source = members.length === 0 && engine.isMapped(type) ? engine.sourceOfMapped(type) : undefined;
  if (source && source.flags & engine.TypeFlags.Instantiable)
    return invalid(problems.openTypeParameter(engine.typeText(type)));
  if (isLive(engine, type)) return invalid(problems.liveResult(`\`${engine.typeText(type)}\``));
  const special = readToJson(reader, type) ?? readCollection(reader, type, members, written);
  return special ?? described(readFields(reader, type, members, written));
}
