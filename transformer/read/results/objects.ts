// Reads an object type as it is sent to a model.
import { entryOf } from "../../../runtime/json/maps.js";
import { problems } from "../../diagnostics/catalogue.js";
import { isThirdParty } from "../../diagnostics/report.js";
import type { Type } from "../../engines/engine.js";
import { once } from "../../memoise.js";
import { invalid, type ObjectShape, OPAQUE, type Property, type Shape, unionOf, unwrap } from "../../shape.js";
import { readIndexSignatures } from "../types/index-signatures.js";
import { isCallable, isMarker, isPrivate, listMembers, type Member, memberNamed } from "../types/members.js";
import { inherits, openObject } from "../types/objects.js";
import { readProperty } from "../types/properties.js";
import type { Reader } from "../types/reader.js";
import type { Resolved } from "../types/written.js";
import { readClassFacts } from "./class-facts.js";
import { hidesItems, partial, readCollection, readIntersected } from "./collections.js";
import { getterOf, isSafeToRead } from "./getters.js";
import { isEmptyType, spreadValuesOf } from "./inference.js";
import { isLive } from "./live.js";
import { readToJson } from "./to-json.js";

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

export function readSentObject(reader: Reader, type: Type, given: Resolved | undefined): Shape {
  const { engine } = reader;
  const { written, members, described } = openObject(engine, type, given);
  const refined = readIntersected(reader, type, given);
  if (refined) return refuseFieldsBeside(reader, refined, type, members);

  const hasToJson = members.some(({ symbol }) => symbol.name === "toJSON");
  if (isCallable(engine, type) || (hasToJson && OWN_RESULTS.has(engine.symbolOfType(type)?.name ?? ""))) return OPAQUE;
  if (inherits(members, "stack") && members.some(({ symbol }) => symbol.name === "name")) return ERROR;
  if (isEmptyType(engine, type)) return { kind: "any" };
  const source = members.length === 0 && engine.isMapped(type) ? engine.sourceOfMapped(type) : undefined;
  if (source && source.flags & engine.TypeFlags.Instantiable)
    return invalid(problems.openTypeParameter(engine.typeText(type)));
  if (isLive(engine, type)) return invalid(problems.liveResult(`\`${engine.typeText(type)}\``));

  const readOwnFields = (own: Type): Shape => readFields(reader, own, listMembers(engine, own, undefined), undefined);
  const json = hasToJson && readToJson(reader, type, readOwnFields);
  if (json) return json;
  const collection = readCollection(reader, type, members, written);
  if (collection) return refuseFieldsBeside(reader, collection, type, members);
  const fields = described(readFields(reader, type, members, written));
  return hidesItems(engine, type, members) ? partial(engine, type, fields, "its items") : fields;
}
