// The `input` option. Its schema describes the arguments when the program runs, so their types are not compiled.
import type * as ts from "typescript";
import type { MemberDoc } from "../../comments/tags.js";
import { problems } from "../../diagnostics/catalogue.js";
import { isThirdParty, type Report } from "../../diagnostics/report.js";
import type { Engine } from "../../engines/engine.js";
import { ANY_SHAPE, type ToolShape } from "../../shape.js";
import { boundKey, isFunction, originOf } from "../../syntax.js";
import { findLostGuard } from "../guards.js";
import { memberNamed } from "../types/members.js";
import { membersOf } from "../types/reader.js";
import type { Arguments } from "./arguments.js";
import { distinctPaths, type Omission } from "./body/defaults.js";
import { isStated, type Options } from "./options.js";
import { defaultsWithin, emptyRefinement, refineFromSyntax } from "./refinements.js";

interface InputSource {
  /** The first argument of `tool()`. */
  argument: ts.Node;
  options: Options;
  /** The function's parameters, read as if it had no `input`. */
  args: Arguments;
  /** Its `@param` tags. */
  members: readonly MemberDoc[];
  /** The values for which its callees have defaults. */
  omissions: Omission[];
}

/** A generic helper's schema is checked when the tool is made. */
function lacksJsonSchema(engine: Engine, schema: ts.Node): boolean {
  return membersOf(engine, engine.typeAt(schema)).some((type) => {
    if (!(type.flags & engine.TypeFlags.StructuredType)) return false;
    const standard = memberNamed(engine, type, "~standard");
    return (
      !standard || ["validate", "jsonSchema"].some((key) => !memberNamed(engine, engine.typeOfSymbol(standard), key))
    );
  });
}

/** Whether the `needsApproval` rule may read a key. Only one that takes its argument apart shows which it does not. */
function mayBeRead(engine: Engine, { values }: Options, key: string | undefined): boolean {
  const rule = values.get("needsApproval");
  const origin = rule && originOf(engine, rule);
  const pattern = origin && isFunction(engine, origin) ? origin.parameters[0]?.name : undefined;
  if (!engine.is(pattern, "ObjectBindingPattern")) return true;
  return pattern.elements.some((each) => each.dotDotDotToken || (boundKey(engine, each) ?? key) === key);
}

/** What takes the place of the function's own arguments, if the tool has an `input`. One that is made of another keeps it. */
export function readInputOption(
  engine: Engine,
  { argument, options, args, members, omissions }: InputSource,
  report: Report,
): Partial<ToolShape> | undefined {
  const schema = isStated(engine, options, "input") ? options.values.get("input") : undefined;
  if (!schema && (isFunction(engine, argument) || !memberNamed(engine, engine.typeAt(argument), "~input")))
    return undefined;
  if (schema && lacksJsonSchema(engine, schema)) report(problems.inputWithoutJsonSchema(), schema);

  const [first, ...others] = args.given;
  const misplaced = first && (!first.shape || first.isRest) ? first : others.find(({ shape }) => shape);
  if (misplaced) {
    const { name, declaration } = misplaced;
    const place = declaration && !isThirdParty(declaration) ? declaration : argument;
    report(problems.parameterBesideInput(name ? `\`${name}\`` : "a parameter"), place);
  }
  const guard = first?.shape && !isStated(engine, options, "check") && findLostGuard(first.shape, ANY_SHAPE);
  if (guard) report(problems.guardBesideInput(guard.name), "file" in guard ? guard : argument);

  const isAboutInput = ({ path: [name, key] }: MemberDoc): boolean =>
    !others.some((each) => each.name === name) && args.keys.includes(key ?? name ?? "");
  for (const { description, tag } of members.filter(isAboutInput))
    if (description && !isThirdParty(tag)) report(problems.descriptionBesideInput(), tag);

  const pattern = emptyRefinement();
  if (first?.implementation) refineFromSyntax(engine, pattern, first.implementation, true);
  // A rule cannot see a default such as that of `({ limit = 10 })` in the schema's output.
  const lateDefaults = distinctPaths([...defaultsWithin(pattern), ...omissions.map(([, ...path]) => path)]).filter(
    ([key]) => key !== undefined && mayBeRead(engine, options, key),
  );
  return {
    parameters: { kind: "object", properties: [] },
    args: ["@input", ...others.map(({ source }) => source)],
    lateDefaults: lateDefaults.length > 0 ? lateDefaults : undefined,
    examples: [],
  };
}
