// Follows the argument of `tool()` back to the function, gathering each comment and name on the way.
import type * as ts from "typescript";
import { docBefore, docsAt } from "../comments/locate.js";
import type { Doc } from "../comments/parse.js";
import type { Engine } from "../engines/engine.js";
import {
  declarationsAt,
  isConstVariable,
  isFunction,
  isName,
  isTransparent,
  nameText,
  skipTransparent,
} from "../syntax.js";

export interface FunctionTrail {
  /** The nearest to the `tool()` call first. */
  docs: Doc[];
  name: string | undefined;
  /** The function that runs, unless a wrapper stands between. */
  implementation: ts.FunctionLikeDeclaration | undefined;
  /** The parameters of every function met, which its comments may rightly mention. */
  parameterNames: Set<string | undefined>;
}

/** Splits `method.bind(self, first)` into the method and the number of arguments already given. */
export function unbind(
  engine: Engine,
  node: ts.Expression,
): { target: ts.Expression; boundArguments: number } | undefined {
  const { SyntaxKind } = engine;
  if (node.kind !== SyntaxKind.CallExpression) return undefined;
  const { expression, arguments: given } = node as ts.CallExpression;
  const callee = expression as ts.PropertyAccessExpression;
  if (callee.kind !== SyntaxKind.PropertyAccessExpression || callee.name.text !== "bind" || given.length === 0)
    return undefined;
  if (given.some(({ kind }) => kind === SyntaxKind.SpreadElement)) return undefined;
  return { target: skipTransparent(engine, callee.expression), boundArguments: given.length - 1 };
}

/** The comments of a declaration. A variable's is usually on its statement. */
function docsOf({ SyntaxKind }: Engine, node: ts.Node): Doc[] {
  const isFirstVariable =
    node.kind === SyntaxKind.VariableDeclaration &&
    (node.parent as ts.VariableDeclarationList).declarations[0] === node;
  return isFirstVariable ? [...docBefore(node), ...docBefore(node.parent.parent)] : docBefore(node);
}

/** The variable, property or statement that receives an expression's value. */
export function receiverOf(engine: Engine, expression: ts.Node): { name?: string; docs: Doc[] } {
  const { SyntaxKind } = engine;
  let node = expression;
  while (isTransparent(engine, node.parent)) node = node.parent;
  const { parent } = node;
  const own = docBefore(node);
  switch (parent.kind) {
    case SyntaxKind.VariableDeclaration:
    case SyntaxKind.PropertyAssignment:
    case SyntaxKind.PropertyDeclaration:
      return { name: nameText((parent as ts.NamedDeclaration).name), docs: [...own, ...docsOf(engine, parent)] };
    case SyntaxKind.BinaryExpression: {
      const { left, operatorToken } = parent as ts.BinaryExpression;
      if (operatorToken.kind !== SyntaxKind.EqualsToken) return { docs: own };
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

/** The function that a call such as `withRetry(search)` wraps. A factory that merely takes a callback is not generic. */
function wrappedBy(engine: Engine, call: ts.CallExpression): ts.Expression | undefined {
  const [signature] = engine.signaturesOf(engine.typeAt(call.expression));
  return call.arguments.find((argument) => {
    if (isFunction(engine, skipTransparent(engine, argument))) return true;
    return signature?.declaration?.typeParameters && engine.signaturesOf(engine.typeAt(argument)).length > 0;
  });
}

/** `origin` is where the checker says that the parameters were declared, which covers whatever syntax cannot reach. */
export function followFunction(engine: Engine, argument: ts.Expression, origin: ts.Node | undefined): FunctionTrail {
  const { SyntaxKind } = engine;
  const trail: FunctionTrail = { docs: [], name: undefined, implementation: undefined, parameterNames: new Set() };
  const visited = new Set<ts.Node>();
  let isWrapped = false;

  function visitFunction(node: ts.SignatureDeclaration): void {
    visited.add(node);
    const isExpression = node.kind === SyntaxKind.ArrowFunction || node.kind === SyntaxKind.FunctionExpression;
    const isPropertyType = node.kind === SyntaxKind.FunctionType && engine.typeNodeOf(node.parent) === node;
    trail.docs.push(
      ...(isExpression ? receiverOf(engine, node).docs : docsOf(engine, isPropertyType ? node.parent : node)),
    );
    const { body } = node as ts.FunctionLikeDeclaration;
    if (body?.kind === SyntaxKind.Block)
      trail.docs.push(...docsAt(node.getSourceFile(), (body as ts.Block).statements.pos).slice(-1));
    for (const { name } of node.parameters) trail.parameterNames.add(nameText(name));
    trail.name ??= nameText(node.name);
    if (!isWrapped && body) trail.implementation ??= node as ts.FunctionLikeDeclaration;
  }

  function visitDeclaration(declaration: ts.NamedDeclaration): void {
    if (visited.has(declaration) || declaration.kind === SyntaxKind.Parameter) return;
    if (isFunction(engine, declaration) || declaration.kind === SyntaxKind.MethodSignature) {
      visitFunction(declaration as ts.SignatureDeclaration);
      return;
    }
    visited.add(declaration);
    trail.name ??= nameText(declaration.name);
    trail.docs.push(...docsOf(engine, declaration));
    const { initializer, expression } = declaration as ts.PropertyAssignment & Pick<ts.ExportAssignment, "expression">;
    const isReassignable = declaration.kind === SyntaxKind.VariableDeclaration && !isConstVariable(engine, declaration);
    const value =
      declaration.kind === SyntaxKind.ShorthandPropertyAssignment
        ? (declaration.name as ts.Identifier)
        : (initializer ?? expression);
    if (value && !isReassignable && declaration.kind !== SyntaxKind.BindingElement) visitExpression(value);
  }

  function visitExpression(expression: ts.Expression): void {
    const node = skipTransparent(engine, expression);
    const bound = unbind(engine, node);
    if (bound) {
      isWrapped ||= bound.boundArguments > 0;
      visitExpression(bound.target);
    } else if (isFunction(engine, node)) {
      visitFunction(node);
    } else if (isName(engine, node)) {
      const [declaration] = declarationsAt(engine, node);
      if (declaration) visitDeclaration(declaration);
      if (declaration?.kind !== SyntaxKind.Parameter)
        trail.name ??= nameText((node as ts.PropertyAccessExpression).name ?? node);
    } else if (node.kind === SyntaxKind.ExpressionWithTypeArguments) {
      visitExpression((node as ts.ExpressionWithTypeArguments).expression);
    } else if (node.kind === SyntaxKind.CallExpression) {
      isWrapped = true;
      const inner = wrappedBy(engine, node as ts.CallExpression);
      if (inner) visitExpression(inner);
    }
  }

  visitExpression(argument);
  if (origin && !visited.has(origin) && "parameters" in origin && origin.parameters) {
    isWrapped = true;
    visitFunction(origin as ts.SignatureDeclaration);
  }
  return trail;
}
