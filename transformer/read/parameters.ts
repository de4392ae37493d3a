import type * as ts from "typescript";
import type { ArgumentSource } from "../../runtime/compiled.js";
import { problems } from "../diagnostics/catalogue.js";
import type { Report } from "../diagnostics/report.js";
import type { Engine } from "../engines/engine.js";
import { annotate, coreOf, invalid, type ObjectShape, type Property, type Shape } from "../shape.js";
import { CONTEXT_MARK } from "./objects.js";
import { membersOf, type Reader } from "./reader.js";
import {
  emptyRefinement,
  memberOf,
  type Refinement,
  refineFromSyntax,
  refineMembers,
  refineProperty,
  shapeFromDocs,
} from "./refinements.js";
import type { Parameter } from "./signature.js";
import { builtInName } from "./structures.js";

export interface Arguments {
  /** The object that the model writes. */
  shape: Shape;
  /** How that object, and the caller, supply each parameter. */
  sources: ArgumentSource[];
}

/** The source of a parameter that the caller supplies, and the model never sees. */
export function hiddenSourceOf(engine: Engine, { type, optional }: Parameter): string | undefined {
  const members = membersOf(engine, type).filter(({ flags }) => !(flags & engine.TypeFlags.Null));
  const objects = members.filter(({ flags }) => flags & engine.TypeFlags.StructuredType);
  if (objects.some((member) => builtInName(engine, member) === "AbortSignal"))
    return members.length === 1 ? "@signal" : undefined;
  const isContext = objects.some(
    (member) =>
      !builtInName(engine, member) &&
      !engine.elementsOf(member) &&
      engine.propertiesOf(member).some(({ name }) => name === CONTEXT_MARK),
  );
  if (!isContext) return undefined;
  return optional ? "@context?" : "@context";
}

function readParameter(reader: Reader, { type, declaration }: Parameter, refinement: Refinement | undefined): Shape {
  const { engine } = reader;
  const node = declaration && engine.typeNodeOf(declaration);
  if (node || !declaration) return reader.read(type, node && { node });
  const documented = refinement && shapeFromDocs(refinement);
  if (documented && (documented.kind !== "invalid" || !declaration.initializer)) return documented;
  const [item = type] = declaration.dotDotDotToken ? engine.typeArgumentsOf(type) : [];
  if (item.flags & engine.TypeFlags.Any && !engine.isUnresolved(item)) return invalid(problems.implicitAny());
  return reader.read(type, declaration.initializer && { node: declaration.initializer, isHint: true });
}

/** The object whose properties could stand in the parameter's place. */
function flatObjectOf(shape: Shape): ObjectShape | undefined {
  const core = coreOf(shape);
  return core.kind === "object" && !core.rest ? core : undefined;
}

/** The comment of the named type, which flattening would otherwise lose. */
function descriptionOf(shape: Shape): string | undefined {
  if (shape.kind === "annotated") return shape.description || descriptionOf(shape.shape);
  return shape.kind === "shared" ? descriptionOf(shape.body) : undefined;
}

/**
 * The `@param` tag of a destructured parameter, which goes by any name that the author likes.
 * It is the next that names no parameter, unless it names one of the properties instead.
 */
function claimDocName(
  docs: Refinement,
  taken: Set<string | undefined>,
  object: ObjectShape | undefined,
): string | undefined {
  const isProperty = (name: string): boolean => object?.properties.some((property) => property.name === name) ?? false;
  const [name] =
    [...docs.members].find(([name, { members }]) => !taken.has(name) && (!isProperty(name) || members.has(name))) ?? [];
  taken.add(name);
  return name;
}

const needsItems = (shape: Shape): boolean =>
  coreOf(shape).kind !== "array" ||
  (shape.kind === "annotated" && shape.tags.some(({ name, text }) => name === "minItems" && Number(text) > 0));

/** Turns a function's parameters into the one object that a model writes. */
export function readArguments(
  reader: Reader,
  parameters: readonly Parameter[],
  docs: Refinement,
  implementation: ts.SignatureDeclaration | undefined,
  report: Report,
): Arguments {
  const { engine } = reader;
  const hiddenSources = parameters.map((parameter) => hiddenSourceOf(engine, parameter));
  const isLone = hiddenSources.filter((source) => !source).length === 1;
  const docNames = new Set(parameters.map(({ name }) => name));
  const properties = new Map<string, Property>();
  let description: string | undefined;

  function add(property: Property, place: ts.Node | undefined): void {
    if (properties.has(property.name) && place) report(problems.nameClash(property.name), place);
    else properties.set(property.name, property);
  }

  function flatten({ declaration, optional }: Parameter, object: ObjectShape, refinement: Refinement): ArgumentSource {
    refinement.isApplied = true;
    const refined = refineMembers(object, refinement) as ObjectShape;
    for (const property of refined.properties) add({ ...property, place: property.place ?? declaration }, declaration);
    if (isLone) return optional ? "*?" : "*";
    return { pick: object.properties.map(({ name }) => name), ...(optional && { optional }) };
  }

  const sources = parameters.map((parameter, position): ArgumentSource => {
    const { name, declaration, isRest } = parameter;
    const hiddenSource = hiddenSources[position];
    if (hiddenSource) {
      docs.members.delete(name ?? "");
      return hiddenSource;
    }

    const shape = readParameter(reader, parameter, name === undefined ? undefined : docs.members.get(name));
    const object = isRest ? undefined : flatObjectOf(shape);
    const docName = name ?? claimDocName(docs, docNames, object);
    const refinement = docName === undefined ? emptyRefinement() : memberOf(docs, docName);
    const canBeEmpty = !parameter.optional || object?.properties.every(({ optional }) => optional);
    const isFlattened = object && (name === undefined || (isLone && canBeEmpty));
    if (isFlattened) {
      // `@param city` serves as well as `@param options.city`.
      for (const { name: key } of object.properties) {
        const direct = docNames.has(key) ? undefined : docs.members.get(key);
        if (direct && !refinement.members.has(key)) refinement.members.set(key, direct);
      }
    }

    // With `const f: Handler = (a = 1) => …`, the initialisers are not where the types are.
    const offset = implementation?.parameters[0]?.name.getText() === "this" ? 1 : 0;
    const own =
      declaration?.parent === implementation
        ? declaration
        : (implementation?.parameters[position + offset] ?? declaration);
    if (own) refineFromSyntax(engine, refinement, own);

    if (isFlattened) {
      if (isLone) description = descriptionOf(shape);
      return flatten(parameter, object, refinement);
    }
    const key = docName ?? (isLone ? "input" : `input${position + 1}`);
    const isUntyped = declaration && !engine.typeNodeOf(declaration);
    const optional = parameter.optional || (isUntyped === true && refinement.isOptional === true);
    const property = refineProperty({ name: key, shape, optional, place: declaration }, refinement);
    add(isRest ? { ...property, optional: !needsItems(property.shape) } : property, declaration);
    return isRest ? `...${key}` : key;
  });

  return {
    shape: annotate({ kind: "object", properties: [...properties.values()] }, { description, tags: [] }),
    sources,
  };
}
