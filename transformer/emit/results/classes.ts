// At run time the classes of a union are told apart by their methods and properties, and never by their names, which a
// minifier changes.
import { type Problem, problems } from "../../diagnostics/catalogue.js";
import { alternativesOf, type ClassFacts, type ObjectShape, type Shape } from "../../shape.js";

/** As deep as a value is matched at run time. */
const MOST_LEVELS = 4;

/** So many of a class's methods also tell it from the built-ins, and from values that only fit an interface. */
const USUAL_MARKS = 2;

/** The few method names that are enough to tell each of some classes from the others. */
export function findTellingMethods(classes: readonly ClassFacts[]): Set<string> {
  const telling = new Set<string>();
  for (const { methods } of classes) {
    // A long name is the least likely to be another's too.
    const longestFirst = methods.toSorted((a, b) => b.length - a.length);
    for (const name of longestFirst.slice(0, USUAL_MARKS)) telling.add(name);
    for (const other of classes) {
      const lacking = longestFirst.filter((name) => !other.methods.includes(name));
      if (lacking[0] && !lacking.some((name) => telling.has(name))) telling.add(lacking[0]);
    }
  }
  return telling;
}

const propertyOf = ({ properties }: ObjectShape, key: string) => properties.find(({ name }) => name === key);

function kindsOf(shape: Shape): string[] {
  if (shape.kind === "choice") return shape.choices.map(({ value }) => typeof value);
  return [{ integer: "number", bigint: "string", tuple: "array" }[shape.kind as string] ?? shape.kind];
}

/** Whether a value of one type may pass for the other, with no key that its own type lacks. */
function mayPassFor(given: Shape, wanted: Shape, levels = MOST_LEVELS): boolean {
  const passes = (own: Shape, other: Shape): boolean => {
    if (own.kind === "choice" && other.kind === "choice")
      return own.choices.some(({ value }) => other.choices.some((choice) => choice.value === value));
    if (own.kind !== "object" || other.kind !== "object") {
      const isOpen = [own, other].some(({ kind }) => ["any", "instance", "codec", "opaque"].includes(kind));
      return isOpen || kindsOf(own).some((kind) => kindsOf(other).includes(kind));
    }
    return other.properties.every(({ name, shape, optional }) => {
      const property = propertyOf(own, name);
      return property ? mayPassFor(property.shape, shape, levels - 1) : optional;
    });
  };
  return (
    levels === 0 || alternativesOf(given).some((own) => alternativesOf(wanted).some((other) => passes(own, other)))
  );
}

/** Whether some key is sent under the first type, and not under the second. */
function sendsMore(first: Shape, second: Shape, levels = MOST_LEVELS): boolean {
  const [[own], [other]] = [alternativesOf(first), alternativesOf(second)];
  if (own === other || levels === 0) return false;
  if (own?.kind === "array" && other?.kind === "array") return sendsMore(own.item, other.item, levels - 1);
  if (other?.kind !== "object" || other.rest) return false;
  if (own?.kind !== "object") return own?.kind === "any";
  return own.properties.some(({ name, shape }) => {
    const property = propertyOf(other, name);
    return !property || sendsMore(shape, property.shape, levels - 1);
  });
}

/** Whether the two have a property whose literal values differ. */
function hasDiscriminant(first: ObjectShape, second: ObjectShape): boolean {
  const isLiteral = (shape: Shape): boolean => alternativesOf(shape).every(({ kind }) => kind === "choice");
  return first.properties.some(({ name, shape }) => {
    const other = propertyOf(second, name)?.shape;
    return other && isLiteral(shape) && isLiteral(other) && !mayPassFor(shape, other);
  });
}

/** Asks for a discriminant if two of a union's classes are sent differently, and only their names tell them apart. */
export function findLookAlikes(alternatives: readonly Shape[]): Problem | undefined {
  const classes = alternatives.flatMap((shape) => {
    const object = shape.kind === "codec" ? shape.outline : shape.kind === "object" ? shape : undefined;
    const facts = object?.classFacts?.();
    return object && facts?.symbol ? { object, facts, codec: shape.kind === "codec" ? shape.index : undefined } : [];
  });
  for (const own of classes) {
    for (const other of classes) {
      const isSame = own.facts.symbol === other.facts.symbol || (own.codec !== undefined && own.codec === other.codec);
      // Nobody can add to a package's classes. They are sent as what they have in common, and that is reported.
      const isOutOfReach = own.facts.isInstalled && other.facts.isInstalled && (own.codec ?? other.codec) === undefined;
      if (isSame || isOutOfReach || `${own.facts.methods}` !== `${other.facts.methods}`) continue;
      const differs =
        own.codec !== other.codec || sendsMore(own.object, other.object) || sendsMore(other.object, own.object);
      const hidesItsKey = own.facts.hidden.some((key) => propertyOf(other.object, key));
      if (hidesItsKey ? !hasDiscriminant(own.object, other.object) : differs && mayPassFor(own.object, other.object))
        return problems.lookAlikeClasses(
          ...([own, other].map(({ facts }) => facts.symbol?.name).sort() as [string, string]),
        );
    }
  }
  return undefined;
}
