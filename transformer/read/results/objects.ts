// Reads an object type as it is sent to a model.
import { entryOf } from "../../../runtime/json/maps.js";
import { problems } from "../../diagnostics/catalogue.js";
import { isThirdParty } from "../../diagnostics/report.js";
import type { Type } from "../../engines/engine.js";
import { once } from "../../memoise.js";
import {
  ANY_SHAPE,
  invalid,
  type ObjectShape,
  OPAQUE,
  type Property,
  type Shape,
  unionOf,
  unwrap,
} from "../../shape.js";
import { codecOf, encoderOf } from "../types/codecs.js";
import { readIndexSignatures } from "../types/index-signatures.js";
import { isCallable, listMembers, type Member, memberNamed } from "../types/members.js";
import { openObject } from "../types/objects.js";
import { readProperty } from "../types/properties.js";
import { admitsUndefined, membersOf, type Reader } from "../types/reader.js";
import type { Resolved } from "../types/written.js";
import { readClassFacts } from "./class-facts.js";
import { findErasedArgument, findSkippedCodec } from "./codec-uses.js";
import { hidesItems, partial, readCollection, readIntersected, withProblem } from "./collections.js";
import { getterOf } from "./getters.js";
import { isEmptyType, spreadValuesOf } from "./inference.js";
import { isLive } from "./live.js";
import { isAttachment, isDataMember, isSentMember } from "./properties.js";
import { readToJson } from "./to-json.js";
import { findUnstatedProperty } from "./unstated.js";
import { findErrorFields, findValueClass, isErrorType } from "./value-classes.js";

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
  const { symbol, declarations } = member;
  if (!isSentMember(engine, member, siblings, type) || isAttachment(engine, member)) return undefined;
  const property = readProperty(reader, member, type, written);
  if (!property) return undefined;
  // A getter is left out if it throws or closes a cycle. Mongoose's types promise a `__v` that subdocuments lack.
  if (getterOf(engine, declarations) || symbol.name === "__v") property.optional = true;
  property.unstated = findUnstatedProperty(engine, symbol, declarations);
  return property;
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
    isIncomplete: () => members.some((member) => isAttachment(reader.engine, member)),
    announce: () => void expected.push(type),
    classFacts: once(() => readClassFacts(reader.engine, type)),
  };
}

/** JSON has a collection's items or an object's properties, and never both. */
function refuseFieldsBeside(reader: Reader, collection: Shape, type: Type, members: Member[]): Shape {
  // These only restate the items, as in `T[] & { 0: T }`.
  const restating = memberNamed(reader.engine, type, "has") ? /^size$/ : /^(\d+|length)$/;
  // What a package adds to a list is its own bookkeeping, as a database driver's `command` and `statement` are.
  const added = members.filter(
    ({ isBuiltIn, symbol, declarations }) =>
      !isBuiltIn && !restating.test(symbol.name) && !declarations.some(isThirdParty),
  );
  if (added.length === 0 || memberNamed(reader.engine, type, "toJSON")) return collection;
  // A property with only one possible value is a brand.
  const isData = (shape: Shape): boolean =>
    shape.kind === "choice" ? shape.choices.length > 1 : shape.kind !== "opaque" && shape.kind !== "invalid";
  const lost = readFields(reader, type, added, undefined).properties.find(({ shape }) => isData(unwrap(shape)));
  return lost ? partial(reader.engine, type, collection, `its \`${lost.name}\``) : collection;
}

function readUncoded(reader: Reader, type: Type, given: Resolved | undefined): Shape {
  const { engine } = reader;
  const { written, members, described } = openObject(engine, type, given);
  const refined = readIntersected(reader, type, given);
  if (refined) return refuseFieldsBeside(reader, refined, type, members);

  const hasToJson = members.some(({ symbol }) => symbol.name === "toJSON");
  if (isCallable(engine, type) || (hasToJson && OWN_RESULTS.has(engine.symbolOfType(type)?.name ?? ""))) return OPAQUE;
  if (isErrorType(members)) return withProblem(ERROR, findErrorFields(engine, type, members));
  if (isEmptyType(engine, type)) return { kind: "any" };
  const source = members.length === 0 && engine.isMapped(type) ? engine.sourceOfMapped(type) : undefined;
  if (source && source.flags & engine.TypeFlags.Instantiable)
    return invalid(problems.openTypeParameter(engine.typeText(type)));
  if (isLive(engine, type)) return invalid(problems.liveResult(`\`${engine.typeText(type)}\``));

  // A copy of an instance has none of its methods to be known by.
  const readCopy = (own: Type, some: Member[]): ObjectShape =>
    Object.assign(readFields(reader, own, some, undefined), {
      classFacts: once(() => ({ ...readClassFacts(engine, own), methods: [] })),
    });
  const json = hasToJson && readToJson(reader, type, readCopy);
  if (json && reader.codecs.length > 0)
    return { kind: "shared", name: undefined, body: json, classFacts: () => readClassFacts(engine, type, true) };
  if (json) return json;
  const collection = readCollection(reader, type, members, written);
  if (collection) return refuseFieldsBeside(reader, collection, type, members);
  const fields = described(readFields(reader, type, members, written));
  if (hidesItems(engine, type, members)) return partial(engine, type, fields, "its items");
  return withProblem(fields, findValueClass(engine, type, members));
}

export const readSentObject = (reader: Reader, type: Type, given: Resolved | undefined): Shape =>
  withProblem(readUncoded(reader, type, given), findSkippedCodec(reader, type));

/** The public properties that every instance has. Only their plain values tell one class from another. */
function readOutline(reader: Reader, type: Type): ObjectShape {
  const { engine } = reader;
  const members = listMembers(engine, type, undefined);
  const properties = members
    .filter((member) => isDataMember(engine, member, members, type))
    .map(({ symbol }) => ({ symbol, own: engine.typeOfSymbol(symbol) }))
    .filter(({ symbol, own }) => !(symbol.flags & engine.SymbolFlags.Optional) && !admitsUndefined(engine, own))
    .map(({ symbol, own }) => {
      const isPlain = membersOf(engine, own).every(({ flags }) => !(flags & engine.TypeFlags.StructuredType));
      return { name: symbol.name, shape: isPlain ? reader.read(own, undefined) : ANY_SHAPE, optional: false };
    });
  return { kind: "object", properties, classFacts: once(() => readClassFacts(engine, type, true)) };
}

export function readEncodedClass(reader: Reader, type: Type): Shape | undefined {
  const { engine, codecs } = reader;
  const codec = encoderOf(engine, codecs, type);
  if (!codec?.encoded) return undefined;
  const erased = findErasedArgument(engine, codec, type);
  if (erased) return invalid(erased);
  const decodes = codecOf(engine, codecs, type) === codec && codec.decoded !== undefined;
  return { kind: "codec", index: codec.index, ...codec.encoded(), decodes, outline: readOutline(reader, codec.type) };
}
