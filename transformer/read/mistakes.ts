import { isThirdParty, type Report } from "../diagnostics/report.js";
import type { Shape } from "../shape.js";
import { shapesIn } from "../shape-graph.js";

/** The name of the tag that stands for a rule of another library, such as zod's `.min(1)`. No comment can spell it. */
export const FOREIGN_RULE = "foreign rule";

/** Reports the misspelt and misplaced tags within a shape, and, unless a `check` can enforce them, other libraries' rules. */
export function reportMistakes(root: Shape, hasCheck: boolean, report: Report): void {
  for (const shape of shapesIn(root)) {
    if (shape.kind !== "annotated") continue;
    for (const tag of shape.tags)
      if (tag.problem && !isThirdParty(tag) && !(hasCheck && tag.name === FOREIGN_RULE)) report(tag.problem, tag);
  }
}
