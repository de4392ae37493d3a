import { basename } from "node:path";
import type * as ts from "typescript";
import { factoryOf, type Receiver, receiverOf } from "../../comments/functions.js";
import type { Tag } from "../../comments/parse.js";
import { firstLineTagged, withRemarks } from "../../comments/tags.js";
import { problems } from "../../diagnostics/catalogue.js";
import type { ReportFor } from "../../diagnostics/report.js";
import type { Engine } from "../../engines/engine.js";
import { isToolType } from "../../find/calls.js";
import { annotate, type ToolShape } from "../../shape.js";
import { reportMistakes } from "../mistakes.js";
import { readResult } from "../results/result.js";
import { inferredRuleOf } from "../types/foreign-rules.js";
import type { Reader } from "../types/reader.js";
import { findBypasses } from "./body/bypasses.js";
import { calleesOf, docsLentBy } from "./body/callees.js";
import { withOmissions } from "./body/defaults.js";
import { readWithLoans } from "./body/lending.js";
import { receiversOf } from "./body/receivers.js";
import { withCodecs } from "./codecs.js";
import { traceParameters } from "./counterparts.js";
import { readDocType } from "./doc-types.js";
import { ALWAYS_ABSENT } from "./hidden.js";
import { readHints } from "./hints.js";
import { readInputOption } from "./input.js";
import { findLostGuards, findLostOptions } from "./lost-guards.js";
import { reportMisplacedTags } from "./misplaced-tags.js";
import { approvalOptionsOf, asksByOption, isStated, readOptions, textOption } from "./options.js";
import { findUnusableOptions } from "./package-function.js";
import { refinementsFrom } from "./refinements.js";
import { reportMisfitRules } from "./rules.js";
import { readFunction, scopeOf } from "./signature.js";
import type { Trail } from "./trail/layers.js";
import type { Reach } from "./trail/reach.js";
import { findUnseenGuards } from "./trail/unseen.js";

/** What the calls of one file are read with. */
export interface Readers {
  engine: Engine;
  input: Reader;
  output: Reader;
  reach: Reach;
  /** Gathers the tags that some tool has read. */
  usedTags: Tag[];
}

/** Reads one `tool()` call. */
export function readTool(readers: Readers, call: ts.CallExpression, reportFor: ReportFor): ToolShape | undefined {
  const { engine, reach } = readers;
  const [argument, options] = call.arguments;
  const receiver = receiverOf(engine, call);
  const factory = factoryOf(engine, call);
  readers.usedTags.push(...[...receiver.docs, ...(factory?.docs ?? [])].flatMap(({ tags }) => tags));
  const isPlainCall = argument && !call.arguments.some((each) => engine.is(each, "SpreadElement"));
  const found = isPlainCall ? readFunction(engine, reach, argument) : problems.notAFunction("missing or spread");
  if ("code" in found) return void reportFor(receiver.name ?? factory?.name ?? "")(found, argument ?? call);
  return readFoundTool(readers, { call, trail: found, receiver, factory, options }, reportFor);
}

/** A function that is to become a tool, by a call of `tool()` or `toolsOf()`. */
export interface ToolSource {
  call: ts.CallExpression;
  trail: Trail;
  /** What receives the tool, with its name and comments. */
  receiver: Receiver;
  /** The function that makes and returns it. */
  factory?: Receiver | undefined;
  options?: ts.Expression | undefined;
}

