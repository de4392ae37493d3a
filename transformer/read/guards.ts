// Compares two readings of one value, to find a guard that only one of them has.
import type * as ts from "typescript";
import type { Tag } from "../comments/parse.js";
import { firstLineOf, isConstraint, isSameTag, parseNumber } from "../comments/tags.js";
import { problems } from "../diagnostics/catalogue.js";
import { isThirdParty } from "../diagnostics/report.js";
import { memoise, newIn } from "../memoise.js";
import { alternativesOf, type Shape } from "../shape.js";
import { partsOf } from "../shape-graph.js";

/** A tag, or only its name where the guard is the type `Int` or a property that was left out as `@internal`. */
export type Guard = Tag | { name: string };

const ENDLESS = problems.endless().code;

/** Stands for the key of any item of a list, or of any entry of a record. */
export const ANY_KEY = "*";

/** The tag that says what the type `Int` does, for a value that has the type in one of its declarations only. */
export const integerTagAt = (node: ts.Node): Tag => ({
  name: "integer",
  text: "",
  file: node.getSourceFile(),
  start: node.pos,
  end: node.end,
});

/** The shapes, and those under them that describe the same value. */
export function viewsOf(shapes: Shape[], entersUnions = true): Shape[] {
  const views = new Set(shapes);
  for (const view of views) {
    if (view.kind === "annotated" || view.kind === "shared" || (entersUnions && view.kind === "union"))
      for (const part of partsOf(view)) views.add(part as Shape);
  }
  return [...views];
}

export const constraintsIn = (views: Shape[]): Tag[] =>
  views.flatMap((view) => (view.kind === "annotated" ? view.tags.filter(isConstraint) : []));

const inclusive = (name: string): string => name.replace("exclusiveM", "m");
const numberIn = (tag: Tag): number => parseNumber(firstLineOf(tag));

/** Whether a number is on the allowed side of a bound, or is a multiple of a step. */
function meets(value: number, tag: Tag): boolean {
  const excess = (value - numberIn(tag)) * (/max/i.test(tag.name) ? 1 : -1);
  if (tag.name === "multipleOf") return value % numberIn(tag) === 0;
  return /max|min/i.test(tag.name) && (excess < 0 || (excess === 0 && tag.name === inclusive(tag.name)));
}

/** `@maximum 50` demands all that `@maximum 100` does. */
const implies = (kept: Tag, tag: Tag): boolean =>
  isSameTag(kept, tag) || (inclusive(kept.name) === inclusive(tag.name) && meets(numberIn(kept), tag));

/** Whether each value of a choice such as `10 | 20` meets a constraint. */
const areAllWithin = (views: Shape[], tag: Tag): boolean =>
  views
    .flatMap(alternativesOf)
    .every(
      (each) =>
        each.kind === "null" ||
        (each.kind === "choice" && each.choices.every(({ value }) => typeof value === "number" && meets(value, tag))),
    );

function partsByKey(shape: Shape): [key: string, part: Shape | undefined][] {
  switch (shape.kind) {
    case "object":
      return [
        ...shape.properties.map((each): [string, Shape] => [each.name, each.shape]),
        [ANY_KEY, shape.rest?.value],
      ];
    case "tuple":
      return [...Object.entries(shape.elements), [ANY_KEY, shape.rest]];
    case "array":
      return [[ANY_KEY, shape.item]];
    default:
      return shape.kind === "any" ? [[ANY_KEY, shape]] : [];
  }
}

const hasParts = ({ kind }: Shape): boolean => ["object", "tuple", "array", "any"].includes(kind);

/** What a shape accepts under a key. */
export function partsAt(shape: Shape, key: string): Shape[] {
  const property = shape.kind === "object" && key !== ANY_KEY && shape.properties.find(({ name }) => name === key);
  if (property) return [property.shape];
  const parts = partsByKey(shape);
  const named = parts.filter(([name]) => key === ANY_KEY || name === key);
  return (named.length > 0 ? named : parts.filter(([name]) => name === ANY_KEY)).flatMap(([, part]) => part ?? []);
}

/** A skimmed object still lists a property such as `id?: never`, whose body then proves to be this. */
export const NO_VALUE: Shape = { kind: "union", members: [] };

const valuesAt = (shape: Shape, key: string): Shape[] =>
  partsAt(shape, key).filter((part) => part.kind !== "shared" || part.body !== NO_VALUE);

/**
 * A guard of `wanted` that `held` lacks at the same place. `isConverted` means that code stands between the two, and may
 * change the value, so any constraint at that place will do.
 */
export function findLostGuard(wanted: Shape, held: Shape, isConverted = false): Guard | undefined {
  const comparedWith = memoise((shape: Shape) => new Set([shape]));
  // One object may be a member of many unions, as a query's filter for a column is.
  const openedWith = memoise((_view: Shape) => new Set<Shape>());
  // Other parts would lead into the same type again, and take as long to meet the limit.
  let hasMetEndlessType = false;

  function findLostHere(theirs: Shape[], ours: Shape[]): Guard | undefined {
    const [tags, kept] = [constraintsIn(theirs).filter((tag) => !isThirdParty(tag)), constraintsIn(ours)];
    if (isConverted) return kept.length === 0 ? tags[0] : undefined;
    const takesFractions =
      ours.some(({ kind }) => kind === "number" || kind === "any") && !kept.some(({ name }) => name === "integer");
    if (takesFractions && theirs.some(({ kind }) => kind === "integer")) return { name: "integer" };
    const isKept = (tag: Tag): boolean => kept.some((each) => implies(each, tag)) || areAllWithin(ours, tag);
    return tags.find((tag) => (tag.name === "integer" ? takesFractions : !isKept(tag)));
  }

  function findLostWithin(view: Shape, ours: Shape[]): Guard | undefined {
    if (ours.includes(view) || newIn(openedWith(view), ours).length === 0) return undefined;
    const { properties = [], internals = [] } = view.kind === "object" ? view : {};
    // An object that lacks one of the required properties is another kind of value.
    const required = properties.filter(({ optional }) => !optional);
    const alike = ours.filter((each) => required.every(({ name }) => valuesAt(each, name)[0]));
    const heldAt = (key: string): Shape[] => [...new Set(alike.flatMap((each) => valuesAt(each, key)))];
    if (internals.some((name) => heldAt(name).length > 0)) return { name: "internal" };
    for (const [key, part] of partsByKey(view)) {
      const lost = part && compare(part, heldAt(key));
      if (lost) return lost;
    }
    return undefined;
  }

  /** Nothing is lost where a model can give no value, that is, where `held` is empty. */
  function compare(wanted: Shape, held: Shape[]): Guard | undefined {
    if (hasMetEndlessType || newIn(comparedWith(wanted), held).length === 0) return undefined;
    const [theirs, ours] = [viewsOf([wanted]), viewsOf(held)];
    hasMetEndlessType = theirs.some((view) => view.kind === "invalid" && view.problem.code === ENDLESS);
    let lost = findLostHere(theirs, ours);
    const containers = ours.filter(hasParts);
    for (const view of theirs.filter(hasParts)) lost ??= findLostWithin(view, containers);
    return lost;
  }

  return compare(wanted, [held]);
}
