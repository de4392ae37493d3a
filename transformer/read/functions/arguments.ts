import type * as ts from "typescript";
import type { ArgumentSource } from "../../../runtime/compiled/format.js";
import { docsBeside } from "../../comments/locate.js";
import type { Tag } from "../../comments/parse.js";
import { hidingTagOf, isConstraint, isSameTag } from "../../comments/tags.js";
import { problems } from "../../diagnostics/catalogue.js";
import { isThirdParty, type Report } from "../../diagnostics/report.js";
import { ANY_SHAPE, annotate, invalid, type ObjectShape, type Property, type Shape, unwrap } from "../../shape.js";
import { nameText } from "../../syntax.js";
import { integerTagAt } from "../guards.js";
import { isIntMark } from "../types/enums.js";
import { annotationOfValue } from "../types/operators.js";
import { membersOf, type Reader } from "../types/reader.js";
import { withoutUnwritableParts } from "../types/unwritable.js";
import type { Scope } from "../types/written.js";
import { type TracedParameter, traceParameters } from "./counterparts.js";
import { readDocType } from "./doc-types.js";
import { ALWAYS_ABSENT, suppliedSourceOf } from "./hidden.js";
import { isSameParameter, type Parameter } from "./parameters.js";
import {
  distributeInitializer,
  emptyRefinement,
  lateDefaultsIn,
  memberOf,
  mergeRefinement,
  type Refinement,
  refineFromSyntax,
  refineMembers,
  refinementsFrom,
  refineProperty,
  retypeFromDocs,
  shapeFromDocs,
} from "./refinements.js";
import { scopeOf } from "./signature.js";
import type { Trail } from "./trail/layers.js";

export interface Argument extends TracedParameter {
  /** How the model's object, or the caller, supplies it. */
  source: ArgumentSource;
  /** `undefined` where the model does not give it. */
  shape: Shape | undefined;
}

export interface Arguments {
  /** The object that the model writes. */
  shape: Shape;
  /** The names of its properties. */
  keys: string[];
  given: Argument[];
  /** The arguments that have a default which the schema does not show. */
  lateDefaults: string[][];
}

function readParameter(
  reader: Reader,
  { type, declaration, counterparts }: TracedParameter,
  scope: Scope | undefined,
  refinement: Refinement | undefined,
): Shape {
  const { engine } = reader;
  const { TypeFlags } = engine;
  const node = declaration && engine.typeNodeOf(declaration);
  if (!declaration) return reader.read(type, undefined);
  // `...args: any` is still a list.
  if (node?.kind === engine.SyntaxKind.AnyKeyword && declaration.dotDotDotToken)
    return { kind: "array", item: ANY_SHAPE };
  if (node) {
    // Parts with no JSON form are left out only where the user's own signature names the type. A client's method takes
    // options such as `apiKey`, and the build error on those parts is all that keeps such options from a model.
    const isChosenByUser = (): boolean =>
      ![node, ...counterparts.flatMap((each) => each.declaration ?? [])].some(isThirdParty) &&
      membersOf(engine, engine.typeAt(node)).every((member) => membersOf(engine, type).includes(member));
    const shape = reader.read(type, { node, scope });
    return reader.hasMetInvalid && !reader.isSkimming() && isChosenByUser() ? withoutUnwritableParts(shape) : shape;
  }
  const documented = refinement && shapeFromDocs(refinement);
  if (documented && (documented.kind !== "invalid" || !declaration.initializer)) return documented;
  const [item = type] = declaration.dotDotDotToken ? engine.typeArgumentsOf(type) : [];
  const saysNothing = membersOf(engine, item).every(({ flags }) => flags & (TypeFlags.Any | TypeFlags.Null));
  if (saysNothing && !engine.isUnresolved(item)) return invalid(problems.implicitAny());
  const { initializer } = declaration;
  const annotation = initializer && annotationOfValue(engine, initializer);
  return reader.read(type, annotation ? { node: annotation } : initializer && { node: initializer, isHint: true });
}

/** The constraints that a parameter has from its type as a whole, as from `Email` or `Int`. */
function constraintsOfType({ engine, resolve }: Reader, { type, declaration }: Parameter): Tag[] {
  const node = declaration && engine.typeNodeOf(declaration);
  if (!node) return [];
  const tags: Tag[] = resolve({ node }).docs.flatMap((doc) => doc.tags.filter(isConstraint));
  const isInt = membersOf(engine, type).some((member) => isIntMark(engine, member));
  return isInt ? [...tags, integerTagAt(node)] : tags;
}