export function readFoundTool(plain: Readers, source: ToolSource, reportFor: ReportFor): ToolShape {
  const { engine, reach } = plain;
  const { call, trail, receiver, factory } = source;
  const [argument = call] = call.arguments;
  const scope = scopeOf(engine, trail);
  const { parameters, docs, members, strays } = traceParameters(engine, trail, receiver.docs, factory?.docs);
  const tags = docs.flatMap((doc) => doc.tags);
  plain.usedTags.push(...tags);

  const options = readOptions(engine, source.options);
  const nameOption = textOption(engine, options, "name");
  const name =
    nameOption || firstLineTagged(tags, "name") || receiver.name || trail.name || factory?.name || nameOption;
  const report = reportFor(name ?? "");
  if (name === undefined) report(problems.unnamed(), call.expression);

  // A tool that is made of another keeps its codecs, unless it has its own.
  const inner = trail.tools.flatMap((each) => (each.isHidden ? [] : (each.options ?? [])));
  const { input, output } = withCodecs(plain, [source.options, ...inner], report);
  const callees = calleesOf(engine, reach, trail);
  const refine = () => refinementsFrom(members, (text) => readDocType(input, text, trail.implementation ?? call));
  const borrower = { parameters, scope, refine, callees, receivers: receiversOf(engine, reach, trail) };
  const { args, refinements, escaped, skipped, omitted } = readWithLoans(input, borrower, report);
  const { shape, given } = args;
  const hasOptions = source.options !== undefined || trail.tools.length > 0;
  const omissions = hasOptions ? omitted() : [];
  const lateDefaults = withOmissions(args, omissions);
  const { hints, statesApproval } = readHints(tags, source, callees);

  for (const problem of findLostOptions(engine, options, trail)) report(problem, argument);
  for (const { problem, place } of findLostGuards(input, given, trail)) report(problem, place ?? argument);
  const unseen = findUnseenGuards(engine, reach, trail).find(({ name }) => name !== "destructive" || !statesApproval);
  if (unseen) report(problems.unseenGuard(unseen.name, basename(unseen.file.fileName)), argument);
  const statesCheck = isStated(engine, options, "check");
  if (!statesCheck) for (const problem of escaped) report(problem, argument);
  const isAnswered = statesApproval || statesCheck || asksByOption(engine, options);
  const hasAnyName = nameOption === "" && options.values.has("name");
  const bypasses = isAnswered
    ? []
    : findBypasses(input, reach, {
        call,
        trail,
        callees,
        hasAnyName,
        restated: approvalOptionsOf(engine, source.options),
      });
  for (const { problem, place } of bypasses) report(problem, place);
  const hasCheck = statesCheck || inner.some((each) => isStated(engine, readOptions(engine, each), "check"));
  // The error for a bypass lists the function's other guards too.
  if (bypasses.length === 0 && !hasCheck) for (const { problem, place } of skipped()) report(problem, place);

  const byInput = readInputOption(engine, { argument, options, args, members, omissions }, report);
  if (!byInput) {
    const wrappings = trail.instantiations.map(({ reference }) => reference);
    const rule = inferredRuleOf(engine, wrappings);
    reportMistakes(annotate(shape, { tags: rule ? [rule] : [] }), options.values.has("check"), report);
  }
  const unusable = byInput ? undefined : findUnusableOptions(engine, argument, given);
  if (unusable) report(unusable, argument);
  reportMisfitRules(engine, args, options, report);
  reportMisplacedTags(tags, strays, refinements, report);

  const lentDocs = docsLentBy(engine, callees);
  const lent = docs.some((doc) => doc.description) ? undefined : lentDocs.find((doc) => doc.description);
  const prose = (lent ?? docs.find((doc) => doc.description))?.description;
  const descriptionOption = textOption(engine, options, "description");
  const description = descriptionOption || withRemarks(prose, [...tags, ...(lent?.tags ?? [])]);
  if (!description && descriptionOption === undefined) report(problems.undescribed(), call.expression);
  const mayHaveRules = hasOptions || (lateDefaults.length > 0 && isToolType(engine, engine.typeAt(argument)));
  return {
    name: name ?? "",
    description,
    parameters: unusable ? { kind: "object", properties: [] } : shape,
    // A hidden rest parameter is given nothing at all.
    args: given.filter(({ isRest, source }) => !isRest || source !== ALWAYS_ABSENT).map(({ source }) => source),
    ...(mayHaveRules && lateDefaults.length > 0 && { lateDefaults }),
    examples: tags.filter((tag) => tag.name === "example"),
    result: readResult(output, {
      place: call.expression,
      toModel: options.values.get("toModel"),
      signature: trail.signature,
      implementation: trail.implementation,
      scope,
      tag: [...tags, ...lentDocs.flatMap((doc) => doc.tags)].find(({ name }) => name === "returns"),
    }),
    hints,
    codecs: input.codecs.length,
    ...byInput,
  };
}
