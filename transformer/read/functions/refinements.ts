// What a function says about its parameters beyond their types: `@param` tags, inline comments and initialisers.
import type * as ts from "typescript";
import { entryOf } from "../../../runtime/json/maps.js";
import { docsBeside } from "../../comments/locate.js";
import type { Tag } from "../../comments/parse.js";
import { annotationsOf, hidingTagOf, type MemberDoc } from "../../comments/tags.js";
import { problems } from "../../diagnostics/catalogue.js";
import type { Engine } from "../../engines/engine.js";
import { type Annotations, annotate, invalid, type ObjectShape, type Property, type Shape } from "../../shape.js";
import { boundKey } from "../../syntax.js";
import { evaluateConstant } from "../constants.js";
import { withoutInternals } from "../internal.js";

export interface Refinement extends Annotations {
  members: Map<string, Refinement>;
  /** The `@param` tag that it came from, if any. */
  source?: Tag;
  /** The tag's `{type}`, which counts only where there is no annotation. */
  docType?: { text: string; read(): Shape };
  isOptional?: boolean;
  isApplied?: boolean;
  /** Its `@internal` tag. */
  hiddenBy?: Tag;
}

export const emptyRefinement = (): Refinement => ({ tags: [], members: new Map() });

export const memberOf = ({ members }: Refinement, name: string): Refinement => entryOf(members, name, emptyRefinement);

/** Adds what a `loan` says to a refinement, whose own description stands. */
export function mergeRefinement(refinement: Refinement, loan: Refinement): Refinement {
  refinement.description ||= loan.description;
  refinement.tags = [...refinement.tags, ...loan.tags];
  for (const [name, member] of loan.members) mergeRefinement(memberOf(refinement, name), member);
  return refinement;
}

/** Arranges `@param a.b` tags as a tree. Where two comments document one parameter, the first has the last word. */
export function refinementsFrom(docs: readonly MemberDoc[], readType: (text: string) => Shape): Refinement {
  const root = emptyRefinement();
  for (const { path, description, tags, type, optional, tag, hiddenBy } of docs) {
    const member = path.reduce(memberOf, root);
    member.description ||= description;
    member.tags = [...member.tags, ...tags];
    member.source ??= tag;
    member.hiddenBy ??= hiddenBy;
    if (type) member.docType ??= { text: type, read: () => readType(type) };
    member.isOptional ||= optional;
  }
  return root;
}

/** Adds the comments beside a parameter or a destructured name, which are nearer than any `@param`, and its initialisers. */
export function refineFromSyntax(
  engine: Engine,
  refinement: Refinement,
  node: ts.ParameterDeclaration | ts.BindingElement,
  takesDefaults: boolean,
): void {
  const docs = docsBeside(node);
  const { description, tags } = annotationsOf(docs);
  refinement.description = description ?? refinement.description;
  if (tags.length > 0) refinement.tags = [...tags, ...refinement.tags];
  refinement.hiddenBy ??= hidingTagOf(docs);
  const { initializer, name } = node;
  if (initializer && takesDefaults)
    refinement.initializer = { value: evaluateConstant(engine, initializer), place: initializer };
  if (engine.is(name, "ArrayBindingPattern")) {
    // A schema has no way to give one item of a list a default.
    for (const [index, item] of [...name.elements].entries())
      if (hasInitializers(item)) memberOf(refinement, `${index}`).initializer = { place: item };
  }
  if (!engine.is(name, "ObjectBindingPattern")) return;
  for (const element of name.elements) {
    const key = boundKey(engine, element);
    if (key !== undefined) refineFromSyntax(engine, memberOf(refinement, key), element, takesDefaults);
  }
}

/** Whether a parameter, or a name that it destructures, has a default. */
export function hasInitializers(node: ts.Node): boolean {
  const { initializer, name } = node as ts.BindingElement;
  return !!initializer || ((name as ts.BindingPattern | undefined)?.elements?.some(hasInitializers) ?? false);
}

