// A function's comment may stand in several places: above it, above what receives it, or first in its body.
import type * as ts from "typescript";
import type { Engine } from "../engines/engine.js";
import { alternativesIn, isAssignment, isFunction, isTransparent, nameOf, nameText } from "../syntax.js";
import { docBefore, docsAt } from "./locate.js";
import type { Doc } from "./parse.js";

/** The comments of a declaration. A variable's is usually on its statement, and a method's may follow its decorators. */
export function docsOf({ is }: Engine, node: ts.Node): Doc[] {
  if (is(node, "VariableDeclaration")) {
    const list = node.parent as ts.VariableDeclarationList;
    return list.declarations[0] === node ? [...docBefore(node), ...docBefore(list.parent)] : docBefore(node);
  }
  const decorators = (node as ts.MethodDeclaration).modifiers?.filter((each) => is(each, "Decorator")) ?? [];
  return [...decorators.flatMap(({ end }) => docsAt(node.getSourceFile(), end)), ...docBefore(node)];
}

/** The variable, property or statement that receives an expression's value. */
export function receiverOf(engine: Engine, expression: ts.Node): { name?: string; docs: Doc[] } {
  const { is } = engine;
  let node = expression;
  while (isTransparent(engine, node.parent) || alternativesIn(engine, node.parent)?.includes(node)) node = node.parent;
  const { parent } = node;
  const own = node.pos === expression.pos ? docBefore(node) : [...docBefore(expression), ...docBefore(node)];
  if (is(parent, "VariableDeclaration", "PropertyAssignment", "PropertyDeclaration"))
    return { name: nameOf(parent), docs: [...own, ...docsOf(engine, parent)] };
  if (isAssignment(engine, parent))
    return { name: nameOf(parent.left) ?? nameText(parent.left), docs: [...own, ...docBefore(parent)] };
  return { docs: is(parent, "ExportAssignment", "ReturnStatement") ? [...own, ...docBefore(parent)] : own };
}

/** The first comment in a body is about the function, unless it is the only one and belongs to a local helper. */
function docsInBody(engine: Engine, body: ts.Block): Doc[] {
  const docs = docsAt(body.getSourceFile(), body.statements.pos);
  const [statement] = docs.length === 1 ? body.statements : [];
  const { declarationList, expression } = (statement ?? {}) as Partial<ts.VariableStatement & { expression: ts.Node }>;
  const local = declarationList?.declarations[0]?.initializer ?? expression ?? statement;
  const isHelper = local && (isFunction(engine, local) || engine.is(local, "ClassDeclaration"));
  const has = (name: string): boolean => docs.at(-1)?.tags.some((tag) => tag.name === name) ?? false;
  return (isHelper || has("type")) && !has("description") ? [] : docs.slice(-1);
}

/** The comments of a function or signature: those above it, then the first in its body. */
export function docsOfFunction(engine: Engine, node: ts.Node): Doc[] {
  const isExpression = engine.is(node, "ArrowFunction", "FunctionExpression");
  const isPropertyType = engine.is(node, "FunctionType") && engine.typeNodeOf(node.parent) === node;
  const above = isExpression ? receiverOf(engine, node).docs : docsOf(engine, isPropertyType ? node.parent : node);
  const { body } = node as ts.FunctionLikeDeclaration;
  return engine.is(body, "Block") ? [...above, ...docsInBody(engine, body)] : above;
}
