// Follows the argument of `tool()` back to the function, gathering each comment and name on the way.
import type * as ts from "typescript";
import { docsAt } from "../../comments/locate.js";
import type { Doc } from "../../comments/parse.js";
import type { Engine } from "../../engines/engine.js";
import {
  alternativesIn,
  declarationsAt,
  isConstVariable,
  isFunction,
  isName,
  nameText,
  skipTransparent,
} from "../../syntax.js";
import { docsOf, receiverOf } from "./receiver.js";
import { unbind, wrappedBy } from "./wrappers.js";

export interface FunctionTrail {
  /** The nearest to the `tool()` call first. */
  docs: Doc[];
  name?: string;
  /** The function that does the work. */
  implementation?: ts.FunctionLikeDeclaration;
  /** Whether other code stands between the tool and its implementation, so that their parameters may differ. */
  isWrapped: boolean;
  /** Whether anything on the way could have given a method its `this`. */
  mayBeBound: boolean;
  /** A `?:`, `??` or `||` that chooses between functions at run time. */
  choice?: ts.Node;
  /** Where a generic function was given its arguments, as in `search<User>`. */
  instantiation?: ts.Node;
  /** The parameters of every function met, which its comments may rightly mention. */
  parameterNames: Set<string | undefined>;
}

/** The first comment in a body is about the function, unless it is the only one and belongs to a local helper. */
function docsInBody(engine: Engine, body: ts.Block): Doc[] {
  const docs = docsAt(body.getSourceFile(), body.statements.pos);
  const [statement] = docs.length === 1 ? body.statements : [];
  const local =
    (statement as ts.VariableStatement | undefined)?.declarationList?.declarations[0]?.initializer ?? statement;
  const isHelper = local && (isFunction(engine, local) || local.kind === engine.SyntaxKind.ClassDeclaration);
  const has = (name: string): boolean => docs.at(-1)?.tags.some((tag) => tag.name === name) ?? false;
  return (isHelper || has("type")) && !has("description") ? [] : docs.slice(-1);
}

/** `origin` is where the checker says that the parameters were declared, which covers whatever syntax cannot reach. */
export function followFunction(engine: Engine, argument: ts.Expression, origin: ts.Node | undefined): FunctionTrail {
  const { SyntaxKind } = engine;
  const trail: FunctionTrail = { docs: [], isWrapped: false, mayBeBound: false, parameterNames: new Set() };
  const visited = new Set<ts.Node>();

  function visitFunction(node: ts.SignatureDeclaration): void {
    if (visited.has(node)) return;
    visited.add(node);
    const isExpression = node.kind === SyntaxKind.ArrowFunction || node.kind === SyntaxKind.FunctionExpression;
    const isPropertyType = node.kind === SyntaxKind.FunctionType && engine.typeNodeOf(node.parent) === node;
    trail.docs.push(
      ...(isExpression ? receiverOf(engine, node).docs : docsOf(engine, isPropertyType ? node.parent : node)),
    );
    const { body } = node as ts.FunctionLikeDeclaration;
    if (body?.kind === SyntaxKind.Block) trail.docs.push(...docsInBody(engine, body as ts.Block));
    for (const { name } of node.parameters) trail.parameterNames.add(nameText(name));
    trail.name ??= nameText(node.name);
    if (body) trail.implementation ??= node as ts.FunctionLikeDeclaration;
  }

  function visitOrigin(): void {
    if ((origin as ts.SignatureDeclaration | undefined)?.parameters) visitFunction(origin as ts.SignatureDeclaration);
  }

  function visitDeclaration(declaration: ts.NamedDeclaration): void {
    if (isFunction(engine, declaration) || declaration.kind === SyntaxKind.MethodSignature) {
      visitFunction(declaration as ts.SignatureDeclaration);
      return;
    }
    if (visited.has(declaration)) return;
    visited.add(declaration);
    trail.name ??= nameText(declaration.name);
    trail.docs.push(...docsOf(engine, declaration));
    if (declaration.kind === SyntaxKind.BindingElement) return;
    const { initializer, expression } = declaration as ts.PropertyAssignment & Pick<ts.ExportAssignment, "expression">;
    const isReassignable = declaration.kind === SyntaxKind.VariableDeclaration && !isConstVariable(engine, declaration);
    const value =
      declaration.kind === SyntaxKind.ShorthandPropertyAssignment
        ? (declaration.name as ts.Identifier)
        : (initializer ?? expression);
    if (value && !isReassignable) visitExpression(value);
    else trail.mayBeBound = true;
  }

  function visitName(node: ts.Expression): void {
    const [declaration] = declarationsAt(engine, node);
    if (declaration?.kind === SyntaxKind.Parameter) {
      trail.mayBeBound = true;
      return;
    }
    if (declaration) visitDeclaration(declaration);
    trail.name ??= nameText((node as ts.PropertyAccessExpression).name ?? node);
  }

  function visitCall(call: ts.CallExpression): void {
    const bound = unbind(engine, call);
    const wrapped = bound ? undefined : wrappedBy(engine, call);
    trail.isWrapped ||= !bound || bound.boundArguments > 0;
    trail.mayBeBound ||= !wrapped || call.arguments.length > 1;
    if (wrapped?.isCertain === false) {
      const documented = trail.docs.length;
      visitOrigin();
      // A factory that documents the function that it makes is no wrapper.
      if (trail.docs.length > documented) return;
      trail.implementation = undefined;
    }
    const inner = bound?.target ?? wrapped?.inner;
    if (inner) visitExpression(inner);
  }

  function visitExpression(expression: ts.Expression): void {
    const node = skipTransparent(engine, expression);
    if (isFunction(engine, node)) visitFunction(node);
    else if (isName(engine, node)) visitName(node);
    else if (node.kind === SyntaxKind.CallExpression) visitCall(node as ts.CallExpression);
    else if (alternativesIn(engine, node)) trail.choice = node;
    else if (node.kind === SyntaxKind.ExpressionWithTypeArguments) {
      trail.instantiation = node;
      visitExpression((node as ts.ExpressionWithTypeArguments).expression);
    }
  }

  visitExpression(argument);
  visitOrigin();
  return trail;
}
