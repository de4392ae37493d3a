// The checker gives one type to functions that take the same arguments, so in `[ok, remove].map((each) => tool(each))`
// it knows only of `ok`. This lists what a parameter, a loop variable or an element may hold, and follows each in turn.
import type * as ts from "typescript";
import { entryOf } from "../../../runtime/json/maps.js";
import { isThirdParty } from "../../diagnostics/report.js";
import type { Engine } from "../../engines/engine.js";
import {
  accessedKey,
  alternativesIn,
  boundKey,
  declarationsAt,
  isAssignment,
  isConstVariable,
  isFunction,
  isName,
  nameOf,
  nameText,
  originOf,
  ownerOfAccess,
  returnedBy,
  signatureAt,
  skipTransparent,
  usesOf,
  valueOfDeclaration,
} from "../../syntax.js";
import { declarationsOfMember } from "../inheritance.js";
import type { Trail } from "./layers.js";
import { writtenParametersOf } from "./parameters.js";
import type { Search } from "./search.js";
import type { ToolFunction } from "./signature.js";
import { followFunction } from "./trail.js";

/** The calls whose results are being followed, each with its function. That function's other calls do not count. */
type Entered = Map<ts.Node, ts.Node | undefined>;

/** Whether a node names something of the standard library's, as `list.map` does. */
function isBuiltInName(engine: Engine, node: ts.Node): boolean {
  const symbol = isName(engine, node) ? engine.symbolAt(node) : undefined;
  return symbol !== undefined && engine.isFromStandardLibrary(symbol);
}

/** The expressions and declarations that may give a parameter its value. */
function argumentsFor(engine: Engine, search: Search, entered: Entered, parameter: ts.ParameterDeclaration): ts.Node[] {
  const { SyntaxKind } = engine;
  const fn = parameter.parent;
  // The callback of `list.map(…)` is given the items of `list`.
  const listOf = ({ expression }: ts.CallExpression): ts.Node[] =>
    isBuiltInName(engine, expression) ? [ownerOfAccess(engine, expression) ?? []].flat() : [];
  if (fn.parent.kind === SyntaxKind.CallExpression) return listOf(fn.parent as ts.CallExpression);
  const at = writtenParametersOf(fn).indexOf(parameter);
  const own = [...entered.keys()].filter((call) => entered.get(call) === fn && call.kind === SyntaxKind.CallExpression);
  return (own.length > 0 ? (own as ts.CallExpression[]) : search.callsOf(fn)).flatMap((call) => {
    if (call.arguments[0] && originOf(engine, call.arguments[0]) === fn) return listOf(call);
    return call.arguments.filter(({ kind }, index) =>
      index < at ? kind === SyntaxKind.SpreadElement : index === at || parameter.dotDotDotToken,
    );
  });
}

