import type { Tag } from "../../comments/parse.js";
import { isAboutValue, isConstraint } from "../../comments/tags.js";
import { problems } from "../../diagnostics/catalogue.js";
import { isThirdParty, type Report } from "../../diagnostics/report.js";
import { type Refinement, unappliedIn } from "./refinements.js";

/** Reports the tags of a function's comments that are misspelt, or that no argument has taken. */
export function reportMisplacedTags(tags: Tag[], strays: Tag[], refinements: Refinement, report: Report): void {
  for (const tag of tags) if (tag.problem && !isAboutValue(tag) && !isThirdParty(tag)) report(tag.problem, tag);
  for (const tag of strays.filter((each) => !isThirdParty(each)))
    report(tag.problem ?? problems.inapplicableTag(tag.name, "a value; here it needs a `@param` tag before it"), tag);
  for (const [name, member] of unappliedIn(refinements)) {
    if (!member.source || isThirdParty(member.source)) continue;
    const constraint = member.tags.find((tag) => isConstraint(tag) && !tag.inherited);
    if (constraint) report(problems.unplacedConstraint(constraint.name, name), constraint);
    else report(problems.unknownParameter(name), member.source);
  }
}
