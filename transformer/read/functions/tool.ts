import type * as ts from "typescript";
import type { ToolHints } from "../../../runtime/compiled/format.js";
import { type Doc, type Tag, toProse } from "../../comments/parse.js";
import { firstLineOf, memberDocsOf, proseAfterType, withDeprecation } from "../../comments/tags.js";
import { problems } from "../../diagnostics/catalogue.js";
import { isThirdParty, type Report } from "../../diagnostics/report.js";
import type { Engine } from "../../engines/engine.js";
import type { ToolShape } from "../../shape.js";
import { nameText, skipTransparent } from "../../syntax.js";
import { evaluateConstant } from "../constants.js";
import { type ResultReaders, readResult } from "../results/result.js";
import type { Reader } from "../types/reader.js";
import { createBinder } from "../types/scopes.js";
import { readArguments } from "./arguments.js";
import { readDocType } from "./doc-types.js";
import { receiverOf } from "./receiver.js";
import { refinementsFrom, unappliedIn } from "./refinements.js";
import { readFunction } from "./signature.js";

export interface Readers extends ResultReaders {
  input: Reader;
}

const FLAG_HINTS = new Map<string, "readOnly" | "destructive" | "idempotent">([
  ["readonly", "readOnly"],
  ["destructive", "destructive"],
  ["idempotent", "idempotent"],
]);

const firstLine = (tag: Tag | undefined): string | undefined => tag && firstLineOf(tag);

/** A text option: its value where that is a constant, `""` where it is known only at run time, else `undefined`. */
function readOption(engine: Engine, options: ts.Expression | undefined, key: string): string | undefined {
  const { SyntaxKind } = engine;
  const node = options && skipTransparent(engine, options);
  if (!node) return undefined;
  if (node.kind !== SyntaxKind.ObjectLiteralExpression) return "";
  const member = (node as ts.ObjectLiteralExpression).properties.findLast(
    ({ kind, name }) => kind === SyntaxKind.SpreadAssignment || nameText(name) === key,
  );
  if (!member) return undefined;
  const source =
    member.kind === SyntaxKind.PropertyAssignment ? member.initializer : (member.name as ts.Identifier | undefined);
  const value = source && evaluateConstant(engine, source);
  return typeof value === "string" ? value : "";
}

function readHints(tags: readonly Tag[]): ToolHints | undefined {
  const hints: ToolHints = {};
  const title = firstLine(tags.find(({ name }) => name === "title"));
  if (title) hints.title = title;
  for (const { name, text } of tags) {
    const hint = FLAG_HINTS.get(name.toLowerCase());
    if (hint) hints[hint] ??= text !== "false";
  }
  return Object.keys(hints).length > 0 ? hints : undefined;
}

/** One comment can be reached by several routes. */
function distinct(docs: Doc[]): Doc[] {
  const isSame = (a: Doc, b: Doc): boolean => a.tags[0]?.start === b.tags[0]?.start && a.description === b.description;
  return docs.filter((doc, index) => docs.findIndex((other) => isSame(doc, other)) === index);
}

/** Reads one `tool()` call. `reportFor` gives the way to report its problems, once its name is known. */
export function readTool(
  readers: Readers,
  call: ts.CallExpression,
  reportFor: (name: string) => Report,
): ToolShape | undefined {
  const { engine } = readers.input;
  const [argument, options] = call.arguments;
  const receiver = receiverOf(engine, call);
  const isPlainCall = argument && call.arguments.every(({ kind }) => kind !== engine.SyntaxKind.SpreadElement);
  const found = isPlainCall ? readFunction(engine, argument) : problems.notAFunction("missing or spread");
  if (!argument || "code" in found) {
    if ("code" in found) reportFor(receiver.name ?? "")(found, argument ?? call);
    return undefined;
  }

  const { signature, parameters, trail } = found;
  const scope =
    trail.instantiation &&
    trail.implementation &&
    createBinder(engine)(trail.implementation, { node: trail.instantiation });
  const docs = distinct([...receiver.docs, ...trail.docs]);
  const tags = docs.flatMap((doc) => doc.tags);
  const tagNamed = (name: string): Tag | undefined => tags.find((tag) => tag.name === name);

  const nameOption = readOption(engine, options, "name");
  const name = nameOption || firstLine(tagNamed("name")) || receiver.name || trail.name || nameOption;
  const report = reportFor(name ?? "");
  if (name === undefined) report(problems.unnamed(), call.expression);

  const documented = docs.map((doc) => memberDocsOf(doc, ["param"]));
  const refinements = refinementsFrom(
    documented.flatMap(({ members }) => members),
    (text) => readDocType(readers.input, text, trail.implementation ?? call),
  );
  const { shape, sources } = readArguments(readers.input, parameters, scope, refinements, report);
  for (const tag of documented.flatMap(({ strays }) => strays)) {
    if (!isThirdParty(tag))
      report(problems.inapplicableTag(tag.name, "a value; here it needs a `@param` tag before it"), tag);
  }
  for (const [member, tag] of unappliedIn(refinements)) {
    if (!trail.parameterNames.has(member) && !isThirdParty(tag)) report(problems.unknownParameter(member), tag);
  }

  const deprecation = tagNamed("deprecated");
  // In `@destructive Deletes everything`, the words are all the description that there is.
  const remark = tags.find(({ name, text }) => FLAG_HINTS.has(name.toLowerCase()) && !/^(true|false)?$/.test(text));
  const prose = docs.find((doc) => doc.description)?.description ?? (remark && proseAfterType(remark));
  return {
    name: name ?? "",
    description:
      readOption(engine, options, "description") ||
      (deprecation ? withDeprecation(prose, toProse(deprecation.text)) : prose),
    parameters: shape,
    args: sources,
    examples: tags.filter((tag) => tag.name === "example"),
    ...readResult(readers, { call, signature, implementation: trail.implementation, scope, tag: tagNamed("returns") }),
    hints: readHints(tags),
  };
}