/** Adds what each declaration of an argument says about it. Only one of their types is read, so the others lend their constraints. */
function refineFromCounterparts(reader: Reader, refinement: Refinement, parameter: TracedParameter): void {
  for (const other of parameter.counterparts) {
    if (other.declaration) refineFromSyntax(reader.engine, refinement, other.declaration, !other.isRelated);
    if (isSameParameter(other, parameter)) continue;
    const held = [...refinement.tags, ...constraintsOfType(reader, parameter)];
    const lent = constraintsOfType(reader, other).filter((tag) => !held.some((each) => isSameTag(each, tag)));
    refinement.tags = [...refinement.tags, ...lent.map((tag) => ({ ...tag, inherited: true }))];
  }
  if (parameter.loan) mergeRefinement(refinement, parameter.loan);
}

/** The object whose properties could stand in the parameter's place. */
function flatObjectOf(shape: Shape): ObjectShape | undefined {
  const core = unwrap(shape);
  return core.kind === "object" && !core.rest ? core : undefined;
}

/** The comment of the named type, which flattening would otherwise lose. */
function descriptionOf(shape: Shape): string | undefined {
  if (shape.kind === "annotated") return shape.description || descriptionOf(shape.shape);
  return shape.kind === "shared" ? descriptionOf(shape.body) : undefined;
}

/** The tags on an object as a whole that must be reported, which flattening would otherwise lose. */
function faultyTagsOf(shape: Shape): Tag[] {
  if (shape.kind === "shared") return faultyTagsOf(shape.body);
  return shape.kind === "annotated"
    ? [...shape.tags.filter((tag) => tag.problem || isConstraint(tag)), ...faultyTagsOf(shape.shape)]
    : [];
}

const needsItems = (shape: Shape): boolean =>
  unwrap(shape).kind !== "array" ||
  (shape.kind === "annotated" && shape.tags.some(({ name, text }) => name === "minItems" && Number(text) > 0));

