// The checker gives one type to functions that take the same arguments, so in `[ok, remove].map((each) => tool(each))`
// it knows only of `ok`. This lists what a parameter, a loop variable or an element may hold, and follows each in turn.
import type * as ts from "typescript";
import { isThirdParty } from "../../diagnostics/report.js";
import type { Engine } from "../../engines/engine.js";
import { memoise } from "../../memoise.js";
import {
  accessedKey,
  alternativesIn,
  boundKey,
  declarationsAt,
  hasModifier,
  isAssignment,
  isConstVariable,
  isFunction,
  isName,
  nameOf,
  originOf,
  ownerOfAccess,
  returnedBy,
  signatureAt,
  skipTransparent,
  usesOf,
  valueOfDeclaration,
} from "../../syntax.js";
import { declarationsOfMember, isForOtherType } from "../inheritance.js";
import type { Fork, Trail } from "./layers.js";
import { writtenParametersOf } from "./parameters.js";
import type { Search } from "./search.js";
import { followFunction } from "./trail.js";

/** The calls whose results are being followed, each with its function. That function's other calls do not count. */
type Entered = Map<ts.Node, ts.Node | undefined>;

/** Whether a node names something of the standard library's, as `list.map` does. */
function isBuiltInName(engine: Engine, node: ts.Node): boolean {
  const symbol = isName(engine, node) ? engine.symbolAt(node) : undefined;
  return symbol !== undefined && engine.isFromStandardLibrary(symbol);
}

/** Whether a fork is a method of a concrete class, which no imported file overrides. An injected service usually is. */
function isFinalMethod(engine: Engine, search: Search, { node, key }: Fork): boolean {
  const owner = key === undefined ? ownerOfAccess(engine, node) : node;
  if (!owner) return false;
  const type = engine.typeAt(owner);
  const [declared] = engine.declarationsOf(engine.symbolOfType(type));
  if (!engine.is(declared, "ClassDeclaration") || hasModifier(engine, declared, "AbstractKeyword")) return false;
  const [method] = declarationsOfMember(engine, type, key ?? accessedKey(engine, node) ?? "");
  const value = method && valueOfDeclaration(engine, method);
  if (!value || !isFunction(engine, value)) return false;
  return search.overridesOf(method, undefined).every((each) => isForOtherType(engine, each, type));
}

