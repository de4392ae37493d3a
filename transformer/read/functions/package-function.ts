// A package's function often has options with no JSON form, such as the `locale` of date-fns. They are never left out in
// silence, since other options, such as an API key, would then reach the model. One error shows a wrapper that takes none.
import type * as ts from "typescript";
import { type Problem, problems } from "../../diagnostics/catalogue.js";
import { isThirdParty } from "../../diagnostics/report.js";
import type { Engine } from "../../engines/engine.js";
import { shapesIn } from "../../shape-graph.js";
import { hasNoJsonForm } from "../types/unwritable.js";
import type { Argument } from "./arguments.js";

/** The text of a type that needs no import. */
const GLOBAL_TYPE = /^(string|number|boolean|bigint|null|Date|[\s|[\]])+$/;

export function findUnusableOptions(engine: Engine, argument: ts.Node, given: Argument[]): Problem | undefined {
  const isUnwritable = ({ shape }: Argument): boolean => !!shape && [...shapesIn(shape)].some(hasNoJsonForm);
  const isNamed = engine.is(argument, "Identifier", "PropertyAccessExpression");
  if (!isNamed || !given.every(({ declaration }) => declaration && isThirdParty(declaration))) return undefined;
  const required = given.filter(({ optional, isRest }) => !optional && !isRest);
  const unusable = given.find(isUnwritable);
  if (!unusable || required.some(isUnwritable)) return undefined;

  const callee = argument.getText();
  const names = required.map(({ name }, at) => name ?? `input${at + 1}`);
  const parameters = required.map(({ type }, at) => {
    const text = engine.typeText(type);
    return `${names[at]}: ${GLOBAL_TYPE.test(text) ? text : `Parameters<typeof ${callee}>[${at}]`}`;
  });
  return problems.unusableOptions(
    unusable.name ?? "options",
    `tool((${parameters.join(", ")}) => ${callee}(${names.join(", ")}))`,
  );
}
