// Writes `.returns`. It goes into bundles and MCP tool lists, so a large type is described in less detail.
import type { ObjectShape, Shape } from "../../shape.js";
import { rewrite } from "../../shape-graph.js";
import { renderShape } from "../render.js";
import type { Rendered } from "../rendered.js";
import type { Survey } from "./survey.js";

/** The most characters of JSON that `.returns` takes. */
const MOST_CHARACTERS = 8_000;
/** Less than any property takes, so that no time is spent on a schema which cannot fit. */
const LEAST_PER_PROPERTY = 10;
/** The renderer is recursive, and clients limit a schema's depth too. */
const MOST_OBJECTS = 200;

const ANY: Shape = { kind: "any" };
const ANY_OBJECT: Shape = { kind: "object", properties: [], rest: { value: ANY } };

/** A copy of a shape that spells out only the `shown` objects. Of the other `kept` ones, it says that they are objects. */
function trim(root: Shape, shown: ReadonlySet<Shape>, kept: ReadonlySet<Shape>, hasProse: boolean): Shape {
  return rewrite(root, function change(shape: Shape): Shape {
    if (shape.kind === "object") return shown.has(shape) ? shape : kept.has(shape) ? ANY_OBJECT : ANY;
    if (shape.kind === "invalid") return ANY;
    if (hasProse) return shape;
    if (shape.kind === "annotated") return change(shape.shape);
    return shape.kind === "choice" ? { kind: "choice", choices: shape.choices.map(({ value }) => ({ value })) } : shape;
  });
}

/** `isWhole` says that it spells out every object that is kept. */
export function describeResult(root: Shape, { objects, properties }: Survey): Rendered & { isWhole: boolean } {
  const kept = new Set<Shape>(objects);
  function attempt(shown: ObjectShape[], hasProse: boolean): Rendered | undefined {
    const count = shown === objects ? properties : shown.reduce((sum, each) => sum + each.properties.length, 0);
    if (count * LEAST_PER_PROPERTY > MOST_CHARACTERS || shown.length > MOST_OBJECTS) return undefined;
    const rendered = renderShape(trim(root, shown === objects ? kept : new Set(shown), kept, hasProse), "output");
    return JSON.stringify(rendered.schema).length <= MOST_CHARACTERS ? rendered : undefined;
  }

  const whole = attempt(objects, true) ?? attempt(objects, false);
  if (whole) return { ...whole, isWhole: true };
  let best = attempt([], false) ?? { schema: {} };
  // A binary search for the most objects that fit.
  for (let fitting = 0, tooMany = objects.length; tooMany - fitting > 1; ) {
    const middle = (fitting + tooMany) >> 1;
    const found = attempt(objects.slice(0, middle), false);
    if (found) [fitting, best] = [middle, found];
    else tooMany = middle;
  }
  return { ...best, isWhole: false };
}
