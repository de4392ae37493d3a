// A function's comment may stand in several places: above it, above what receives it, or first in its body.
import type * as ts from "typescript";
import type { Engine } from "../engines/engine.js";
import {
  alternativesIn,
  findAll,
  hasQuestionMark,
  isAssignment,
  isFunction,
  isTransparent,
  nameOf,
  nameText,
  originOf,
  returnedBy,
} from "../syntax.js";
import { docBefore, docsAt, docsBeside } from "./locate.js";
import { isGuard } from "./names.js";
import type { Doc, Tag } from "./parse.js";
import { memberDocsOf } from "./tags.js";

/** The comments of a declaration. A variable's is usually on its statement, and a method's may follow its decorators. */
export function docsOf({ is }: Engine, node: ts.Node): Doc[] {
  if (is(node, "VariableDeclaration")) {
    const list = node.parent as ts.VariableDeclarationList;
    return list.declarations[0] === node ? [...docBefore(node), ...docBefore(list.parent)] : docBefore(node);
  }
  const decorators = (node as ts.MethodDeclaration).modifiers?.filter((each) => is(each, "Decorator")) ?? [];
  return [...decorators.flatMap(({ end }) => docsAt(node.getSourceFile(), end)), ...docBefore(node)];
}

export interface Receiver {
  name?: string | undefined;
  docs: Doc[];
}

/** The variable, property or statement that receives an expression's value. */
export function receiverOf(engine: Engine, expression: ts.Node): Receiver {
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

/** Leaves out the `@param` tags that are about a factory's own parameters, each with the constraints that follow it. */
function withoutParametersOf(engine: Engine, { parameters }: ts.SignatureDeclaration, doc: Doc): Doc {
  const bindings = parameters.flatMap((each) => [each, ...findAll(each, (node) => engine.is(node, "BindingElement"))]);
  const names = new Set(bindings.map(nameOf));
  const { members } = memberDocsOf(doc, ["param"]);
  // A destructured parameter's tag may have any name.
  for (const [at, each] of parameters.entries())
    if (!nameOf(each)) names.add(members.filter(({ path }) => !path[1])[at]?.path[0]);
  const own = members.filter(({ path }) => names.has(path[0])).flatMap(({ tag, tags }) => [tag, ...tags]);
  return { ...doc, tags: doc.tags.filter((tag) => !own.includes(tag)) };
}

/** The function that makes a tool with this call and returns it, if that is the only thing that it can return. */
export function factoryOf(engine: Engine, call: ts.Node): Receiver | undefined {
  let node = call.parent;
  while (node && !(node as ts.SignatureDeclaration).parameters) node = node.parent;
  const fn = node as ts.SignatureDeclaration | undefined;
  const isNothing = (value: ts.Node): boolean => engine.is(value, "NullKeyword") || nameText(value) === "undefined";
  const returned = returnedBy(engine, fn)
    .flatMap((each) => alternativesIn(engine, each) ?? each)
    .filter((each) => !isNothing(each));
  if (!fn || returned.length === 0 || returned.some((each) => originOf(engine, each) !== call)) return undefined;
  const isExpression = engine.is(fn, "ArrowFunction", "FunctionExpression");
  const { name = nameOf(fn), docs }: Receiver = isExpression ? receiverOf(engine, fn) : { docs: docsOf(engine, fn) };
  return { name, docs: docs.map((doc) => withoutParametersOf(engine, fn, doc)) };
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

/** The guards in the comments of any declaration. */
export function guardsOn(engine: Engine, node: ts.Node): Tag[] {
  const { is } = engine;
  // A statement shares its comments with its first variable, and a token with the node that it starts.
  if (is(node, "VariableStatement", "VariableDeclarationList", "SourceFile") || node.kind < engine.SyntaxKind.FirstNode)
    return [];
  const isValue = is(node, "Parameter", "PropertySignature", "EnumMember");
  const docs = isValue ? docsBeside(node) : docsOfFunction(engine, node);
  // Anywhere else, `@internal` only keeps something out of the documentation.
  const canHide = isValue && (!is(node, "PropertySignature") || hasQuestionMark(engine, node));
  const holds = (tag: Tag): boolean =>
    isGuard(tag) && !tag.problem && tag.text !== "false" && (canHide || tag.name !== "internal");
  return docs.flatMap((doc) => [
    ...doc.tags.filter(holds),
    ...memberDocsOf(doc, ["param"]).members.flatMap(({ hiddenBy }) => hiddenBy ?? []),
  ]);
}
