import type * as ts from "typescript";
import { docBefore } from "../../comments/locate.js";
import { annotationsOf } from "../../comments/tags.js";
import { problems } from "../../diagnostics/catalogue.js";
import type { Engine, TupleElement, Type } from "../../engines/engine.js";
import { alternativesOf, annotate, type ClassFacts, invalid, type Shape, unionOf } from "../../shape.js";
import { nameText } from "../../syntax.js";
import { keyShapeOf } from "./index-signatures.js";
import { admitsUndefined, anyObject, type Reader, readSlot } from "./reader.js";
import { hint, itemOf, type Resolved, typeArgumentOf, type Written } from "./written.js";

/** These may come from Node's types, and not the standard library, so a member tells them from a user's own. */
const PLATFORM_TYPES = new Map([
  ["URL", "searchParams"],
  ["AbortSignal", "aborted"],
  ["Buffer", "readUInt8"],
]);

/** The name of a type that the language or the platform provides. */
export function builtInName(engine: Engine, type: Type): string | undefined {
  const symbol = type.flags & engine.TypeFlags.Object ? engine.symbolOfType(type) : undefined;
  if (!symbol || !(symbol.flags & (engine.SymbolFlags.Interface | engine.SymbolFlags.Class))) return undefined;
  if (engine.isFromStandardLibrary(symbol)) return symbol.name;
  const telltale = PLATFORM_TYPES.get(symbol.name);
  return telltale && engine.propertiesOf(type).some(({ name }) => name === telltale) ? symbol.name : undefined;
}

function readTuple(reader: Reader, elements: readonly TupleElement[], written: Written | undefined): Shape {
  const { engine } = reader;
  const { ElementFlags } = engine;
  const nodes =
    written?.node.kind === engine.SyntaxKind.TupleType && !written.isHint
      ? (written.node as ts.TupleTypeNode).elements
      : [];

  const shapes = elements.map(({ type, flags, label }, index) => {
    const node = nodes.length === elements.length ? nodes[index] : undefined;
    const source = node ?? (label?.kind === engine.SyntaxKind.Parameter ? label : undefined);
    const own = source ? { node: source, scope: written?.scope } : written && hint(written);
    const isRest = flags & ElementFlags.Variable;
    const shape = readSlot(reader, type, isRest && own ? itemOf(engine, reader.resolve(own)) : own);
    const annotations = annotationsOf(node ? docBefore(node) : []);
    return annotate(shape, { ...annotations, description: annotations.description ?? nameText(label?.name) });
  });

  const restAt = elements.findIndex(({ flags }) => flags & ElementFlags.Variable);
  if (restAt >= 0 && restAt < elements.length - 1) {
    if (reader.direction === "output") return { kind: "array", item: unionOf(shapes) };
    return invalid(
      problems.inexpressible("a tuple with elements after its rest", "Put the rest element last, or use an object"),
    );
  }
  const required = elements.filter(({ flags }) => flags & ElementFlags.Required).length;
  return { kind: "tuple", required, rest: restAt < 0 ? undefined : shapes.pop(), elements: shapes };
}

/** In a result's union, this keeps a plain object from passing for the map, which would send its every key. */
const mapFacts = (): ClassFacts => ({ isMap: true, hidden: [], methods: [] });

export function readMap(reader: Reader, key: Shape, value: Shape): Shape {
  const keys = alternativesOf(key);
  const isText = (shape: Shape): boolean =>
    shape.kind === "string" ||
    (shape.kind === "choice" && shape.choices.every(({ value, byName }) => typeof value === "string" && !byName));
  if (keys.every(isText))
    return { kind: "object", properties: [], rest: { key, value }, as: "Map", classFacts: mapFacts };
  const item: Shape = { kind: "tuple", elements: [key, value], required: 2 };
  if (reader.direction === "input") return { kind: "array", item, as: "Map" };
  // A result's map is an object if all its keys are text or numbers, as those of an empty one are. The keys 1 and "1"
  // would merge, so a map that may have both may also be pairs.
  const isNumber = (shape: Shape): boolean => !isText(shape) && keyShapeOf(shape) !== undefined;
  const mayBeObject = keys.some((each) => each.kind === "any" || keyShapeOf(each));
  const rest = mayBeObject ? { key: keyShapeOf(key), value } : undefined;
  const object: Shape = { kind: "object", properties: [], rest, classFacts: mapFacts };
  return keys.every(isNumber) ? object : unionOf([{ kind: "array", item }, object]);
}

function readBuiltIn(reader: Reader, name: string, type: Type, written: Written | undefined): Shape | undefined {
  const { engine, direction } = reader;
  const argument = (index: number, source = typeArgumentOf(written, index)): Shape =>
    readSlot(reader, engine.typeArgumentsOf(type)[index] as Type, source);
  switch (name) {
    case "Array":
    case "ReadonlyArray":
      return { kind: "array", item: argument(0, itemOf(engine, written)) };
    case "Set":
    case "ReadonlySet":
      return { kind: "array", item: argument(0), as: "Set" };
    case "Map":
    case "ReadonlyMap":
      return readMap(reader, argument(0), argument(1));
    case "Date":
    case "URL":
    case "Uint8Array":
      return { kind: "instance", of: name };
    case "Buffer":
      return { kind: "instance", of: direction === "output" ? "Uint8Array" : name };
    case "String":
    case "Number":
    case "Boolean":
      return { kind: name.toLowerCase() as Lowercase<typeof name> };
    case "Object":
      return anyObject(reader);
    case "AbortSignal":
      return direction === "input" ? invalid(problems.misplacedContext("an `AbortSignal`")) : undefined;
    default:
      return undefined;
  }
}

function readContainer(reader: Reader, type: Type, written: Written | undefined): Shape | undefined {
  const { engine } = reader;
  const elements = engine.elementsOf(type);
  if (elements) return readTuple(reader, elements, written);
  // `Readonly<Set<T>>` is a mapped type, but only a real `Set` has its methods, so it is read as one.
  const isMappedBuiltIn =
    written &&
    !written.isHint &&
    engine.isMapped(type) &&
    engine.propertiesOf(type).some(({ name }) => name === "forEach" || name === "href");
  const source = isMappedBuiltIn ? engine.typeAt(written.node) : type;
  const name = builtInName(engine, source);
  return name ? readBuiltIn(reader, name, source, written) : undefined;
}

/** An array or a date with more added: a brand, or as in `T[] & { 0: T }`, items that must be there. */
export function readRefinedContainer(reader: Reader, type: Type, written: Written | undefined): Shape | undefined {
  const { engine } = reader;
  for (const part of engine.partsOf(type)) {
    const container = readContainer(reader, part, written && hint(written));
    if (container?.kind === "array" && !container.as) {
      const positions = engine.propertiesOf(type).filter(({ name }) => /^\d+$/.test(name));
      const demanded = positions.filter((position) => !admitsUndefined(engine, engine.typeOfSymbol(position)));
      const required = Math.max(0, ...demanded.map(({ name }) => Number(name) + 1));
      return { kind: "tuple", elements: Array(required).fill(container.item), required, rest: container.item };
    }
    if (container) return container;
  }
  return undefined;
}

/** Reads an object type or an intersection of them. */
export function readStructure(reader: Reader, type: Type, written: Resolved | undefined): Shape {
  if (!(type.flags & reader.engine.TypeFlags.Intersection))
    return readContainer(reader, type, written) ?? reader.readObject(reader, type, written);
  // A result's reader does this itself, since it must also ask whether the container is all that there is.
  const refined = reader.direction === "input" && readRefinedContainer(reader, type, written);
  return refined || reader.readObject(reader, type, written);
}
