import type * as ts from "typescript";
import { docBefore, docsAt } from "../../comments/locate.js";
import type { Doc } from "../../comments/parse.js";
import type { Engine } from "../../engines/engine.js";
import { alternativesIn, isTransparent, nameText } from "../../syntax.js";

/** The comments of a declaration. A variable's is usually on its statement, and a method's may follow its decorators. */
export function docsOf({ SyntaxKind }: Engine, node: ts.Node): Doc[] {
  if (node.kind === SyntaxKind.VariableDeclaration) {
    const list = node.parent as ts.VariableDeclarationList;
    return list.declarations[0] === node ? [...docBefore(node), ...docBefore(list.parent)] : docBefore(node);
  }
  const decorators =
    (node as ts.MethodDeclaration).modifiers?.filter(({ kind }) => kind === SyntaxKind.Decorator) ?? [];
  return [...decorators.flatMap(({ end }) => docsAt(node.getSourceFile(), end)), ...docBefore(node)];
}

/** The variable, property or statement that receives an expression's value. */
export function receiverOf(engine: Engine, expression: ts.Node): { name?: string; docs: Doc[] } {
  const { SyntaxKind } = engine;
  let node = expression;
  while (isTransparent(engine, node.parent) || alternativesIn(engine, node.parent)?.includes(node)) node = node.parent;
  const { parent } = node;
  const own = node.pos === expression.pos ? docBefore(node) : [...docBefore(expression), ...docBefore(node)];
  switch (parent.kind) {
    case SyntaxKind.VariableDeclaration:
    case SyntaxKind.PropertyAssignment:
    case SyntaxKind.PropertyDeclaration:
      return { name: nameText((parent as ts.NamedDeclaration).name), docs: [...own, ...docsOf(engine, parent)] };
    case SyntaxKind.BinaryExpression: {
      const { left, operatorToken } = parent as ts.BinaryExpression;
      if (operatorToken.kind < SyntaxKind.FirstAssignment || operatorToken.kind > SyntaxKind.LastAssignment)
        return { docs: own };
      return {
        name: nameText((left as ts.PropertyAccessExpression).name ?? left),
        docs: [...own, ...docBefore(parent)],
      };
    }
    case SyntaxKind.ExportAssignment:
    case SyntaxKind.ReturnStatement:
      return { docs: [...own, ...docBefore(parent)] };
    default:
      return { docs: own };
  }
}
