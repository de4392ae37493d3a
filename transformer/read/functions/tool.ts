import type * as ts from "typescript";
import type { ToolHints } from "../../../runtime/compiled/format.js";
import { receiverOf } from "../../comments/functions.js";
import type { Doc, Tag } from "../../comments/parse.js";
import { firstLineOf, proseAfterType, withRemarks } from "../../comments/tags.js";
import { problems } from "../../diagnostics/catalogue.js";
import type { ReportFor } from "../../diagnostics/report.js";
import type { Engine } from "../../engines/engine.js";
import { isToolType } from "../../find/calls.js";
import type { ToolShape } from "../../shape.js";
import { reportMistakes } from "../mistakes.js";
import { readResult } from "../results/result.js";
import { inferredRuleOf } from "../types/foreign-rules.js";
import type { Reader } from "../types/reader.js";
import { readArguments } from "./arguments.js";
import { withCodecs } from "./codecs.js";
import { traceParameters } from "./counterparts.js";
import { readDocType } from "./doc-types.js";
import { ALWAYS_ABSENT } from "./hidden.js";
import type { Trail } from "./layers.js";
import { findLostGuards, findLostOptions, findUnreadGuard } from "./lost-guards.js";
import { reportMisplacedTags } from "./misplaced-tags.js";
import { readOptions, textOption } from "./options.js";
import { followPossibleFunctions } from "./possible-functions.js";
import { refinementsFrom } from "./refinements.js";
import { reportMisfitRules } from "./rules.js";
import type { Search } from "./search.js";
import { readFunction, scopeOf } from "./signature.js";

/** What the calls of one file are read with. */
export interface Readers {
  engine: Engine;
  input: Reader;
  output: Reader;
  search: Search;
  /** Gathers the tags that some tool has read. */
  usedTags: Tag[];
}

const FLAG_HINTS = ["readOnly", "destructive", "idempotent", "openWorld"] as const;

const isFlagHint = (tag: Tag): tag is Tag & { name: (typeof FLAG_HINTS)[number] } =>
  (FLAG_HINTS as readonly string[]).includes(tag.name);

function firstLineTagged(tags: readonly Tag[], wanted: string): string | undefined {
  const tag = tags.find(({ name }) => name === wanted);
  return tag && firstLineOf(tag);
}

/** The nearest tag decides, except that only the tool's `own` comment can waive another's `@destructive`. */
function readHints(tags: readonly Tag[], own: readonly Tag[]): ToolHints | undefined {
  const hints: ToolHints = {};
  const title = firstLineTagged(tags, "title");
  if (title) hints.title = title;
  for (const { name, text } of tags.filter(isFlagHint)) {
    hints[name] ??= text !== "false";
    if (name === "destructive" && !own.some((tag) => tag.name === name)) hints[name] ||= text !== "false";
  }
  return Object.keys(hints).length > 0 ? hints : undefined;
}

/** Reads one `tool()` call. */
export function readTool(readers: Readers, call: ts.CallExpression, reportFor: ReportFor): ToolShape | undefined {
  const { engine, search } = readers;
  const [argument, options] = call.arguments;
  const receiver = receiverOf(engine, call);
  readers.usedTags.push(...receiver.docs.flatMap(({ tags }) => tags));
  const isPlainCall = argument && !call.arguments.some((each) => engine.is(each, "SpreadElement"));
  const found = isPlainCall ? readFunction(engine, search, argument) : problems.notAFunction("missing or spread");
  if ("code" in found) return void reportFor(receiver.name ?? "")(found, argument ?? call);
  return readFoundTool(readers, { call, trail: found, receiver, options }, reportFor);
}

/** A function that is to become a tool, by a call of `tool()` or `toolsOf()`. */
interface ToolSource {
  call: ts.CallExpression;
  trail: Trail;
  /** What receives the tool, with its name and comments. */
  receiver: { name?: string; docs: Doc[] };
  options?: ts.Expression | undefined;
}

export function readFoundTool(plain: Readers, source: ToolSource, reportFor: ReportFor): ToolShape {
  const { engine, search } = plain;
  const { call, trail, receiver } = source;
  const [argument = call] = call.arguments;
  const ownTags = receiver.docs.flatMap(({ tags }) => tags);
  const scope = scopeOf(engine, trail);
  const { parameters, docs, members, strays } = traceParameters(engine, trail, receiver.docs);
  const tags = docs.flatMap((doc) => doc.tags);
  plain.usedTags.push(...tags);

  const options = readOptions(engine, source.options);
  const nameOption = textOption(engine, options, "name");
  const name = nameOption || firstLineTagged(tags, "name") || receiver.name || trail.name || nameOption;
  const report = reportFor(name ?? "");
  if (name === undefined) report(problems.unnamed(), call.expression);

  // A tool that is made of another keeps its codecs, unless it has its own.
  const inner = trail.tools.flatMap((each) => (each.isHidden ? [] : (each.call?.arguments[1] ?? [])));
  const { input, output } = withCodecs(plain, [source.options, ...inner], report);
  const refinements = refinementsFrom(members, (text) => readDocType(input, text, trail.implementation ?? call));
  const args = readArguments(input, parameters, scope, refinements, report);
  const { shape, given, lateDefaults } = args;
  const hints = readHints(tags, ownTags);

  const decidesApproval = hints?.destructive || ownTags.some((tag) => tag.name === "destructive");
  const possible = followPossibleFunctions(engine, search, trail);
  for (const problem of findLostOptions(engine, options, [trail, ...possible])) report(problem, argument);
  for (const { problem, place } of findLostGuards(input, given, trail)) report(problem, place ?? argument);
  const unread = findUnreadGuard(input, given, possible, decidesApproval || options.values.has("needsApproval"));
  if (unread) report(unread, argument);

  const hasCheck = options.values.has("check");
  const wrappings = trail.instantiations.map(({ reference }) => reference);
  const rule = hasCheck ? undefined : inferredRuleOf(engine, wrappings);
  if (rule?.problem) report(rule.problem, rule);
  reportMisfitRules(engine, args, options, report);
  reportMistakes(shape, hasCheck, report);
  reportMisplacedTags(tags, strays, refinements, report);

  // In `@destructive Deletes everything`, the words are all the description that there is.
  const remark = tags.find((tag) => isFlagHint(tag) && !/^(true|false)?\W*$/.test(tag.text));
  const prose = docs.find((doc) => doc.description)?.description ?? (remark && proseAfterType(remark));
  const mayHaveRules =
    source.options !== undefined ||
    trail.tools.length > 0 ||
    (lateDefaults.length > 0 && isToolType(engine, engine.typeAt(argument)));
  return {
    name: name ?? "",
    description: textOption(engine, options, "description") || withRemarks(prose, tags),
    parameters: shape,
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
      tag: tags.find(({ name }) => name === "returns"),
    }),
    hints,
    codecs: input.codecs.length,
  };
}
