// `check` and `needsApproval` are given the tool's own arguments. Many builds check no types, and a rule that reads
// the wrong thing compares `undefined` and never asks, so the rules that cannot be right are refused here.
import type * as ts from "typescript";
import { type Problem, problems } from "../../diagnostics/catalogue.js";
import type { Report } from "../../diagnostics/report.js";
import type { Engine, Type, TypeSymbol } from "../../engines/engine.js";
import {
  alternativesIn,
  boundKey,
  isFunction,
  nameOf,
  nameText,
  originOf,
  returnedBy,
  signatureAt,
  skipTransparent,
} from "../../syntax.js";
import { declaredMembersOf, memberNamed } from "../types/members.js";
import { membersOf } from "../types/reader.js";
import type { Argument, Arguments } from "./arguments.js";
import type { Options } from "./options.js";
import { writtenParametersOf } from "./parameters.js";
import { keysReadFrom } from "./rule-reads.js";
import { reportMisreadVerdict } from "./verdicts.js";

/** `_from` is how `from` is written where it is unused. */
const bare = (name: string | undefined): string | undefined => name?.replace(/^_+/, "") || undefined;

/** The functions that a rule may be. One that a factory makes is known by what the factory returns, or else by its type. */
function functionsOf(engine: Engine, value: ts.Node): readonly ts.Node[] {
  const origin = originOf(engine, value);
  if (isFunction(engine, origin)) return [origin];
  if (engine.is(origin, "TrueKeyword", "FalseKeyword")) return [];
  const alternatives = alternativesIn(engine, origin);
  if (alternatives) return alternatives.flatMap((each) => functionsOf(engine, each));
  const isSchema = memberNamed(engine, engine.typeAt(origin), "~standard");
  const declared = isSchema ? undefined : signatureAt(engine, origin)?.declaration;
  if (!declared) return [];
  const maker = engine.is(origin, "CallExpression") ? signatureAt(engine, origin.expression) : undefined;
  const returned = returnedBy(engine, maker?.declaration).map((each) => originOf(engine, each));
  const made = returned.filter((each) => isFunction(engine, each));
  return made.length > 0 ? made : [declared];
}

/** The properties that a rule expects of one of its parameters, going by its pattern, its body and its annotation. */
function keysExpectedOf(engine: Engine, parameter: ts.ParameterDeclaration): string[] {
  const { is, SymbolFlags } = engine;
  const node = engine.typeNodeOf(parameter);
  const declared = is(node, "TypeLiteral", "TypeReference") ? engine.typeAt(node) : undefined;
  const members = declared && declared.flags & engine.TypeFlags.Object ? declaredMembersOf(engine, declared) : [];
  return [
    ...keysReadFrom(engine, parameter),
    ...members.filter(({ flags }) => !(flags & SymbolFlags.Optional)).map(({ name }) => name),
  ];
}

/** A value of a primitive type, on which its members can be looked up. */
function sampleOf({ TypeFlags }: Engine, { flags }: Type): unknown {
  if (flags & TypeFlags.StringLike) return "";
  if (flags & TypeFlags.NumberLike) return 0;
  if (flags & TypeFlags.BigIntLike) return 0n;
  return flags & (TypeFlags.BooleanLike | TypeFlags.Null) ? false : undefined;
}

/** Why one parameter of a rule cannot mean the tool's argument at that position. */
function findMisfit(
  engine: Engine,
  { given, keys }: Arguments,
  parameter: ts.ParameterDeclaration,
  at: number,
): string | undefined {
  const name = bare(nameOf(parameter));
  const own = given[at] ?? given.find(({ isRest }) => isRest);
  const isNamedContext = at === 1 && (name === "context" || name === "ctx");
  if (!own) {
    const mayBeAbsent = (parameter.initializer || parameter.questionToken) && !isNamedContext;
    return mayBeAbsent ? undefined : `takes \`${parameter.name.getText()}\`, which the tool does not have`;
  }
  if (name && name === bare(own.name)) return undefined;
  const instead = `where it is given ${own.name ? `\`${own.name}\`` : `argument ${at + 1}`}`;
  if (isNamedContext && !String(own.source).startsWith("@")) return `takes \`${name}\` ${instead}`;

  const values = membersOf(engine, own.type);
  const isPrimitive = values.every((type) => sampleOf(engine, type) !== undefined);
  const lacks = (key: string): boolean =>
    !own.isRest && isPrimitive
      ? !values.some((type) => key in Object(sampleOf(engine, type)))
      : keys.includes(key) && (own.isRest || !values.some((type) => memberNamed(engine, type, key)));
  const missing = keysExpectedOf(engine, parameter).find((key) => lacks(key) || (isPrimitive && key === own.name));
  if (missing) return `reads \`${missing}\` from an object of arguments, ${instead}`;
  const isWhole = String(own.source).startsWith("*");
  return at === 0 && name === "args" && !isWhole ? `takes \`args\` ${instead}` : undefined;
}

