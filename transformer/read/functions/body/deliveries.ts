// Pairs the values that a model gives with the parameters of a callee that they reach.
import { alternativesOf, type Shape } from "../../../shape.js";
import { ANY_KEY, partsAt, viewsOf } from "../../guards.js";
import type { Reader } from "../../types/reader.js";
import { type Argument, readAsTool } from "../arguments.js";
import type { Callee } from "./callees.js";
import type { Flow, Slot } from "./flows.js";

/** A value of the model's that reaches a parameter of a callee. */
export interface Delivery {
  callee: Callee;
  /** The callee's arguments, as if it were the tool. */
  given: Argument[];
  from: [position: number, ...keys: string[]];
  to: [position: number, ...keys: string[]];
  isStraight: boolean;
}

/** What the shapes accept at the end of a path. */
export const shapesAt = (shape: Shape | undefined, keys: string[]): Shape[] =>
  keys.reduce((shapes, key) => viewsOf(shapes).flatMap((view) => partsAt(view, key)), shape ? [shape] : []);

/** The part of a path that leads through properties. The `length` of `ids.length` is worked out from `ids`. */
function ownPartOf(shape: Shape, keys: string[]): string[] {
  const hasParts = (at: number): boolean =>
    shapesAt(shape, keys.slice(0, at))
      .flatMap(alternativesOf)
      .some(({ kind }) => ["object", "tuple", "any"].includes(kind) || (kind === "array" && keys[at] === ANY_KEY));
  const end = keys.findIndex((_, at) => !hasParts(at));
  return end < 0 ? keys : keys.slice(0, end);
}

export function deliveriesTo(reader: Reader, own: Argument[], callee: Callee): Delivery[] {
  const { trail } = callee;
  const last = trail.parameters.length - 1;
  const placesOf = ([position, ...keys]: Slot, isList: boolean): Delivery["to"][] => {
    if (position === undefined) return trail.parameters.map((_, at) => [at]);
    if (trail.parameters[last]?.isRest && position >= last)
      return [isList ? [last, ...keys] : [last, ANY_KEY, ...keys]];
    return position <= last ? [[position, ...keys]] : [];
  };
  const reached = callee.flows.flatMap(({ from: [position = -1, ...keys], to, isStraight }: Flow) => {
    const { shape, isRest = false } = own[position] ?? {};
    if (!shape) return [];
    const path = ownPartOf(shape, keys);
    return placesOf(to, isRest).map((place) => {
      const item = isRest && !trail.parameters[place[0]]?.isRest ? [ANY_KEY] : [];
      const from: Delivery["from"] = [position, ...item, ...path];
      return { from, to: place, isStraight: isStraight && path.length === keys.length };
    });
  });
  // A method is often given values that its caller works out, so only a plain function's are checked.
  const checked = reached.filter(({ isStraight }) => isStraight || callee.isPlain);
  if (checked.length === 0) return [];

  // The type of a parameter that the model cannot reach, such as a database, is not worth reading.
  const given = reader.skim(() => readAsTool(reader, trail, (at) => checked.some(({ to }) => to[0] === at)));
  return checked.map((each) => ({ callee, given, ...each }));
}
