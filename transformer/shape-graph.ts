// Walks and copies the graph that shapes make. It may have cycles, which pass through shared shapes.
import type { Shape } from "./shape.js";

export function partsOf(shape: Shape): (Shape | undefined)[] {
  switch (shape.kind) {
    case "annotated":
    case "codec":
      return [shape.shape];
    case "shared":
      return [shape.body];
    case "array":
      return [shape.item];
    case "tuple":
      return [...shape.elements, shape.rest];
    case "union":
      return shape.members;
    case "object":
      return [...shape.properties.map((property) => property.shape), shape.rest?.key, shape.rest?.value];
    default:
      return [];
  }
}

/** A shape and all the shapes within it, the nearest first. */
export function shapesIn(root: Shape): Set<Shape> {
  const shapes = new Set([root]);
  for (const shape of shapes) for (const part of partsOf(shape)) if (part) shapes.add(part);
  return shapes;
}

/** A deep copy. Each shape is passed through `change` before its parts are copied. */
export function rewrite(root: Shape, change: (shape: Shape) => Shape): Shape {
  const copies = new Map<Shape, Shape>();
  function copy(original: Shape): Shape {
    const shape = change(original);
    switch (shape.kind) {
      case "shared": {
        const known = copies.get(shape);
        if (known) return known;
        const made = { ...shape };
        copies.set(shape, made);
        made.body = copy(shape.body);
        return made;
      }
      case "annotated":
      case "codec":
        return { ...shape, shape: copy(shape.shape) };
      case "array":
        return { ...shape, item: copy(shape.item) };
      case "tuple":
        return { ...shape, elements: shape.elements.map(copy), rest: shape.rest && copy(shape.rest) };
      case "union":
        return { ...shape, members: shape.members.map(copy) };
      case "object":
        return {
          ...shape,
          properties: shape.properties.map((property) => ({ ...property, shape: copy(property.shape) })),
          rest: shape.rest && { key: shape.rest.key, value: copy(shape.rest.value) },
        };
      default:
        return shape;
    }
  }
  return copy(root);
}
