// In `(id, cents?) => refund(id, cents)`, an approval rule sees no `cents` where `refund` goes on to use its own default.
import { isRecord } from "../../../../runtime/json/values.js";
import { isThirdParty } from "../../../diagnostics/report.js";
import type { Engine } from "../../../engines/engine.js";
import { alternativesOf, type Property, type Shape } from "../../../shape.js";
import { ANY_KEY, viewsOf } from "../../guards.js";
import type { Argument, Arguments } from "../arguments.js";
import { defaultsWithin, distributeInitializer, emptyRefinement, refineFromSyntax } from "../refinements.js";
import { isAmbient } from "../trail/owners.js";
import { type Delivery, shapesAt } from "./deliveries.js";

/** A value that a model may leave out: its argument's position, and the keys that lead to it. */
export type Omission = Delivery["from"];

const propertiesOf = (shapes: Shape[]): Property[] =>
  shapes.flatMap(alternativesOf).flatMap((each) => (each.kind === "object" ? each.properties : []));

/** Whether the schema shows a default for a value. The nearest initialiser overrules any tag. */
function showsDefault(shape: Shape): boolean {
  const notes = viewsOf([shape], false).filter((view) => view.kind === "annotated");
  const initializer = notes.find((each) => each.initializer)?.initializer;
  if (initializer) return initializer.value !== undefined;
  return notes.some(({ tags }) => tags.some(({ name }) => name === "default"));
}

/** Whether a rule may find no value at the end of a path. */
function mayBeAbsent({ shape, optional }: Argument, keys: string[]): boolean {
  const held = shapesAt(shape, keys);
  if (held.length === 0 || held.every(showsDefault) || keys.includes(ANY_KEY)) return false;
  const isRequired = (key: string, at: number): boolean => {
    const named = propertiesOf(shapesAt(shape, keys.slice(0, at))).filter(({ name }) => name === key);
    return named.length > 0 && named.every((each) => !each.optional);
  };
  return (optional && !(shape && showsDefault(shape))) || !keys.every(isRequired);
}

/** The paths within a parameter for which any of its declarations has an initialiser. */
function initializersOf(engine: Engine, { counterparts }: Argument): string[][] {
  return counterparts.flatMap(({ declaration }) => {
    const pattern = emptyRefinement();
    if (declaration) refineFromSyntax(engine, pattern, declaration, true);
    distributeInitializer(pattern);
    const within = defaultsWithin(pattern);
    // `= {}` supplies only what it lists.
    return pattern.initializer && !isRecord(pattern.initializer.value) ? [[], ...within] : within;
  });
}

/** The paths, from where a delivered value arrives, at which the callee has a default. */
function defaultsMetBy(engine: Engine, own: Argument, { given, from, to, isStraight }: Delivery): string[][] {
  const [[, ...path], [at, ...keys]] = [from, to];
  const target = given[at];
  if (!target) return [];
  // A function of the user's that is known only from its declaration does not show its initialisers.
  const { declaration, mayHaveUnseenDefaults } = target;
  const isUnseen = mayHaveUnseenDefaults && declaration && !isThirdParty(declaration) && isAmbient(engine, declaration);
  const isDeclared = (rest: string[]): boolean =>
    isUnseen ? mayBeAbsent(target, [...keys, ...rest]) : shapesAt(target.shape, [...keys, ...rest]).some(showsDefault);
  const parts = propertiesOf(shapesAt(own.shape, path)).map(({ name }) => [name]);
  const found = [
    ...initializersOf(engine, target)
      .filter((each) => keys.every((key, index) => each[index] === key))
      .map((each) => each.slice(keys.length)),
    ...(isDeclared([]) && parts.length === 0 ? [[]] : parts.filter(isDeclared)),
  ];
  return found.filter((rest) => isStraight || rest.length === 0);
}

/** The values that a model may leave out, and for which a callee then has a default. */
export function findCalleeDefaults(engine: Engine, given: Argument[], deliveries: Delivery[]): Omission[] {
  return deliveries.flatMap((delivery) => {
    const [position, ...path] = delivery.from;
    const own = given[position];
    if (!own?.shape) return [];
    return defaultsMetBy(engine, own, delivery)
      .filter((rest) => mayBeAbsent(own, [...path, ...rest]))
      .map((rest): Omission => [position, ...path, ...rest]);
  });
}

export const distinctPaths = (paths: string[][]): string[][] => [
  ...new Map(paths.map((path) => [JSON.stringify(path), path])).values(),
];

/** The arguments that have a default which the schema does not show, as paths in the object that the model writes. */
export function withOmissions({ given, lateDefaults }: Arguments, omissions: Omission[]): string[][] {
  const added = omissions.flatMap(([position, ...path]) => {
    const { source, shape } = given[position] as Argument;
    if (typeof source === "string" && !source.startsWith("*")) return [[source.replace(/^\.{3}/, ""), ...path]];
    // A flattened parameter has no key of its own.
    return path.length > 0 ? [path] : propertiesOf(shape ? [shape] : []).map(({ name }) => [name]);
  });
  return distinctPaths([...lateDefaults, ...added]);
}
