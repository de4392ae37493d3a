// `check` and `needsApproval` are given the tool's own arguments. Many builds check no types, and a rule that reads
// the wrong thing compares `undefined` and never asks, so the rules that cannot be right are refused here.
import type * as ts from "typescript";
import { type Problem, problems } from "../../diagnostics/catalogue.js";
import type { Report } from "../../diagnostics/report.js";
import type { Engine } from "../../engines/engine.js";
import { alternativesIn, isFunction, nameText, originOf, returnedBy, skipTransparent } from "../../syntax.js";
import { memberNamed } from "../types/members.js";
import { bare, destructuredKeys, findMisfit, type Subject } from "./rule-parameters.js";
import { signatureAt } from "./wrappers.js";

/** The functions that a rule may be. One that a factory makes is known by what the factory returns, or else by its type. */
function functionsOf(engine: Engine, value: ts.Node): readonly ts.Node[] {
  const { SyntaxKind } = engine;
  const origin = originOf(engine, value);
  if (isFunction(engine, origin)) return [origin];
  if (origin.kind === SyntaxKind.TrueKeyword || origin.kind === SyntaxKind.FalseKeyword) return [];
  const alternatives = alternativesIn(engine, origin);
  if (alternatives) return alternatives.flatMap((each) => functionsOf(engine, each));
  const isSchema = memberNamed(engine, engine.typeAt(origin), "~standard");
  const declared = isSchema ? undefined : signatureAt(engine, origin)?.declaration;
  const maker =
    declared && origin.kind === SyntaxKind.CallExpression
      ? signatureAt(engine, (origin as ts.CallExpression).expression)
      : undefined;
  const made = returnedBy(engine, maker?.declaration)
    .map((each) => originOf(engine, each))
    .filter((each) => isFunction(engine, each));
  return made.length > 0 || !declared ? made : [declared];
}

function findProblem(
  engine: Engine,
  subject: Subject,
  option: string,
  rule: ts.Node,
  isInline: boolean,
): Problem | undefined {
  const namesAt = subject.parameters.map(({ name, implementation }) =>
    [name, nameText(implementation?.name), ...destructuredKeys(engine, implementation?.name)].map(bare),
  );
  const signature = subject.parameters
    .map(({ name, isRest }, at) => `${isRest ? "..." : ""}${name ?? `{ ${namesAt[at]?.filter(Boolean).join(", ")} }`}`)
    .join(", ");
  const parameters = [...(rule as ts.SignatureDeclaration).parameters].filter(
    ({ name, dotDotDotToken }) => nameText(name) !== "this" && !dotDotDotToken,
  );
  for (const [at, parameter] of parameters.entries()) {
    const name = bare(nameText(parameter.name));
    if (isInline && name && !namesAt[at]?.includes(name) && namesAt.flat().includes(name))
      return problems.ruleOutOfOrder(option, name, signature);
    const why = findMisfit(engine, subject, parameter, at);
    if (why) return problems.ruleDoesNotFit(option, why, signature);
  }
  return undefined;
}

export function reportMisfitRules(engine: Engine, subject: Subject, report: Report): void {
  for (const option of ["check", "needsApproval"]) {
    const value = subject.options.values.get(option);
    for (const rule of value ? functionsOf(engine, value) : []) {
      const isInline = rule === skipTransparent(engine, value as ts.Expression);
      const problem = findProblem(engine, subject, option, rule, isInline);
      if (problem) report(problem, value as ts.Node);
    }
  }
}
