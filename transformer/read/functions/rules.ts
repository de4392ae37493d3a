// `check` and `needsApproval` are given the tool's own arguments. Many builds check no types, and a rule that reads
// the wrong thing compares `undefined` and never asks, so the rules that cannot be right are refused here.
import type * as ts from "typescript";
import { type Problem, problems } from "../../diagnostics/catalogue.js";
import type { Report } from "../../diagnostics/report.js";
import type { Engine, Type, TypeSymbol } from "../../engines/engine.js";
import { unwrap } from "../../shape.js";
import { alternativesIn, isFunction, nameText, originOf, returnedBy, skipTransparent } from "../../syntax.js";
import { declaredMembersOf, memberNamed } from "../types/members.js";
import { membersOf } from "../types/reader.js";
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

/** A rule that several tools share may use one of their names by chance, which shows in its type being another. */
function couldMean(engine: Engine, parameter: ts.Node, type: Type): boolean {
  const values = membersOf(engine, type);
  return membersOf(engine, engine.typeAt(parameter)).some(
    (each) => each.flags & engine.TypeFlags.Any || values.includes(each),
  );
}

/** A schema ignores the keys that it does not know, so one that describes a single parameter may pass every call. */
function findSchemaMisfit(engine: Engine, { shape, parameters }: Subject, check: ts.Node): Problem | undefined {
  const root = unwrap(shape);
  if (root.kind !== "object" || isFunction(engine, check)) return undefined;
  const propertiesOf = (type: Type): TypeSymbol[] =>
    membersOf(engine, type).flatMap((each) => declaredMembersOf(engine, each));
  let properties = propertiesOf(engine.typeAt(check));
  for (const step of ["~standard", "types", "input"])
    properties = properties
      .filter(({ name }) => name === step)
      .flatMap((each) => propertiesOf(engine.typeOfSymbol(each)));
  const names = root.properties.map(({ name }) => name);
  const strays = properties.filter(({ name }) => !names.includes(name));
  const isNested = (key: TypeSymbol): boolean =>
    parameters.some(
      ({ name = "", type }) =>
        names.includes(name) && !properties.some((each) => each.name === name) && memberNamed(engine, type, key.name),
    );
  // A schema that several tools share may have optional keys that this one lacks.
  const stray = strays.length === properties.length ? strays[0] : strays.find(isNested);
  return stray && problems.schemaDoesNotFit(stray.name, names.join(", "));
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
    const namesake =
      name && !namesAt[at]?.includes(name) && subject.parameters[namesAt.findIndex((names) => names.includes(name))];
    if (namesake && (isInline || couldMean(engine, parameter, namesake.type)))
      return problems.ruleOutOfOrder(option, name, signature);
    const why = findMisfit(engine, subject, parameter, at);
    if (why) return problems.ruleDoesNotFit(option, why, signature);
  }
  return undefined;
}

export function reportMisfitRules(engine: Engine, subject: Subject, report: Report): void {
  const check = subject.options.values.get("check");
  const misfit = check && findSchemaMisfit(engine, subject, check);
  if (misfit) report(misfit, check);
  for (const option of ["check", "needsApproval"]) {
    const value = subject.options.values.get(option);
    for (const rule of value ? functionsOf(engine, value) : []) {
      const isInline = rule === skipTransparent(engine, value as ts.Expression);
      const problem = findProblem(engine, subject, option, rule, isInline);
      if (problem) report(problem, value as ts.Node);
    }
  }
}