/** The functions that a fork may hold. */
function valuesOf(engine: Engine, search: Search, entered: Entered, fork: Fork): Set<ts.Node> {
  const { is } = engine;
  const found = new Set<ts.Node>();
  const askedOf = memoise((_: ts.Node) => new Set<string>());

  /** The expressions that may give a parameter its value. */
  function argumentsFor(parameter: ts.ParameterDeclaration): (ts.Node | undefined)[] {
    const fn = parameter.parent;
    // The callback of `list.map(…)` is given the items of `list`.
    const listOf = ({ expression }: ts.CallExpression): (ts.Node | undefined)[] =>
      isBuiltInName(engine, expression) ? [ownerOfAccess(engine, expression)] : [];
    if (is(fn.parent, "CallExpression")) return listOf(fn.parent);
    const at = writtenParametersOf(fn).indexOf(parameter);
    const own = [...entered].flatMap(([call, called]) => (called === fn && is(call, "CallExpression") ? call : []));
    const calls = own.length > 0 ? own : search.callsOf(fn, isFinalMethod(engine, search, fork) ? "file" : "project");
    return calls.flatMap((call) => {
      if (call.arguments[0] && originOf(engine, call.arguments[0]) === fn) return listOf(call);
      return call.arguments.filter((each, index) =>
        index < at ? is(each, "SpreadElement") : index === at || parameter.dotDotDotToken,
      );
    });
  }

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
      } else if (target !== use && is(parent, "CallExpression") && parent.expression === target) {
        visitAll(parent.arguments, keys);
      }
    }
  }

  function visitMembers({ properties }: ts.ObjectLiteralExpression, keys: string[]): void {
    const named = keys.length > 0 && properties.find((each) => nameOf(each) === keys[0]);
    if (named) visit(named, keys.slice(1));
    // A spread that comes later may replace it.
    for (const each of properties)
      if (!named || (is(each, "SpreadAssignment") && each.pos > named.pos)) visit(each, keys);
  }

  /** The values that a call may give back. */
  function resultsOf(call: ts.CallExpression | ts.NewExpression): (ts.Node | undefined)[] {
    const { expression, arguments: given = [] } = call;
    if (is(call, "NewExpression") && given.length === 0) return [];
    if (isBuiltInName(engine, expression)) {
      const returned = given.flatMap((each) => (isFunction(engine, each) ? returnedBy(engine, each) : []));
      if (nameOf(expression) === "map" && returned.length > 0) return returned;
      return [ownerOfAccess(engine, expression), ...given, ...returned];
    }
    const maker = signatureAt(engine, expression)?.declaration;
    entered.set(call, maker);
    return returnedBy(engine, maker);
  }

  /** The nodes whose values or items a node passes on. */
  function sourcesOf(node: ts.Node): readonly (ts.Node | undefined)[] {
    if (is(node, "CallExpression", "NewExpression")) return resultsOf(node);
    if (is(node, "ArrayLiteralExpression")) return node.elements;
    if (is(node, "SpreadElement", "SpreadAssignment", "AwaitExpression")) return [node.expression];
    if (is(node, "Parameter")) return [node.initializer, ...argumentsFor(node)];
    if (is(node, "VariableDeclaration") && is(node.parent.parent, "ForOfStatement"))
      return [node.parent.parent.expression];
    if (isName(engine, node)) return declarationsAt(engine, node);
    return (
      alternativesIn(engine, node) ?? [valueOfDeclaration(engine, node) ?? (node as ts.BindingElement).initializer]
    );
  }

  function visitAll(nodes: readonly (ts.Node | undefined)[], keys: string[]): void {
    for (const node of nodes) if (node) visit(node, keys);
  }

  /** `keys` are the properties still to be taken from the value. Lists and computed keys are looked through. */
  function visit(source: ts.Node, keys: string[]): void {
    const node: ts.Node = skipTransparent(engine, source);
    const [key, ...laterKeys] = keys;
    // Each call that is entered can give a parameter another value, so the same node may then have a new answer.
    const question = `${entered.size} ${key}`;
    if (askedOf(node).has(question) || isThirdParty(node)) return;
    askedOf(node).add(question);
    if (is(node, "SourceFile")) {
      for (const symbol of engine.exportsOf(node).filter(({ name }) => name === (key ?? name)))
        visitAll(engine.declarationsOf(engine.resolveAlias(symbol) ?? symbol), laterKeys);
      return;
    }
    const isWanted = key === undefined && node !== fork.node && !alternativesIn(engine, node);
    if (isWanted && (isFunction(engine, node) || signatureAt(engine, node))) return void found.add(node);

    if (is(node, "VariableDeclaration")) visitStored(node, keys);
    visitAll(sourcesOf(node), keys);
    if (is(node, "PropertyAccessExpression", "ElementAccessExpression")) {
      const index = (node as ts.ElementAccessExpression).argumentExpression;
      const list = is(index, "NumericLiteral") ? originOf(engine, node.expression) : undefined;
      const item = is(list, "ArrayLiteralExpression") ? list.elements[Number(index.getText())] : undefined;
      visit(item ?? node.expression, [accessedKey(engine, node) ?? [], keys].flat());
    }
    if (is(node, "ObjectLiteralExpression")) visitMembers(node, keys);
    if (is(node, "BindingElement")) visit(node.parent.parent, [boundKey(engine, node) ?? [], keys].flat());
    if (is(node, "NewExpression") && key) visitAll(declarationsOfMember(engine, engine.typeAt(node), key), laterKeys);
  }

  visit(fork.node, fork.key === undefined ? [] : [fork.key]);
  return found;
}

/** The trails of the other functions that a tool may be given at run time. */
export function followPossibleFunctions(engine: Engine, search: Search, own: Trail): Trail[] {
  if (own.forks.length === 0) return [];
  const { signature, parameters } = own;
  const trails = [own];
  const followed = new Set<ts.Node>();
  const entered: Entered = new Map();
  for (const { forks, instantiations, visited } of trails) {
    for (const { reference, generic } of instantiations) entered.set(reference, generic);
    for (const fork of forks) {
      for (const node of valuesOf(engine, search, entered, fork)) {
        if (visited.has(node) || followed.has(node)) continue;
        followed.add(node);
        trails.push(followFunction(engine, search, { signature, parameters, node, fork: fork.layer }));
      }
    }
  }
  return trails.slice(1);
}