/** The functions that `start`, or its member `key`, may hold. */
function valuesOf(engine: Engine, search: Search, entered: Entered, start: ts.Node, key?: string): Set<ts.Node> {
  const { SyntaxKind } = engine;
  const found = new Set<ts.Node>();
  const seen = new Map<ts.Node, Set<string>>();

  /** Visits what `f = …`, `all[key] = …` and `all.push(…)` store in a variable that can change or that starts empty. */
  function visitStored(variable: ts.VariableDeclaration, keys: string[]): void {
    const isEmpty = /^(\[\s*\]|\{\s*\}|new (Map|Set)\b)/.test(variable.initializer?.getText() ?? "");
    if (isConstVariable(engine, variable) && !isEmpty) return;
    for (const use of usesOf(engine, variable, variable.getSourceFile())) {
      if (!declarationsAt(engine, use).includes(variable)) continue;
      const target = ownerOfAccess(engine, use.parent) === use ? use.parent : use;
      const { parent } = target;
      const key = accessedKey(engine, target);
      if (isAssignment(engine, parent) && parent.left === target) {
        if (target === use) visit(parent.right, keys);
        else if (key === undefined || keys.length === 0 || key === keys[0]) visit(parent.right, keys.slice(1));
      } else if (target !== use && parent.kind === SyntaxKind.CallExpression) {
        const call = parent as ts.CallExpression;
        if (call.expression === target) for (const each of call.arguments) visit(each, keys);
      }
    }
  }

  function visitMembers({ properties }: ts.ObjectLiteralExpression, keys: string[]): void {
    const named = keys.length > 0 && properties.find((each) => nameOf(each) === keys[0]);
    if (named) visit(named, keys.slice(1));
    // A spread that comes later may replace it.
    for (const each of properties)
      if (!named || (each.kind === SyntaxKind.SpreadAssignment && each.pos > named.pos)) visit(each, keys);
  }

  /** The values that a call may give back. */
  function sourcesOf(call: ts.CallExpression): readonly ts.Node[] {
    const { expression, arguments: given = [] } = call;
    if (call.kind !== SyntaxKind.CallExpression && given.length === 0) return [];
    if (isBuiltInName(engine, expression)) {
      const returned = given.flatMap((each) => (isFunction(engine, each) ? returnedBy(engine, each) : []));
      if (nameOf(expression) === "map" && returned.length > 0) return returned;
      return [ownerOfAccess(engine, expression) ?? [], given, returned].flat();
    }
    const maker = signatureAt(engine, expression)?.declaration;
    entered.set(call, maker);
    return returnedBy(engine, maker);
  }

  /** The nodes whose values or items a node passes on. */
  function partsOf(node: ts.Node, keys: string[]): readonly (ts.Node | undefined)[] {
    const { initializer, expression } = node as ts.ParameterDeclaration & ts.SpreadElement;
    switch (node.kind) {
      case SyntaxKind.CallExpression:
      case SyntaxKind.NewExpression:
        return sourcesOf(node as ts.CallExpression);
      case SyntaxKind.ArrayLiteralExpression:
        return (node as ts.ArrayLiteralExpression).elements;
      case SyntaxKind.SpreadElement:
      case SyntaxKind.SpreadAssignment:
      case SyntaxKind.AwaitExpression:
        return [expression];
      case SyntaxKind.Parameter:
        return [initializer, ...argumentsFor(engine, search, entered, node as ts.ParameterDeclaration)];
      case SyntaxKind.VariableDeclaration: {
        const loop = node.parent.parent as ts.ForOfStatement;
        visitStored(node as ts.VariableDeclaration, keys);
        return [loop.kind === SyntaxKind.ForOfStatement ? loop.expression : initializer];
      }
      default:
        if (isName(engine, node)) return declarationsAt(engine, node);
        return alternativesIn(engine, node) ?? [valueOfDeclaration(engine, node) ?? initializer];
    }
  }

  /** `keys` are the properties still to be taken from the value. Lists and computed keys are looked through. */
  function visit(source: ts.Node, keys: string[]): void {
    const node: ts.Node = skipTransparent(engine, source);
    const [key, ...laterKeys] = keys;
    // Each call that is entered can give a parameter another value, so the same node may then have a new answer.
    const question = `${entered.size} ${key}`;
    const asked = entryOf(seen, node, () => new Set());
    if (asked.has(question) || isThirdParty(node)) return;
    asked.add(question);
    if (node.kind === SyntaxKind.SourceFile) {
      const exported = engine.exportsOf(node as ts.SourceFile).filter(({ name }) => name === (key ?? name));
      for (const each of exported.flatMap((symbol) => engine.declarationsOf(engine.resolveAlias(symbol) ?? symbol)))
        visit(each, laterKeys);
      return;
    }
    const isWanted = key === undefined && node !== start && !alternativesIn(engine, node);
    if (isWanted && (isFunction(engine, node) || signatureAt(engine, node))) return void found.add(node);

    for (const part of partsOf(node, keys)) if (part) visit(part, keys);
    const owner = ownerOfAccess(engine, node);
    if (owner) {
      const index = (node as ts.ElementAccessExpression).argumentExpression;
      const list = index?.kind === SyntaxKind.NumericLiteral ? originOf(engine, owner) : undefined;
      const item = (list as ts.ArrayLiteralExpression | undefined)?.elements?.[Number(nameText(index))];
      visit(item ?? owner, [accessedKey(engine, node) ?? [], keys].flat());
    } else if (node.kind === SyntaxKind.ObjectLiteralExpression) {
      visitMembers(node as ts.ObjectLiteralExpression, keys);
    } else if (node.kind === SyntaxKind.BindingElement) {
      visit(node.parent.parent, [boundKey(engine, node) ?? [], keys].flat());
    } else if (node.kind === SyntaxKind.NewExpression && key !== undefined) {
      for (const member of declarationsOfMember(engine, engine.typeAt(node), key)) visit(member, laterKeys);
    }
  }

  visit(start, key === undefined ? [] : [key]);
  return found;
}

/** The trails of the other functions that a tool may be given at run time. */
export function followPossibleFunctions(engine: Engine, search: Search, tool: ToolFunction): Trail[] {
  if (tool.trail.forks.length === 0) return [];
  const trails = [tool.trail];
  const followed = new Set<ts.Node>();
  const entered: Entered = new Map();
  for (const { forks, instantiations, visited } of trails) {
    for (const { reference, generic } of instantiations) entered.set(reference, generic);
    for (const fork of forks) {
      for (const node of valuesOf(engine, search, entered, fork.node, fork.key)) {
        if (visited.has(node) || followed.has(node)) continue;
        followed.add(node);
        trails.push(followFunction(engine, search, tool, { node, fork: fork.layer }));
      }
    }
  }
  return trails.slice(1);
}
