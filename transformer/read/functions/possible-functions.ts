// The checker gives one type to functions that take the same arguments, so in `[ok, remove].map((each) => tool(each))`
// it knows only of `ok`. This follows the values themselves, to list what a parameter, a loop or an element may hold.
import type * as ts from "typescript";
import { entryOf } from "../../../runtime/json/maps.js";
import { isThirdParty } from "../../diagnostics/report.js";
import type { Engine } from "../../engines/engine.js";
import { isToolCall } from "../../find/calls.js";
import {
  accessedKey,
  alternativesIn,
  declarationsAt,
  findAll,
  isAssignment,
  isConstVariable,
  isFunction,
  isName,
  nameText,
  originOf,
  returnedBy,
  skipTransparent,
  valueOfDeclaration,
} from "../../syntax.js";
import { signatureAt, unbind } from "./wrappers.js";

const writesByFile = new WeakMap<ts.SourceFile, ts.Node[]>();

/** The calls and assignments in a declaration's file. */
function writesNear(engine: Engine, declaration: ts.Node): ts.Node[] {
  const file = declaration.getSourceFile();
  const isWrite = (node: ts.Node): boolean =>
    node.kind === engine.SyntaxKind.CallExpression || isAssignment(engine, node);
  return entryOf(writesByFile, file, () => findAll(file, isWrite));
}

