// Small questions about a node, which have the same answers on both engines.
import type * as ts from "typescript";
import type { Engine, Signature } from "./engines/engine.js";

/** The text of a name that is an identifier or a literal. */
export function nameText(name: ts.Node | undefined): string | undefined {
  return (name as ts.Identifier | undefined)?.text;
}

/** The name that a node declares, or the `b` of `a.b`. */
export const nameOf = (node: ts.Node): string | undefined => nameText((node as ts.NamedDeclaration).name);

/** Whether the node only restates the expression inside it: parentheses, `as`, `satisfies`, `!` or `<T>`. */
export function isTransparent({ SyntaxKind }: Engine, { kind }: ts.Node): boolean {
  return (
    kind === SyntaxKind.ParenthesizedExpression ||
    kind === SyntaxKind.AsExpression ||
    kind === SyntaxKind.SatisfiesExpression ||
    kind === SyntaxKind.NonNullExpression ||
    kind === SyntaxKind.TypeAssertionExpression
  );
}

export function skipTransparent(engine: Engine, node: ts.Node): ts.Expression {
  const { expression } = node as ts.AsExpression;
  return isTransparent(engine, node) ? skipTransparent(engine, expression) : (node as ts.Expression);
}

/** Whether the node is `a` or `a.b`. */
export function isName({ SyntaxKind }: Engine, { kind }: ts.Node): boolean {
  return kind === SyntaxKind.Identifier || kind === SyntaxKind.PropertyAccessExpression;
}

export function isTypeNode({ SyntaxKind }: Engine, { kind }: ts.Node): boolean {
  return kind >= SyntaxKind.FirstTypeNode && kind <= SyntaxKind.LastTypeNode;
}

export function isFunction({ SyntaxKind }: Engine, node: ts.Node): node is ts.FunctionLikeDeclaration {
  return (
    node.kind === SyntaxKind.ArrowFunction ||
    node.kind === SyntaxKind.FunctionExpression ||
    node.kind === SyntaxKind.FunctionDeclaration ||
    node.kind === SyntaxKind.MethodDeclaration
  );
}

export function isConstVariable({ SyntaxKind, NodeFlags }: Engine, node: ts.Node): node is ts.VariableDeclaration {
  return node.kind === SyntaxKind.VariableDeclaration && (node.parent.flags & NodeFlags.Const) !== 0;
}

/** Whether a parameter or property is written with `?`. The native syntax tree calls a property's a postfix token. */
export function hasQuestionMark({ SyntaxKind }: Engine, declaration: ts.Node): boolean {
  const { questionToken, postfixToken } = declaration as { questionToken?: ts.Node; postfixToken?: ts.Node };
  return (questionToken ?? postfixToken)?.kind === SyntaxKind.QuestionToken;
}

/** The declarations of what a name refers to. */
export function declarationsAt(engine: Engine, name: ts.Node): readonly ts.Declaration[] {
  return engine.declarationsOf(engine.symbolAt(name));
}

/** The first signature of a node's type. */
export const signatureAt = (engine: Engine, node: ts.Node): Signature | undefined =>
  engine.signaturesOf(engine.typeAt(node))[0];

/** The name in a type reference, an `extends` clause or an `import("…").Name` type. */
export function referencedName({ SyntaxKind }: Engine, node: ts.Node): ts.Node | undefined {
  if (node.kind === SyntaxKind.TypeReference) return (node as ts.TypeReferenceNode).typeName;
  if (node.kind === SyntaxKind.ImportType) return (node as ts.ImportTypeNode).qualifier;
  return node.kind === SyntaxKind.ExpressionWithTypeArguments
    ? (node as ts.ExpressionWithTypeArguments).expression
    : undefined;
}

/** The types that a class or interface extends. */
export function basesOf({ SyntaxKind }: Engine, declaration: ts.Node): readonly ts.Node[] {
  const { heritageClauses } = declaration as ts.InterfaceDeclaration;
  return heritageClauses?.find((clause) => clause.token === SyntaxKind.ExtendsKeyword)?.types ?? [];
}

/** The operands that a `?:`, `??` or `||` chooses between; `undefined` for any other node. */
export function alternativesIn({ SyntaxKind }: Engine, node: ts.Node): ts.Node[] | undefined {
  if (node.kind === SyntaxKind.ConditionalExpression) {
    const { whenTrue, whenFalse } = node as ts.ConditionalExpression;
    return [whenTrue, whenFalse];
  }
  if (node.kind !== SyntaxKind.BinaryExpression) return undefined;
  const { left, operatorToken, right } = node as ts.BinaryExpression;
  return operatorToken.kind === SyntaxKind.QuestionQuestionToken || operatorToken.kind === SyntaxKind.BarBarToken
    ? [left, right]
    : undefined;
}

