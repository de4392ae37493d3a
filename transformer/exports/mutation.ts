import type * as ts from "typescript";
import type { Engine } from "../engines/engine.js";
import { isTransparent, nameText } from "../syntax.js";

const CHANGING_METHODS = new Set([
  "push",
  "pop",
  "shift",
  "unshift",
  "splice",
  "sort",
  "reverse",
  "fill",
  "copyWithin",
]);
/** Functions that are known to leave their arguments alone. */
const READERS = /^(?:\w+\.)?(?:tool|toolset|fromSchema)$|^(?:console|JSON)\.|^Object\.(?:keys|values|entries|freeze)$/;

function mayChange(engine: Engine, use: ts.Node): boolean {
  const { SyntaxKind } = engine;
  const { parent } = use;
  if (isTransparent(engine, parent)) return mayChange(engine, parent);
  switch (parent.kind) {
    case SyntaxKind.PropertyAccessExpression:
    case SyntaxKind.ElementAccessExpression: {
      const { expression, name } = parent as ts.PropertyAccessExpression;
      return expression === use && (CHANGING_METHODS.has(nameText(name) ?? "") || mayChange(engine, parent));
    }
    case SyntaxKind.BinaryExpression: {
      const { left, operatorToken } = parent as ts.BinaryExpression;
      return (
        left === use &&
        operatorToken.kind >= SyntaxKind.FirstAssignment &&
        operatorToken.kind <= SyntaxKind.LastAssignment
      );
    }
    case SyntaxKind.CallExpression: {
      const { expression } = parent as ts.CallExpression;
      return expression !== use && use.kind === SyntaxKind.Identifier && !READERS.test(expression.getText());
    }
    default:
      return parent.kind === SyntaxKind.DeleteExpression;
  }
}

/** The names in a file whose arrays or objects may be changed after they are made. It errs towards too many. */
export function changedNamesIn(engine: Engine, file: ts.SourceFile): Set<string> {
  const names = new Set<string>();
  function visit(node: ts.Node): void {
    if (node.kind === engine.SyntaxKind.Identifier && mayChange(engine, node)) names.add((node as ts.Identifier).text);
    node.forEachChild(visit);
  }
  visit(file);
  return names;
}
