// Inference forgets some of what a function's body says, and cutting to what is left would lose data by surprise.
// It merges `found ? admin : user` into the one type `User`, and drops the entries of a record in `{ ...totals, total }`.
import type * as ts from "typescript";
import type { Engine, Type } from "../../engines/engine.js";
import {
  alternativesIn,
  declarationsAt,
  isCast,
  isConstVariable,
  isFunction,
  isTransparent,
  nameText,
  returnedBy,
} from "../../syntax.js";
import { declaredMembersOf, entryTypesOf } from "../types/members.js";
import { typesCopiedBy } from "./ingredients.js";

export const hasTypeParameters = (node: ts.Node | undefined): boolean =>
  !!node && (!!(node as ts.ClassDeclaration).typeParameters || hasTypeParameters(node.parent));

/** Whether an expression's type may hold a type parameter of a function or class around it, as `Page<T>` does. */
export function mayBeOpen(engine: Engine, type: Type, expression: ts.Node): boolean {
  if (!hasTypeParameters(expression)) return false;
  const symbol = engine.symbolOfType(type);
  const [declaration] = symbol ? engine.declarationsOf(symbol) : [];
  return !declaration || hasTypeParameters(declaration);
}

/** What a function returns, if its result's type is inferred from that and nothing else. */
function inferredFrom(engine: Engine, callee: ts.Node): ts.Node[] | undefined {
  const [declaration = callee] = isFunction(engine, callee) ? [] : declarationsAt(engine, callee);
  const fn =
    isConstVariable(engine, declaration) && !engine.typeNodeOf(declaration) ? declaration.initializer : declaration;
  const isInferred =
    fn && isFunction(engine, fn) && fn.body && !fn.typeParameters && !fn.asteriskToken && !engine.typeNodeOf(fn);
  return isInferred ? returnedBy(engine, fn) : undefined;
}

/** Whether a name is plainly a parameter of the function around it, which saves asking the compiler. */
function isOwnParameter(engine: Engine, name: ts.Node): boolean {
  const { Block, CaseBlock } = engine.SyntaxKind;
  const declares = (binding: ts.Node | undefined): boolean =>
    nameText(binding) === nameText(name) ||
    ((binding as ts.BindingPattern | undefined)?.elements?.some((each) => declares((each as ts.BindingElement).name)) ??
      false);
  // An inner block may declare the same name again, but a function's body may not.
  for (let { parent } = name; parent; parent = parent.parent) {
    if (isFunction(engine, parent)) return parent.parameters.some((parameter) => declares(parameter.name));
    if (parent.kind === CaseBlock || (parent.kind === Block && !isFunction(engine, parent.parent))) break;
  }
  return false;
}

/** The expressions that one takes its value from, where no annotation or cast stands between them. */
function sourcesOf(engine: Engine, node: ts.Node): ts.Node[] | undefined {
  const { SyntaxKind } = engine;
  const { expression } = node as ts.AsExpression;
  if (isTransparent(engine, node) || node.kind === SyntaxKind.AwaitExpression)
    return isCast(engine, node) ? undefined : [expression];
  if (node.kind === SyntaxKind.CallExpression) return inferredFrom(engine, expression);
  if (node.kind !== SyntaxKind.Identifier) return alternativesIn(engine, node);
  const [variable] = isOwnParameter(engine, node) ? [] : declarationsAt(engine, node);
  if (!variable || !isConstVariable(engine, variable) || !variable.initializer || engine.typeNodeOf(variable))
    return undefined;
  // An empty literal is there to be filled, and a narrowed variable no longer has all of its first values.
  const isKept = !isEmptyLiteral(engine, variable.initializer) && engine.typeAt(node) === engine.typeAt(variable.name);
  return isKept ? [variable.initializer] : undefined;
}

/** Follows some expressions back to those that make their values. */
export function originsOf(engine: Engine, nodes: readonly ts.Node[]): ts.Node[] {
  const visited = new Set<ts.Node>();
  const follow = (node: ts.Node): ts.Node[] =>
    visited.has(node) ? [] : (visited.add(node) && sourcesOf(engine, node)?.flatMap(follow)) || [node];
  return nodes.flatMap(follow);
}