/** The outermost paths within a refinement that have an initialiser. Its own does not count. */
export function defaultsWithin({ members }: Refinement): string[][] {
  return [...members].flatMap(([key, member]) =>
    member.initializer ? [[key]] : defaultsWithin(member).map((path) => [key, ...path]),
  );
}

/** The paths under a refinement whose default the function supplies, though the schema does not show it. */
export function lateDefaultsIn({ initializer, isApplied, members }: Refinement, path: string[]): string[][] {
  const inner = [...members].flatMap(([name, member]) => lateDefaultsIn(member, [...path, name]));
  return initializer && (initializer.value === undefined || !isApplied) ? [path, ...inner] : inner;
}

/** A flattened parameter's `= { page: 1 }` gives each property a default, which only the decoder can then supply. */
export function distributeInitializer(refinement: Refinement): void {
  const { value, place } = refinement.initializer ?? {};
  if (!place || typeof value !== "object" || value === null) return;
  for (const [name, item] of Object.entries(value))
    memberOf(refinement, name).initializer = { value: item, place, isSupplied: true };
}

/** The shape that `@param {type}` gives, with `@param {type} a.b` tags for the properties of an object. */
export function shapeFromDocs({ docType, members }: Refinement): Shape | undefined {
  const withMembers = (shape: Shape): Shape => {
    if (shape.kind === "array") return { ...shape, item: withMembers(shape.item) };
    if (shape.kind !== "object") return shape;
    const untyped = invalid(problems.implicitAny());
    const properties = [...members].map(
      ([name, { isOptional = false, source }]): Property => ({
        name,
        shape: untyped,
        optional: isOptional,
        place: source,
      }),
    );
    return { kind: "object", properties };
  };
  const shape = docType?.read();
  return shape && members.size > 0 ? withMembers(shape) : shape;
}

/** Replaces the types that the checker inferred from a destructuring pattern with those in the tags. */
export function retypeFromDocs(object: ObjectShape, { members }: Refinement): ObjectShape {
  const properties = object.properties.map((property) => {
    const refinement = members.get(property.name);
    const shape = refinement && shapeFromDocs(refinement);
    return shape ? { ...property, shape, optional: property.optional || refinement.isOptional === true } : property;
  });
  return { ...object, properties };
}

export function refineProperty(property: Property, refinement: Refinement | undefined): Property {
  if (!refinement) return property;
  refinement.isApplied = true;
  const { shape: own } = property;
  const isUntyped = own.kind === "invalid" && own.problem.code === problems.implicitAny().code;
  const shape = (isUntyped && shapeFromDocs(refinement)) || own;
  return {
    name: property.name,
    place: property.place,
    isInternal: refinement.hiddenBy !== undefined,
    shape: annotate(refineMembers(shape, refinement), refinement),
    optional: property.optional || refinement.initializer !== undefined,
  };
}

/** Copies as much of a shape as the refinement's members reach into, so that other uses of its types are untouched. */
export function refineMembers(shape: Shape, refinement: Refinement, within: Shape[] = []): Shape {
  if (refinement.members.size === 0 || within.includes(shape)) return shape;
  const refine = (inner: Shape): Shape => refineMembers(inner, refinement, [...within, shape]);
  switch (shape.kind) {
    case "shared":
      return refine(shape.body);
    case "annotated":
      return { ...shape, shape: refine(shape.shape) };
    case "array":
      return { ...shape, item: refine(shape.item) };
    case "union":
      return { ...shape, members: shape.members.map(refine) };
    case "object":
      return withoutInternals({
        ...shape,
        properties: shape.properties.map((property) => refineProperty(property, refinement.members.get(property.name))),
      });
    default:
      return shape;
  }
}

/** The `@param` tags that nothing has used, each with its dotted name. */
export function unappliedIn({ members }: Refinement, prefix = ""): [name: string, member: Refinement][] {
  return [...members].flatMap(([name, member]): [string, Refinement][] =>
    !member.isApplied && member.source ? [[prefix + name, member]] : unappliedIn(member, `${prefix}${name}.`),
  );
}
