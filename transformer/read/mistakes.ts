import { isThirdParty, type Report } from "../diagnostics/report.js";
import type { Shape } from "../shape.js";

function partsOf(shape: Shape): (Shape | undefined)[] {
  switch (shape.kind) {
    case "annotated":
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

/** The name of the tag that stands for a rule of another library, such as zod's `.min(1)`. No comment can spell it. */
export const FOREIGN_RULE = "foreign rule";

/** Reports the misspelt and misplaced tags within a shape, and, unless a `check` can enforce them, other libraries' rules. */
export function reportMistakes(root: Shape, hasCheck: boolean, report: Report): void {
  const shapes = new Set([root]);
  for (const shape of shapes) {
    for (const part of partsOf(shape)) if (part) shapes.add(part);
    if (shape.kind !== "annotated") continue;
    for (const tag of shape.tags)
      if (tag.problem && !isThirdParty(tag) && !(hasCheck && tag.name === FOREIGN_RULE)) report(tag.problem, tag);
  }
}
