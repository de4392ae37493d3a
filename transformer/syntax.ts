// Small questions about a node, which have the same answers on both engines.
import type * as ts from "typescript";
import type { Engine, Signature } from "./engines/engine.js";
import type { Kind } from "./engines/kinds.js";

/** The text of a name that is an identifier or a literal. */
export function nameText(name: ts.Node | undefined): string | undefined {
  return (name as ts.Identifier | undefined)?.text;
}

/** The name that a node declares, or the `b` of `a.b`. */
export const nameOf = (node: ts.Node): string | undefined => nameText((node as ts.NamedDeclaration).name);

/** Whether the node only restates the expression inside it: parentheses, `as`, `satisfies`, `!` or `<T>`. */
export const isTransparent = ({ is }: Engine, node: ts.Node): boolean =>
  is(node, "ParenthesizedExpression", "AsExpression", "SatisfiesExpression", "NonNullExpression") ||
  is(node, "TypeAssertionExpression");

/** Whether the node gives an expression another type, as `as const` and `satisfies` do not. */
export function isCast(engine: Engine, node: ts.Node): boolean {
  const type = isTransparent(engine, node) && !engine.is(node, "SatisfiesExpression") && engine.typeNodeOf(node);
  return !!type && nameText((type as ts.TypeReferenceNode).typeName) !== "const";
}

export function skipTransparent(engine: Engine, node: ts.Node): ts.Expression {
  const { expression } = node as ts.AsExpression;
  return isTransparent(engine, node) ? skipTransparent(engine, expression) : (node as ts.Expression);
}

/** Whether the node is `a` or `a.b`. */
export const isName = ({ is }: Engine, node: ts.Node): boolean => is(node, "Identifier", "PropertyAccessExpression");

export function isTypeNode({ SyntaxKind }: Engine, { kind }: ts.Node): boolean {
  return kind >= SyntaxKind.FirstTypeNode && kind <= SyntaxKind.LastTypeNode;
}

export const isFunction = ({ is }: Engine, node: ts.Node): node is ts.FunctionLikeDeclaration =>
  is(node, "ArrowFunction", "FunctionExpression", "FunctionDeclaration", "MethodDeclaration");

/** Whether a declaration is written with a keyword such as `static`. */
export const hasModifier = ({ is }: Engine, node: ts.Node, keyword: Kind): boolean =>
  (node as ts.MethodDeclaration).modifiers?.some((each) => is(each, keyword)) ?? false;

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
export function referencedName({ is }: Engine, node: ts.Node): ts.Node | undefined {
  if (is(node, "TypeReference")) return (node as ts.TypeReferenceNode).typeName;
  if (is(node, "ImportType")) return (node as ts.ImportTypeNode).qualifier;
  return is(node, "ExpressionWithTypeArguments") ? node.expression : undefined;
}

/** The types that a class or interface extends. */
export function basesOf({ SyntaxKind }: Engine, declaration: ts.Node): readonly ts.Node[] {
  const { heritageClauses } = declaration as ts.InterfaceDeclaration;
  return heritageClauses?.find((clause) => clause.token === SyntaxKind.ExtendsKeyword)?.types ?? [];
}

/** The operands that a `?:`, `??` or `||` chooses between; `undefined` for any other node. */
export function alternativesIn({ is }: Engine, node: ts.Node): ts.Node[] | undefined {
  if (is(node, "ConditionalExpression")) return [node.whenTrue, node.whenFalse];
  const isChoice = is(node, "BinaryExpression") && is(node.operatorToken, "QuestionQuestionToken", "BarBarToken");
  return isChoice ? [node.left, node.right] : undefined;
}

/** The expression that a constant or a property was given, or the function that a name declares. */
export function valueOfDeclaration(engine: Engine, declaration: ts.Node): ts.Node | undefined {
  const { is } = engine;
  if (isFunction(engine, declaration)) return declaration;
  if (is(declaration, "ShorthandPropertyAssignment")) return declaration.name;
  if (is(declaration, "ExportAssignment")) return declaration.expression;
  const isFixed = is(declaration, "PropertyAssignment", "PropertyDeclaration") || isConstVariable(engine, declaration);
  return isFixed ? declaration.initializer : undefined;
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
  const { is } = engine;
  const name = nameOf(declaration);
  const isUse = (node: ts.Node): boolean =>
    is(node, "Identifier") &&
    node.text === name &&
    ((node.parent as ts.NamedDeclaration).name !== node || is(node.parent, "ShorthandPropertyAssignment"));
  const hidesName = (node: ts.Node): boolean =>
    isFunction(engine, node) && node.parameters.some((each) => nameOf(each) === name);
  return findAll(root, isUse, (node) => !hidesName(node));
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
export const ownerOfAccess = ({ is }: Engine, node: ts.Node): ts.Expression | undefined =>
  is(node, "PropertyAccessExpression", "ElementAccessExpression") ? node.expression : undefined;

/** The key that `{ key }` or `{ key: name }` destructures. */
export function boundKey({ is }: Engine, element: ts.Node): string | undefined {
  const { parent, dotDotDotToken, propertyName, name } = element as ts.BindingElement;
  return is(parent, "ObjectBindingPattern") && !dotDotDotToken ? nameText(propertyName ?? name) : undefined;
}

/** The key that `a.key`, `a["key"]` or `a[KEY]` reads. */
export function accessedKey(engine: Engine, node: ts.Node): string | undefined {
  const { is } = engine;
  if (is(node, "PropertyAccessExpression")) return node.name.text;
  const key = is(node, "ElementAccessExpression") ? node.argumentExpression : undefined;
  if (is(key, "StringLiteral", "NoSubstitutionTemplateLiteral")) return key.text;
  const type = key && isName(engine, key) ? engine.typeAt(key) : undefined;
  return type && type.flags & engine.TypeFlags.StringLiteral ? `${engine.literalValueOf(type)}` : undefined;
}