/** The expression that a constant or a property was given, or the function that a name declares. */
export function valueOfDeclaration(engine: Engine, declaration: ts.Node): ts.Node | undefined {
  const { SyntaxKind } = engine;
  if (isFunction(engine, declaration)) return declaration;
  const { name, initializer, expression } = declaration as ts.PropertyAssignment &
    Pick<ts.ExportAssignment, "expression">;
  if (declaration.kind === SyntaxKind.ShorthandPropertyAssignment) return name;
  if (declaration.kind === SyntaxKind.ExportAssignment) return expression;
  const isProperty =
    declaration.kind === SyntaxKind.PropertyAssignment || declaration.kind === SyntaxKind.PropertyDeclaration;
  return isProperty || isConstVariable(engine, declaration) ? initializer : undefined;
}

/** Follows names back to where the value is written, or as far as they can be followed. */
export function originOf(engine: Engine, expression: ts.Node, seen = new Set<ts.Node>()): ts.Node {
  const node = skipTransparent(engine, expression);
  const [declaration] = isName(engine, node) && !seen.has(node) ? declarationsAt(engine, node) : [];
  const value = declaration && valueOfDeclaration(engine, declaration);
  return value ? originOf(engine, value, seen.add(node)) : node;
}

/** The nodes under a root that pass a test. It does not look inside those for which `enters` is false. */
export function findAll(root: ts.Node, test: (node: ts.Node) => boolean, enters = (_: ts.Node) => true): ts.Node[] {
  const found: ts.Node[] = [];
  root.forEachChild(function visit(node) {
    if (test(node)) found.push(node);
    if (enters(node)) node.forEachChild(visit);
  });
  return found;
}

/** Where a declared name is used under `root`, going by its text. A function with such a parameter is left out. */
export function usesOf(engine: Engine, declaration: ts.Node, root: ts.Node): ts.Node[] {
  const { Identifier, ShorthandPropertyAssignment } = engine.SyntaxKind;
  const name = nameOf(declaration);
  const isUse = (node: ts.Node): boolean =>
    node.kind === Identifier &&
    nameText(node) === name &&
    ((node.parent as ts.NamedDeclaration).name !== node || node.parent.kind === ShorthandPropertyAssignment);
  return findAll(
    root,
    isUse,
    (node) => !isFunction(engine, node) || !node.parameters.some((each) => nameOf(each) === name),
  );
}

/** The expressions that a function returns, or with `isYielded` those that it yields, where its body is known. */
export function returnedBy({ SyntaxKind }: Engine, fn: ts.Node | undefined, isYielded = false): ts.Expression[] {
  const { body } = (fn ?? {}) as Partial<ts.ArrowFunction>;
  if (body?.kind !== SyntaxKind.Block) return body ? [body as ts.Expression] : [];
  const wanted = isYielded ? SyntaxKind.YieldExpression : SyntaxKind.ReturnStatement;
  // A getter, a method or any other function has a body of its own.
  const isInSameBody = (node: ts.Node): boolean => !(node as ts.FunctionLikeDeclaration).parameters;
  const found = findAll(body, ({ kind }) => kind === wanted, isInSameBody) as ts.YieldExpression[];
  return found.flatMap(({ expression, asteriskToken }) => (expression && !asteriskToken ? expression : []));
}

export function isAssignment({ SyntaxKind }: Engine, node: ts.Node): node is ts.BinaryExpression {
  const operator = node.kind === SyntaxKind.BinaryExpression && (node as ts.BinaryExpression).operatorToken.kind;
  return operator !== false && operator >= SyntaxKind.FirstAssignment && operator <= SyntaxKind.LastAssignment;
}

/** The `a` of `a.key` or `a[key]`. */
export function ownerOfAccess({ SyntaxKind }: Engine, node: ts.Node): ts.Expression | undefined {
  const isAccess =
    node.kind === SyntaxKind.PropertyAccessExpression || node.kind === SyntaxKind.ElementAccessExpression;
  return isAccess ? (node as ts.AccessExpression).expression : undefined;
}

/** The key that `{ key }` or `{ key: name }` destructures. */
export function boundKey({ SyntaxKind }: Engine, element: ts.Node): string | undefined {
  const { parent, dotDotDotToken, propertyName, name } = element as ts.BindingElement;
  return parent.kind === SyntaxKind.ObjectBindingPattern && !dotDotDotToken
    ? nameText(propertyName ?? name)
    : undefined;
}

/** The key that `a.key` or `a["key"]` reads. */
export function accessedKey({ SyntaxKind }: Engine, node: ts.Node): string | undefined {
  if (node.kind === SyntaxKind.PropertyAccessExpression) return nameOf(node);
  const key =
    node.kind === SyntaxKind.ElementAccessExpression && (node as ts.ElementAccessExpression).argumentExpression;
  return key && key.kind === SyntaxKind.StringLiteral ? nameText(key) : undefined;
}