/** A rule that several tools share may use one of their names by chance. It then has another type. */
function couldMean(engine: Engine, parameter: ts.Node, type: Type): boolean {
  const values = membersOf(engine, type);
  return membersOf(engine, engine.typeAt(parameter)).some(
    (each) => each.flags & engine.TypeFlags.Any || values.includes(each),
  );
}

/** A schema ignores the keys that it does not know, so one that describes a single parameter may pass every call. */
function findSchemaMisfit(engine: Engine, { given, keys }: Arguments, check: ts.Node): Problem | undefined {
  if (isFunction(engine, check)) return undefined;
  const propertiesOf = (type: Type): TypeSymbol[] =>
    membersOf(engine, type).flatMap((each) => declaredMembersOf(engine, each));
  let properties = propertiesOf(engine.typeAt(check));
  for (const step of ["~standard", "types", "input"])
    properties = properties
      .filter(({ name }) => name === step)
      .flatMap((each) => propertiesOf(engine.typeOfSymbol(each)));
  const strays = properties.filter(({ name }) => !keys.includes(name));
  const isNested = (key: TypeSymbol): boolean =>
    given.some(
      ({ name = "", type }) =>
        keys.includes(name) && !properties.some((each) => each.name === name) && memberNamed(engine, type, key.name),
    );
  // A schema that several tools share may have optional keys that this one lacks.
  const stray = strays.length === properties.length ? strays[0] : strays.find(isNested);
  return stray && problems.schemaDoesNotFit(stray.name, keys.join(", "));
}

/** Every name that an argument goes by, those that it is destructured into included. */
function namesOf(engine: Engine, { name, implementation }: Argument): string[] {
  const pattern = implementation?.name;
  const keys = engine.is(pattern, "ObjectBindingPattern") ? pattern.elements.map((each) => boundKey(engine, each)) : [];
  return [name, nameText(pattern), ...keys].flatMap((each) => bare(each) ?? []);
}

export function reportMisfitRules(engine: Engine, args: Arguments, options: Options, report: Report): void {
  const { given } = args;

  function findProblem(option: string, rule: ts.Node, isInline: boolean): Problem | undefined {
    const namesAt = given.map((each) => namesOf(engine, each));
    const signature = given
      .map(({ name, isRest }, at) => `${isRest ? "..." : ""}${name ?? `{ ${namesAt[at]?.join(", ")} }`}`)
      .join(", ");
    const parameters = writtenParametersOf(rule as ts.SignatureDeclaration).filter((each) => !each.dotDotDotToken);
    for (const [at, parameter] of parameters.entries()) {
      const name = bare(nameOf(parameter));
      const namesake = name && !namesAt[at]?.includes(name) && given.find((_, other) => namesAt[other]?.includes(name));
      if (namesake && (isInline || couldMean(engine, parameter, namesake.type)))
        return problems.ruleOutOfOrder(option, name, signature);
      const why = findMisfit(engine, args, parameter, at);
      if (why) return problems.ruleDoesNotFit(option, why, signature);
    }
    return undefined;
  }

  reportMisreadVerdict(engine, options, report);
  for (const option of ["check", "needsApproval"]) {
    const value = options.values.get(option);
    if (!value) continue;
    const misfit = option === "check" && findSchemaMisfit(engine, args, value);
    if (misfit) report(misfit, value);
    for (const rule of functionsOf(engine, value)) {
      const problem = findProblem(option, rule, rule === skipTransparent(engine, value));
      if (problem) report(problem, value);
    }
  }
}
