import { entryOf } from "../../runtime/json/maps.js";
import type { JsonSchema } from "../../runtime/json/schema.js";
import type { Shape } from "../shape.js";
import { collectNotes, type Rendered } from "./rendered.js";

/** Renders each shape once, and writes the recursive ones under `$defs`. */
interface Definitions {
  /** Renders a shape, or refers to it if it is met within itself. Cycles are cut at a shape with a `name` if possible. */
  enter(shape: Shape, name: string | undefined, render: () => Rendered): Rendered;
  /** Whether anything so far refers to `$defs`. */
  hasReferences(): boolean;
  /** Whether any shape so far has been met twice. */
  hasRepeats(): boolean;
  attachTo(root: Rendered): Rendered;
}

export const referenceTo = (key: string): JsonSchema => ({ $ref: `#/$defs/${key}` });

/** Adds entries to the `$defs` of a schema and of its notes. */
export function withDefinitions(root: Rendered, added: ReadonlyMap<string, Rendered>): Rendered {
  if (added.size === 0) return root;
  const { schema, notes } = root;
  const $defs = { ...schema.$defs, ...Object.fromEntries([...added].map(([key, each]) => [key, each.schema])) };
  const addedNotes = collectNotes(added);
  return {
    ...root,
    schema: { ...schema, $defs },
    notes: addedNotes ? { ...notes, $defs: { ...notes?.$defs, ...addedNotes } } : notes,
  };
}

/** A key of `$defs` for a type of this name. */
export function unusedKey(name: string, taken: { has(key: string): boolean }): string {
  const base = name.replace(/\W/g, "_") || "Type";
  let key = base;
  for (let suffix = 2; taken.has(key); suffix++) key = `${base}${suffix}`;
  return key;
}

/** `Int` is a shared shape too, but a repeat of it is never worth moving to `$defs`. */
const isTrivial = (schema: JsonSchema): boolean => schema.type !== undefined && Object.keys(schema).length === 1;

export function createDefinitions(): Definitions {
  const finished = new Map<Shape, Rendered>();
  const depths = new Map<Shape, number>();
  const keys = new Map<Shape, string>();
  const bodies = new Map<string, Rendered>();
  let hasRepeats = false;

  function referTo(shape: Shape, name = "Type"): Rendered {
    const key = entryOf(keys, shape, () => unusedKey(name, bodies));
    // This holds the key, and its place in the order, until the shape is finished.
    if (!bodies.has(key)) bodies.set(key, { schema: {} });
    return { schema: referenceTo(key) };
  }

  return {
    enter(shape, name, render) {
      const known = finished.get(shape);
      if (known) {
        hasRepeats ||= !isTrivial(known.schema);
        return known;
      }
      const depth = depths.get(shape) ?? 0;
      if (depth > (name === undefined ? 1 : 0)) return referTo(shape, name);
      depths.set(shape, depth + 1);
      let rendered = render();
      depths.set(shape, depth);
      const key = keys.get(shape);
      if (key) {
        if (!finished.has(shape)) bodies.set(key, rendered);
        rendered = referTo(shape);
      }
      finished.set(shape, rendered);
      return rendered;
    },
    hasReferences: () => keys.size > 0,
    hasRepeats: () => hasRepeats,
    attachTo: (root) => withDefinitions(root, bodies),
  };
}
