import type { JsonSchema } from "../../runtime/json/schema.js";
import type { Shape } from "../shape.js";
import { collectNotes, type Rendered, sparse } from "./rendered.js";

/** A schema shorter than this is hardly longer than a reference to it. */
const LEAST_WORTH_MOVING = 100;

/** Decides which shapes are written in place and which under `$defs`, and renders each of them once. */
export interface Definitions {
  /** `name` is left out for a shape that should give way to a named one as the point where a cycle is cut. */
  enter(shape: Shape, name: string | undefined, render: () => Rendered): Rendered;
  /** Whether anything so far refers to `$defs`. */
  hasReferences(): boolean;
  /** The shapes to move to `$defs` in a second pass, if this one came out too large. */
  findRepeatsIn(root: Rendered, mostInlined: number): Set<Shape> | undefined;
  attachTo(root: Rendered): Rendered;
}

/** The length of a value as JSON, in time proportional to its distinct parts. */
function lengthOf(value: unknown, known: Map<object, number>): number {
  if (typeof value !== "object" || value === null) return JSON.stringify(value).length;
  let length = known.get(value);
  if (length === undefined) {
    const keyLength = (key: string): number => (Array.isArray(value) ? 1 : key.length + 4);
    length = Object.entries(value).reduce((sum, [key, item]) => sum + keyLength(key) + lengthOf(item, known), 1);
    known.set(value, length);
  }
  return length;
}

/** `boolean` and `Int` are shared shapes too, and far too common to measure. */
const isTrivial = (schema: JsonSchema): boolean => schema.type !== undefined && Object.keys(schema).length === 1;

export function createDefinitions(moved?: ReadonlySet<Shape>): Definitions {
  const finished = new Map<Shape, Rendered>();
  const repeated = new Set<Shape>();
  const depths = new Map<Shape, number>();
  const keys = new Map<Shape, string>();
  const bodies = new Map<string, Rendered>();

  function referTo(shape: Shape, name = "Type"): Rendered {
    let key = keys.get(shape);
    if (!key) {
      const base = name.replace(/\W/g, "_");
      key = base;
      for (let suffix = 2; bodies.has(key); suffix++) key = `${base}${suffix}`;
      keys.set(shape, key);
      bodies.set(key, { schema: {} });
    }
    return { schema: { $ref: `#/$defs/${key}` } };
  }

  return {
    enter(shape, name, render) {
      const known = finished.get(shape);
      if (known) {
        if (!isTrivial(known.schema)) repeated.add(shape);
        return known;
      }
      const depth = depths.get(shape) ?? 0;
      if (depth > (name === undefined ? 1 : 0)) return referTo(shape, name);
      depths.set(shape, depth + 1);
      let rendered = render();
      depths.set(shape, depth);
      if (moved?.has(shape)) referTo(shape, name);
      const key = keys.get(shape);
      if (key) {
        if (!finished.has(shape)) bodies.set(key, rendered);
        rendered = referTo(shape);
      }
      finished.set(shape, rendered);
      return rendered;
    },
    hasReferences: () => keys.size > 0,
    findRepeatsIn(root, mostInlined) {
      if (repeated.size === 0) return undefined;
      const lengths = new Map<object, number>();
      const schemas = [root, ...bodies.values()].map(({ schema }) => schema);
      if (lengthOf(schemas, lengths) <= mostInlined) return undefined;
      return new Set(
        [...repeated].filter((shape) => lengthOf(finished.get(shape)?.schema, lengths) >= LEAST_WORTH_MOVING),
      );
    },
    attachTo(root) {
      if (bodies.size === 0) return root;
      const $defs: Record<string, JsonSchema> = Object.fromEntries(
        [...bodies].map(([key, { schema }]) => [key, schema]),
      );
      return {
        ...root,
        schema: { ...root.schema, $defs },
        notes: sparse({ ...root.notes, $defs: collectNotes(bodies) }),
      };
    },
  };
}
