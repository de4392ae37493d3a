// At run time `toolset()` skips whatever in an object is not a tool, since a module may export helpers too.
// In an object literal, such a member can only be a mistake.
import type * as ts from "typescript";
import { problems } from "../diagnostics/catalogue.js";
import type { Report } from "../diagnostics/report.js";
import type { Engine } from "../engines/engine.js";
import { newIn } from "../memoise.js";
import { membersOf } from "../read/types/reader.js";
import { declarationsAt, isName, originOf, returnedBy, signatureAt, valueOfDeclaration } from "../syntax.js";
import { isToolCall, isToolsetType, isToolType } from "./calls.js";

/** `withRetry<F>(fn: F): F` is typed as giving the tool back, but gives a plain function. */
function isWrappedTool(engine: Engine, call: ts.CallExpression): boolean {
  const result = engine.typeAt(call);
  const wrapsTool = call.arguments.some((argument) => {
    const type = engine.typeAt(argument);
    return (type === result || result.flags & engine.TypeFlags.Any) && isToolType(engine, type);
  });
  if (!wrapsTool) return false;
  const isTool = (node: ts.Node): boolean =>
    isToolCall(engine, node) || (isName(engine, node) && engine.is(declarationsAt(engine, node)[0], "Parameter"));
  const returned = returnedBy(engine, signatureAt(engine, call.expression)?.declaration);
  return returned.length === 0 || !returned.every((each) => isTool(originOf(engine, each)));
}

function isLeftOut(engine: Engine, value: ts.Node): boolean {
  const origin = originOf(engine, value);
  if (isToolCall(engine, origin)) return false;
  if (engine.is(origin, "CallExpression") && isWrappedTool(engine, origin)) return true;
  return membersOf(engine, engine.typeAt(origin)).some(
    (type) => type.flags & engine.TypeFlags.StructuredType && !isToolType(engine, type) && !isToolsetType(engine, type),
  );
}

export function checkToolset(engine: Engine, call: ts.CallExpression, report: Report): void {
  const { is } = engine;
  const seen = new Set<ts.Node>();
  /** Checks the members of one argument or item, and gives the lists and objects within it. */
  function check(holder: ts.Node): readonly ts.Node[] {
    const node = originOf(engine, holder);
    if (is(node, "ArrayLiteralExpression")) return [...node.elements];
    if (!is(node, "ObjectLiteralExpression")) return [];
    return node.properties.flatMap((member) => {
      if (is(member, "SpreadAssignment")) return member.expression;
      if (isLeftOut(engine, valueOfDeclaration(engine, member) ?? member))
        report(problems.notATool(member.name.getText()), member);
      return [];
    });
  }
  // One level at a time, so that the native engine is asked about all of its names at once.
  for (let level: readonly ts.Node[] = call.arguments; level.length > 0; ) {
    const holders = level.map((each) => (is(each, "SpreadElement") ? each.expression : each));
    engine.prefetch?.names(holders.filter((holder) => isName(engine, holder)));
    level = newIn(seen, holders).flatMap(check);
  }
}
