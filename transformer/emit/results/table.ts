// Writes a result's types as a table, each once and without prose, for where `.returns` cannot say enough.
import type { ResultType } from "../../../runtime/compiled/format.js";
import { entryOf } from "../../../runtime/json/maps.js";
import { typeOfValue } from "../../../runtime/json/schema-queries.js";
import { type ClassFacts, type CodecShape, type ObjectShape, type Shape, unwrap } from "../../shape.js";
import { propertyNamesOf } from "../containers.js";
import { renderShape } from "../render.js";
import { typeKeyword } from "../rendered.js";
import { findTellingMethods } from "./classes.js";
import type { ResultSurvey } from "./survey.js";

/** Up to this many properties, every object keeps its choices. In a larger type, only those in a union do. */
const MOST_DETAILED = 300;

const NO_OBJECTS: ResultType = { anyOf: [] };

/** Gives what the table must say of an object's class, if anything. */
export type FactsOf = (object: ObjectShape) => ClassFacts | undefined;

/** Says what an object requires in whichever way is shorter. */
function requirementsOf({ properties }: ObjectShape): Pick<ResultType, "required" | "optional"> {
  // These are in the order that the keys will have at run time, where integers come first.
  const entries = Object.entries(Object.fromEntries(properties.map(({ name, optional }) => [name, optional])));
  const required = entries.flatMap(([name, isOptional]) => (isOptional ? [] : name));
  const optional = entries.flatMap(([, isOptional], position) => (isOptional ? position : []));
  if (required.length === 0) return {};
  return JSON.stringify(required).length > JSON.stringify(optional).length ? { optional } : { required };
}

/** What a table is written from. `properties` is the count of the largest result in it. */
export type Contents = Pick<ResultSurvey, "objects" | "properties" | "rivals" | "hasChoices" | "converted">;

/** Gives the table, and the index of each root in it. */
export function tabulate(
  roots: Shape[],
  survey: Contents,
  factsOf: FactsOf,
): { table: ResultType[]; indexes: number[] } {
  const table: ResultType[] = [];
  const byText = new Map<string, number>();
  const indexes = new Map<Shape, number>();
  const unfinished = new Set<Shape>();
  const isSmall = survey.properties <= MOST_DETAILED;
  const classes = survey.hasChoices ? [...survey.objects].flatMap((object) => factsOf(object) ?? []) : [];
  const telling = findTellingMethods([...classes, ...survey.converted]);
  const add = (type: ResultType): number => entryOf(byText, JSON.stringify(type), () => table.push(type) - 1);
  /** An index for a type that is still to be written, as in a cycle. */
  const reserve = (shape: Shape): number => entryOf(indexes, shape, () => table.push(NO_OBJECTS) - 1);

  function finish(shape: Shape, type: ResultType): number {
    const reserved = indexes.get(shape);
    if (reserved !== undefined) table[reserved] = type;
    return entryOf(indexes, shape, () => add(type));
  }

  /** `isDetailed` keeps the choices, which serve only to tell the branches of a union apart. */
  function indexOf(shape: Shape, isDetailed: boolean): number {
    const at = (inner: Shape): number => indexOf(inner, isDetailed);
    switch (shape.kind) {
      case "annotated":
        return at(shape.shape);
      case "object":
        return survey.objects.has(shape) ? reserve(shape) : add(NO_OBJECTS);
      case "shared":
        return shape.toJsonOf ? add({ anyOf: [at(shape.body)], toJsonOf: shape.toJsonOf }) : at(shape.body);
      case "codec":
        return indexOfCodec(shape);
      case "array":
      case "tuple":
        return indexOfList(shape, isDetailed);
      case "union": {
        // Where `content()` or `image()` cannot be sent as parts it is text, and must not be taken for another branch.
        const atMember = (member: Shape): number =>
          unwrap(member).kind === "opaque" ? add({ type: "string" }) : at(member);
        const members = [...new Set(shape.members.map(atMember))];
        const types = members.map((index) => table[index] as ResultType);
        if (members.length === 1) return members[0] as number;
        if (types.every((type) => type.enum)) return add({ enum: types.flatMap((type) => type.enum ?? []) });
        return add({ anyOf: members });
      }
      case "choice": {
        const values = shape.choices.map(({ value }) => value);
        return add(isDetailed ? { enum: values } : { type: typeKeyword(values.map(typeOfValue)) });
      }
      case "any":
        return add({});
      case "invalid":
      case "opaque":
        return add(NO_OBJECTS);
      default:
        return add({ type: shape.kind === "bigint" || shape.kind === "instance" ? "string" : shape.kind });
    }
  }

  function indexOfList(shape: Extract<Shape, { kind: "array" | "tuple" }>, isDetailed: boolean): number {
    if (unfinished.has(shape) || indexes.has(shape)) return reserve(shape);
    unfinished.add(shape);
    const at = (inner: Shape): number => indexOf(inner, isDetailed);
    const rest = shape.kind === "array" ? shape.item : shape.rest;
    const prefixItems = shape.kind === "tuple" ? shape.elements.map(at) : undefined;
    return finish(shape, {
      type: "array",
      prefixItems,
      ...(shape.kind === "tuple" && shape.required > 0 && { minItems: shape.required }),
      ...(rest ? { items: at(rest) } : { maxItems: prefixItems?.length }),
    });
  }

  function typeOfObject(object: ObjectShape, facts: ClassFacts | undefined, isDetailed: boolean): ResultType {
    const { properties, rest } = object;
    const methods = facts?.methods.filter((name) => telling.has(name)) ?? [];
    const indexed = properties.map(({ name, shape }) => [name, indexOf(shape, isDetailed)]);
    return {
      ...(indexed.length > 0 || !rest ? { properties: Object.fromEntries(indexed) } : { type: "object" }),
      ...requirementsOf(object),
      ...(rest && { additionalProperties: indexOf(rest.value, false) }),
      ...(rest?.key && { propertyNames: propertyNamesOf(renderShape(rest.key, "output"), []) }),
      ...((facts?.isMap || facts?.symbol) && { class: facts.isMap ? "Map" : true }),
      ...(methods.length > 0 && { methods }),
      ...(facts?.hidden.length && { hidden: facts.hidden }),
      ...(object.isIncomplete?.() && { incomplete: true }),
    };
  }

  function indexOfCodec(shape: CodecShape): number {
    if (unfinished.has(shape) || indexes.has(shape)) return reserve(shape);
    unfinished.add(shape);
    const outline = shape.outline as ObjectShape;
    const facts = { ...(outline.classFacts?.() as ClassFacts), hidden: [] };
    // Its methods are enough to know it by, unless there are other objects beside it.
    const known = survey.hasChoices || facts.methods.length === 0 ? outline : { ...outline, properties: [] };
    return finish(shape, {
      ...typeOfObject(known, facts, true),
      codec: shape.index,
      encoded: indexOf(shape.shape, true),
    });
  }

  // From the furthest to the nearest, so that most types are written before they are referred to, and twins can merge.
  for (const object of [...survey.objects].reverse()) {
    const isDetailed = survey.hasChoices && (isSmall || survey.rivals.has(object));
    finish(object, typeOfObject(object, factsOf(object), isDetailed));
  }
  const ofRoots = roots.map((root) => indexOf(root, survey.hasChoices));
  return { table: JSON.parse(JSON.stringify(table)), indexes: ofRoots };
}
