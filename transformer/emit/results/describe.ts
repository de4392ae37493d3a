// Writes `.returns`. It goes into bundles and MCP tool lists, so a large type is described in less detail.
import { entryOf } from "../../../runtime/json/maps.js";
import { ANY_SHAPE, type ObjectShape, type Shape } from "../../shape.js";
import { rewrite } from "../../shape-graph.js";
import { renderShape } from "../render.js";
import type { Rendered } from "../rendered.js";

/** The most characters of JSON that `.returns` takes. */
const MOST_CHARACTERS = 8_000;
/** A schema that must be trimmed is made about this long, and is full enough from `NEARLY_FULL` on. */
const AIM = 7_500;
const NEARLY_FULL = 7_000;
const USUAL_PER_PROPERTY = 45;
/** Less than any property takes, so that no time is spent on a schema which cannot fit. */
const LEAST_PER_PROPERTY = 10;
/** The renderer is recursive, and clients limit a schema's depth too. */
const MOST_OBJECTS = 200;

const ANY_OBJECT: Shape = { kind: "object", properties: [], rest: { value: ANY_SHAPE } };

/** A copy without prose that spells out only the `shown` objects. Of the other `kept` ones, it says that they are objects. */
function trim(root: Shape, shown: ReadonlySet<Shape>, kept: ReadonlySet<Shape>): Shape {
  return rewrite(root, function change(shape: Shape): Shape {
    if (shape.kind === "object") return shown.has(shape) ? shape : kept.has(shape) ? ANY_OBJECT : ANY_SHAPE;
    if (shape.kind === "annotated") return change(shape.shape);
    return shape.kind === "choice" ? { kind: "choice", choices: shape.choices.map(({ value }) => ({ value })) } : shape;
  });
}

const skeletons = new WeakMap<ObjectShape, string>();

/** What an object's schema has to say, whatever its properties' types are. */
function skeletonOf({ properties }: ObjectShape): string {
  const required = properties.flatMap(({ name, optional }) => (optional ? [] : name));
  return JSON.stringify([Object.fromEntries(properties.map(({ name }) => [name, {}])), required]);
}

/** Tells quickly of most objects that their schema would be too long. Those with the same keys may be written only once. */
function cannotFit(objects: ObjectShape[]): boolean {
  const properties = objects.reduce((sum, each) => sum + each.properties.length, 0);
  if (objects.length > MOST_OBJECTS || properties * LEAST_PER_PROPERTY > MOST_CHARACTERS) return true;
  const distinct = new Set(objects.map((object) => entryOf(skeletons, object, skeletonOf)));
  return [...distinct].reduce((sum, { length }) => sum + length, 0) > MOST_CHARACTERS;
}

/** How many of the objects would fit, if each property took the usual room. */
function guessFitting(objects: ObjectShape[]): number {
  let room = AIM;
  return objects.findIndex(({ properties }) => {
    room -= properties.length * USUAL_PER_PROPERTY;
    return room < 0;
  });
}

/** `isWhole` says that it spells out every object that is kept. */
export function describeResult(root: Shape, kept: ReadonlySet<ObjectShape>): Rendered & { isWhole: boolean } {
  const objects = [...kept];
  function attempt(count: number, hasProse = false): { fitting?: Rendered; length?: number } {
    const shown = objects.slice(0, count);
    if (cannotFit(shown)) return {};
    const rendered = renderShape(hasProse ? root : trim(root, new Set(shown), kept), "output");
    const { length } = JSON.stringify(rendered.schema);
    return { length, ...(length <= MOST_CHARACTERS && { fitting: rendered }) };
  }

  const whole = attempt(objects.length, true).fitting ?? attempt(objects.length).fitting;
  if (whole) return { ...whole, isWhole: true };
  let best: Rendered | undefined;
  // Each try renders a schema. So the next count is guessed from the last length, and a nearly full schema will do.
  for (let [enough, tooMany, guess] = [0, objects.length, guessFitting(objects)]; tooMany - enough > 1; ) {
    const count = guess > enough && guess < tooMany ? guess : (enough + tooMany) >> 1;
    const { fitting, length } = attempt(count);
    if (fitting) [enough, best] = [count, fitting];
    else tooMany = count;
    if (fitting && length && length >= NEARLY_FULL) break;
    guess = length ? Math.floor((count * AIM) / length) : 0;
  }
  return { ...(best ?? attempt(0).fitting ?? { schema: {} }), isWhole: false };
}
