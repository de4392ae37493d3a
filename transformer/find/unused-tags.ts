// Finds each `@destructive` that no tool has read, though it stands where it may be meant for one.
import type * as ts from "typescript";
import type { Diagnostic } from "../analysis.js";
import { tagsBetween } from "../comments/locate.js";
import { meaningOf } from "../comments/names.js";
import type { Tag } from "../comments/parse.js";
import { problems } from "../diagnostics/catalogue.js";
import { toDiagnostic } from "../diagnostics/report.js";
import type { Engine, Type } from "../engines/engine.js";
import { isFunction, signatureAt } from "../syntax.js";
import { isToolsetType, isToolType, type Use } from "./calls.js";

/** The stretch between two nodes that holds a position, with the nodes around it. */
interface Gap {
  start: number;
  end: number;
  parent: ts.Node;
  before: ts.Node | undefined;
  after: ts.Node | undefined;
}

/** `undefined` where the position is in a string or another token. */
function gapAt(parent: ts.Node, position: number): Gap | undefined {
  let before: ts.Node | undefined;
  const after = parent.forEachChild((child) => {
    if (child.end > position) return child;
    before = child;
    return undefined;
  });
  if (after && after.getStart() <= position) return gapAt(after, position);
  const isToken = !before && !after && !/[)}\]]$/.test(parent.getText());
  return isToken
    ? undefined
    : { start: before?.end ?? parent.pos, end: after?.getStart() ?? parent.end, parent, before, after };
}

function holdsTools(engine: Engine, type: Type | undefined): boolean {
  if (!type || !(type.flags & engine.TypeFlags.StructuredType)) return false;
  return [type, ...engine.typeArgumentsOf(type)].some(
    (each) => isToolType(engine, each) || isToolsetType(engine, each),
  );
}

/** Whether a statement or member makes a tool, names one, or hands one on. */
function handlesTools(engine: Engine, node: ts.Node): boolean {
  if (isFunction(engine, node)) return holdsTools(engine, signatureAt(engine, node)?.resultType());
  if (engine.is(node, "Identifier", "CallExpression") && holdsTools(engine, engine.typeAt(node))) return true;
  return node.forEachChild((child) => handlesTools(engine, child)) ?? false;
}

/** `used` are the tags that the file's tools have read. */
export function findUnusedDestructive(engine: Engine, file: ts.SourceFile, uses: Use[], used: Tag[]): Diagnostic[] {
  const calls = uses.filter(({ kind }) => ["tool", "toolsOf", "toolset"].includes(kind)).map(({ node }) => node);
  const read = new Set(used.filter((tag) => tag.file === file).map(({ start }) => start));
  const holds = (outer: ts.Node, inner: ts.Node): boolean => outer.pos <= inner.pos && inner.end <= outer.end;
  const words = [...file.text.matchAll(/(?<![\w/])@([A-Za-z][A-Za-z_-]{7,})(?![\w/])/g)];
  return words.flatMap(({ 1: spelling = "", index }) => {
    if (read.has(index) || meaningOf(spelling) !== "destructive") return [];
    const gap = gapAt(file, index);
    const tag = gap && tagsBetween(file, gap.start, gap.end).find(({ start }) => start === index);
    if (!gap || !tag || tag.text === "false") return [];
    // A comment is about the next node, and also about the one before if it ends that node's line or block.
    const isTrailing = !gap.after || !/[\r\n]/.test(file.text.slice(gap.start, index));
    const subjects = [gap.after ?? [], (isTrailing && gap.before) || []].flat();
    const isNearTool = calls.some((call) => holds(call, gap.parent) || subjects.some((node) => holds(node, call)));
    if (!isNearTool && !subjects.some((node) => handlesTools(engine, node))) return [];
    return toDiagnostic(problems.unusedDestructive(), tag, "");
  });
}
