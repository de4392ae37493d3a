// At run time `toolset()` skips whatever in an object is not a tool, since a module may export helpers too.
// In an object literal, such a member can only be a mistake.
import type * as ts from "typescript";
import { problems } from "../diagnostics/catalogue.js";
import type { Report } from "../diagnostics/report.js";
import type { Engine } from "../engines/engine.js";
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
  const returned = returnedBy(engine, signatureAt(engine, call.expression)?.declaration).map((each) =>
    originOf(engine, each),
  );
  const isTool = (node: ts.Node): boolean =>
    node.kind === engine.SyntaxKind.CallExpression
      ? isToolCall(engine, node as ts.CallExpression)
      : isName(engine, node) && declarationsAt(engine, node)[0]?.kind === engine.SyntaxKind.Parameter;
  return returned.length === 0 || !returned.every(isTool);
}

function isLeftOut(engine: Engine, value: ts.Node): boolean {
  const { SyntaxKind, TypeFlags } = engine;
  const origin = originOf(engine, value);
  if (origin.kind === SyntaxKind.CallExpression) {
    if (isToolCall(engine, origin as ts.CallExpression)) return false;
    if (isWrappedTool(engine, origin as ts.CallExpression)) return true;
  }
  return membersOf(engine, engine.typeAt(origin)).some(
    (type) => type.flags & TypeFlags.StructuredType && !isToolType(engine, type) && !isToolsetType(engine, type),
  );
}

export function checkToolset(engine: Engine, call: ts.CallExpression, report: Report): void {
  const { SyntaxKind } = engine;
  const seen = new Set<ts.Node>();
  function check(holders: readonly ts.Node[]): void {
    const fresh = holders
      .map((holder) => (holder.kind === SyntaxKind.SpreadElement ? (holder as ts.SpreadElement).expression : holder))
      .filter((holder) => !seen.has(holder) && seen.add(holder));
    engine.prefetch?.names(fresh.filter((holder) => isName(engine, holder)));
    const inner = fresh.flatMap((holder): ts.Node[] => {
      const node = originOf(engine, holder);
      if (node.kind === SyntaxKind.ArrayLiteralExpression) return [...(node as ts.ArrayLiteralExpression).elements];
      if (node.kind !== SyntaxKind.ObjectLiteralExpression) return [];
      return (node as ts.ObjectLiteralExpression).properties.flatMap((member) => {
        if (member.kind === SyntaxKind.SpreadAssignment) return member.expression;
        if (isLeftOut(engine, valueOfDeclaration(engine, member) ?? member))
          report(problems.notATool(member.name.getText()), member);
        return [];
      });
    });
    if (inner.length > 0) check(inner);
  }
  check(call.arguments);
}