/** Turns a function's parameters into the one object that a model writes. */
export function readArguments(
  reader: Reader,
  parameters: readonly TracedParameter[],
  scope: Scope | undefined,
  docs: Refinement,
  report: Report,
): Arguments {
  const { engine } = reader;
  const hiddenSources = parameters.map((parameter) => {
    const { name = "", optional, isRest, counterparts } = parameter;
    const documented = docs.members.get(name);
    const source = parameter.hiddenAs ?? suppliedSourceOf(reader, parameter, documented?.docType?.text);
    const tag =
      documented?.hiddenBy ??
      hidingTagOf(counterparts.flatMap(({ declaration }) => (declaration ? docsBeside(declaration) : [])));
    if (source || !tag) return source;
    if (!optional && !isRest) report(problems.hiddenButRequired(name), tag);
    return ALWAYS_ABSENT;
  });
  const isLone = hiddenSources.filter((source) => !source).length === 1;
  const ownNames = parameters.map(({ implementation }) => nameText(implementation?.name));
  const taken = new Set([...parameters.map(({ name }) => name), ...ownNames]);
  const docNames = [...docs.members.keys()];
  const properties = new Map<string, Property>();
  const internals: string[] = [];
  const lateDefaults: string[][] = [];
  const tags: Tag[] = [];
  let description: string | undefined;
  const isUntyped = ({ declaration }: Parameter): boolean => !!declaration && !engine.typeNodeOf(declaration);

  function add(property: Property, place: ts.Node | undefined): void {
    if (properties.has(property.name) && place) report(problems.nameClash(property.name), place);
    else properties.set(property.name, property);
  }

  /** A destructured parameter's `@param` tag may have any name. It is the next that names no parameter or property. */
  function claimDocName(object: ObjectShape | undefined): string | undefined {
    const isFree = ([name, { members }]: [string, Refinement]): boolean =>
      !taken.has(name) && (members.has(name) || !object?.properties.some((property) => property.name === name));
    const [name] = [...docs.members].find(isFree) ?? [];
    taken.add(name);
    return name;
  }

  function noteLateDefaults(property: Property, refinement = emptyRefinement(), mayHaveAnother = false): void {
    const paths = lateDefaultsIn(refinement, [property.name]);
    const isUnknown = mayHaveAnother && property.optional && paths[0]?.length !== 1;
    lateDefaults.push(...(isUnknown ? [[property.name], ...paths] : paths));
  }

  function flatten(parameter: TracedParameter, shape: Shape, object: ObjectShape, refinement: Refinement): Argument {
    const { name, declaration, optional, mayHaveUnseenDefaults } = parameter;
    // A tag may name a property directly, as `@param city` does for `@param options.city`.
    for (const property of object.properties) {
      const direct = taken.has(property.name) ? undefined : docs.members.get(property.name);
      if (direct && !refinement.members.has(property.name)) refinement.members.set(property.name, direct);
    }
    refineFromCounterparts(reader, refinement, parameter);
    tags.push(...faultyTagsOf(annotate(shape, refinement)));
    if (isLone) description = descriptionOf(shape);
    const typed = isUntyped(parameter) && name === undefined ? retypeFromDocs(object, refinement) : object;
    refinement.isApplied = true;
    distributeInitializer(refinement);
    const refined = refineMembers(typed, refinement) as ObjectShape;
    internals.push(...(refined.internals ?? []));
    const isMadeLate = refinement.initializer !== undefined && refinement.initializer.value === undefined;
    for (const property of refined.properties) {
      add(property.place ? property : { ...property, place: declaration }, declaration);
      const member = refinement.members.get(property.name);
      noteLateDefaults(property, member, isMadeLate || (mayHaveUnseenDefaults && !member?.initializer));
    }
    if (isLone) return { ...parameter, source: optional ? "*?" : "*", shape: refined };
    const pick = refined.properties.map(({ name }) => name);
    return { ...parameter, source: { pick, ...(optional && { optional }) }, shape: refined };
  }

  const given = parameters.map((parameter, position): Argument => {
    const { name, declaration, implementation, isRest } = parameter;
    const isDestructured = implementation !== undefined && ownNames[position] === undefined;
    const documentedAs = [ownNames[position], name].find((candidate) => candidate && docs.members.has(candidate));
    const hiddenSource = hiddenSources[position];
    if (hiddenSource) {
      // A destructured context's tag goes by any name, so it is known only by its place among a full set of tags.
      const byPlace = isDestructured && docNames.length === parameters.length ? docNames[position] : undefined;
      docs.members.delete(documentedAs ?? (byPlace && !taken.has(byPlace) ? byPlace : ""));
      return { ...parameter, source: hiddenSource, shape: undefined };
    }

    const shape = readParameter(reader, parameter, scope, docs.members.get(documentedAs ?? ""));
    const object = isRest ? undefined : flatObjectOf(shape);
    const docName = documentedAs ?? (isDestructured ? claimDocName(object) : undefined);
    const refinement = docName === undefined ? emptyRefinement() : memberOf(docs, docName);
    const canBeEmpty = !parameter.optional || object?.properties.every(({ optional }) => optional);
    if (object && (name === undefined || (isLone && canBeEmpty))) return flatten(parameter, shape, object, refinement);

    refineFromCounterparts(reader, refinement, parameter);
    const key = name ?? docName ?? (isLone ? "input" : `input${position + 1}`);
    const optional = parameter.optional || (isUntyped(parameter) && refinement.isOptional === true);
    const property = refineProperty({ name: key, shape, optional, place: declaration }, refinement);
    add(isRest ? { ...property, optional: !needsItems(property.shape) } : property, declaration);
    noteLateDefaults(property, refinement, parameter.mayHaveUnseenDefaults && !refinement.initializer);
    return { ...parameter, source: isRest ? `...${key}` : key, shape: property.shape };
  });

  const shape = annotate({ kind: "object", properties: [...properties.values()], internals }, { description, tags });
  return { shape, keys: [...properties.keys()], given, lateDefaults };
}

/** Another function's arguments, as they would be if it were the tool. Only the types of the `wanted` ones are read. */
export function readAsTool(reader: Reader, trail: Trail, isWanted = (_position: number) => true): Argument[] {
  const { parameters, members } = traceParameters(reader.engine, trail);
  const wanted = parameters.map((each, at) => (isWanted(at) ? each : { ...each, hiddenAs: ALWAYS_ABSENT }));
  const place = trail.implementation ?? trail.signature.declaration;
  const docs = refinementsFrom(members, (text) => (place ? readDocType(reader, text, place) : ANY_SHAPE));
  return readArguments(reader, wanted, scopeOf(reader.engine, trail), docs, () => {}).given;
}