/** The declarations of the functions that an expression may give, and of the variables that hold them. */
export function possibleFunctions(engine: Engine, start: ts.Expression): Set<ts.Node> {
  const { SyntaxKind } = engine;
  const found = new Set<ts.Node>();
  const seen = new Map<ts.Node, Set<string | undefined>>();

  const refersTo = (name: ts.Node | undefined, declaration: ts.Node): boolean =>
    name !== undefined &&
    nameText((name as ts.PropertyAccessExpression).name ?? name) ===
      nameText((declaration as ts.NamedDeclaration).name) &&
    declarationsAt(engine, name).includes(declaration as ts.Declaration);

  /** A callback is given the items of `list` in `list.map(…)`. Any other function is given what its callers pass. */
  function argumentsFor(parameter: ts.ParameterDeclaration): ts.Node[] {
    const owner = parameter.parent;
    const { expression: callee } = owner.parent as ts.CallExpression;
    if (owner.parent.kind === SyntaxKind.CallExpression) return isBuiltIn(callee) ? receiverIn(callee) : [];
    const holder = owner.name ? owner : owner.parent;
    const at = owner.parameters.indexOf(parameter);
    return writesNear(engine, parameter).flatMap((node) => {
      const { expression, arguments: given } = node as ts.CallExpression;
      if (!given) return [];
      if (refersTo(expression, holder)) return given.slice(at, parameter.dotDotDotToken ? undefined : at + 1);
      return refersTo(given[0], holder) && isBuiltIn(expression) ? receiverIn(expression) : [];
    });
  }

  /** What `f = …`, `all[key] = …` and `all.push(…)` store in a variable that can change or that starts empty. */
  function visitStored(variable: ts.VariableDeclaration, keys: string[]): void {
    const isEmpty = /^(\[\s*\]|\{\s*\}|new (Map|Set)\b)/.test(variable.initializer?.getText() ?? "");
    if (isConstVariable(engine, variable) && !isEmpty) return;
    for (const node of writesNear(engine, variable)) {
      const { left, right } = node as ts.BinaryExpression;
      const { expression, arguments: given } = node as Partial<ts.CallExpression>;
      const target = expression ?? left;
      const key = accessedKey(engine, target);
      if (refersTo(left, variable)) visit(right, keys);
      else if (!receiverIn(target).some((each) => refersTo(each, variable))) continue;
      else if (given) for (const each of given) visit(each, keys);
      else if (key === undefined || keys.length === 0 || key === keys[0]) visit(right, keys.slice(1));
    }
  }

  function isBuiltIn(callee: ts.Node): boolean {
    const symbol = isName(engine, callee) && engine.symbolAt(callee);
    return !!symbol && engine.isFromStandardLibrary(symbol);
  }

  function receiverIn(node: ts.Node): ts.Node[] {
    const isAccess =
      node.kind === SyntaxKind.PropertyAccessExpression || node.kind === SyntaxKind.ElementAccessExpression;
    return isAccess ? [(node as ts.AccessExpression).expression] : [];
  }

  function visitDeclaration(declaration: ts.Node, keys: string[]): void {
    const { kind, parent } = declaration;
    const { initializer, propertyName, name, dotDotDotToken } = declaration as ts.BindingElement;
    if (isThirdParty(declaration)) return;
    if (keys.length === 0 && kind !== SyntaxKind.SourceFile) found.add(declaration);
    if (isFunction(engine, declaration)) return;
    const value = valueOfDeclaration(engine, declaration) ?? initializer;
    if (value) visit(value, keys);
    if (kind === SyntaxKind.BindingElement) {
      const key = parent.kind === SyntaxKind.ObjectBindingPattern && !dotDotDotToken && nameText(propertyName ?? name);
      visitDeclaration(parent.parent, key ? [key, ...keys] : keys);
    } else if (kind === SyntaxKind.Parameter) {
      for (const each of argumentsFor(declaration as ts.ParameterDeclaration)) visit(each, keys);
    } else if (kind === SyntaxKind.VariableDeclaration) {
      const loop = parent.parent as ts.ForOfStatement;
      if (loop.kind === SyntaxKind.ForOfStatement) visit(loop.expression, keys);
      else visitStored(declaration as ts.VariableDeclaration, keys);
    } else if (kind === SyntaxKind.SourceFile && keys.length === 0) {
      for (const symbol of engine.exportsOf(declaration as ts.SourceFile))
        for (const each of engine.declarationsOf(engine.resolveAlias(symbol) ?? symbol))
          if (each.kind !== SyntaxKind.SourceFile) visitDeclaration(each, keys);
    }
  }

  /** The values that a call may give back. A tool keeps its own guards, so the search ends at one. */
  function sourcesOf(call: ts.CallExpression): readonly ts.Node[] {
    const { expression, arguments: given = [] } = call;
    const bound = unbind(engine, call);
    if (bound) return [bound.target];
    if (isBuiltIn(expression)) return [...receiverIn(expression), ...given];
    if (call.kind !== SyntaxKind.CallExpression || isToolCall(engine, call)) return [];
    if (given.length === 0) return returnedBy(engine, signatureAt(engine, expression)?.declaration);
    return signatureAt(engine, call) ? given.filter((each) => signatureAt(engine, each)) : [];
  }

  /** `keys` are the properties still to be taken from the value. Lists and computed keys are looked through. */
  function visit(expression: ts.Node, keys: string[]): void {
    const node = skipTransparent(engine, expression as ts.Expression);
    const asked = entryOf(seen, node, () => new Set());
    if (asked.has(keys[0])) return;
    asked.add(keys[0]);
    const key = accessedKey(engine, node);
    const [owner] = receiverIn(node);
    if (isFunction(engine, node)) visitDeclaration(node, keys);
    if (isName(engine, node)) for (const each of declarationsAt(engine, node)) visitDeclaration(each, keys);
    if (owner) {
      const index = (node as ts.ElementAccessExpression).argumentExpression;
      const list = index?.kind === SyntaxKind.NumericLiteral ? originOf(engine, owner) : undefined;
      const item = (list as ts.ArrayLiteralExpression | undefined)?.elements?.[Number(nameText(index))];
      visit(item ?? owner, key === undefined ? keys : [key, ...keys]);
    } else if (node.kind === SyntaxKind.ObjectLiteralExpression) {
      const { properties } = node as ts.ObjectLiteralExpression;
      const named = keys.length > 0 && properties.find(({ name }) => nameText(name) === keys[0]);
      if (named) visitDeclaration(named, keys.slice(1));
      for (const each of named ? [] : properties) {
        if (each.kind === SyntaxKind.SpreadAssignment) visit(each.expression, keys);
        else visitDeclaration(each, keys);
      }
    } else for (const each of partsOf(node)) visit(each, keys);
  }

  function partsOf(node: ts.Node): readonly ts.Node[] {
    const { kind } = node;
    if (kind === SyntaxKind.CallExpression || kind === SyntaxKind.NewExpression)
      return sourcesOf(node as ts.CallExpression);
    if (kind === SyntaxKind.ArrayLiteralExpression) return (node as ts.ArrayLiteralExpression).elements;
    if (kind === SyntaxKind.SpreadElement) return [(node as ts.SpreadElement).expression];
    return alternativesIn(engine, node) ?? [];
  }

  visit(start, []);
  return found;
}