/** The expressions that give a list its items: those of a literal, or what a `map` callback returns. */
export function itemsIn(engine: Engine, list: ts.Node): ts.Node[] {
  const { SyntaxKind } = engine;
  if (list.kind === SyntaxKind.ArrayLiteralExpression) {
    return (list as ts.ArrayLiteralExpression).elements.flatMap((element) =>
      element.kind === SyntaxKind.SpreadElement
        ? originsOf(engine, [(element as ts.SpreadElement).expression]).flatMap((inner) => itemsIn(engine, inner))
        : element,
    );
  }
  if (list.kind !== SyntaxKind.CallExpression) return [];
  const { expression, arguments: given, typeArguments } = list as ts.CallExpression;
  const method = typeArguments ? undefined : nameText((expression as ts.PropertyAccessExpression).name);
  const within = (node: ts.Node | undefined): ts.Node[] =>
    originsOf(engine, node ? [node] : []).flatMap((inner) => itemsIn(engine, inner));
  if (method === "all") return within(given[0]);
  if (/^(filter|slice|sort|toSorted|reverse)$/.test(method ?? ""))
    return within((expression as ts.PropertyAccessExpression).expression);
  return (method === "map" && given[0] && inferredFrom(engine, given[0])) || [];
}

export const isEmptyLiteral = ({ SyntaxKind }: Engine, node: ts.Node): boolean =>
  node.kind === SyntaxKind.ObjectLiteralExpression && (node as ts.ObjectLiteralExpression).properties.length === 0;

/** Whether this is `{}`, which every value fits. A class with nothing public, or an `Omit` of everything, is not. */
export function isEmptyType(engine: Engine, type: Type): boolean {
  if (!(type.flags & engine.TypeFlags.Object) || declaredMembersOf(engine, type).length > 0) return false;
  const symbol = engine.symbolOfType(type);
  const isLiteral = (node: ts.Node): boolean =>
    (node.kind === engine.SyntaxKind.TypeLiteral && (node as ts.TypeLiteralNode).members.length === 0) ||
    isEmptyLiteral(engine, node);
  const isAnonymous =
    !symbol || (!engine.isFromStandardLibrary(symbol) && engine.declarationsOf(symbol).every(isLiteral));
  return (
    (isAnonymous || symbol.flags === engine.SymbolFlags.TypeLiteral) &&
    !engine.isMapped(type) &&
    engine.indexSignaturesOf(type).length === 0
  );
}

/** The value types of the records that were spread into the object literal which has this type. */
export function spreadValuesOf(engine: Engine, type: Type, visited = new Set<Type>()): Type[] {
  const { SyntaxKind, TypeFlags } = engine;
  const symbol = visited.has(type) ? undefined : engine.symbolOfType(type);
  visited.add(type);
  const [literal] = symbol ? engine.declarationsOf(symbol) : [];
  if (literal?.kind !== SyntaxKind.ObjectLiteralExpression) return [];
  const sources = typesCopiedBy(engine, literal as ts.ObjectLiteralExpression);
  // In `{ ...user, ...totals }`, what the user has beyond its type could not be told from the record's entries.
  const mayHaveMore = (source: Type): boolean =>
    !!(source.flags & TypeFlags.StructuredType) &&
    !((engine.symbolOfType(source)?.flags ?? 0) & engine.SymbolFlags.ObjectLiteral) &&
    engine.indexSignaturesOf(source).length === 0;
  if (sources.some(mayHaveMore)) return [];
  const values = sources.flatMap((source) => {
    if (source.flags & TypeFlags.NonPrimitive) return source;
    if (!(source.flags & TypeFlags.StructuredType)) return [];
    return [...entryTypesOf(engine, source), ...spreadValuesOf(engine, source, visited)];
  });
  return [...new Set(values)];
}
