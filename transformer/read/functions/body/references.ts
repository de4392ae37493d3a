// Finds the places in some code where a function may be named.
import type * as ts from "typescript";
import { isThirdParty } from "../../../diagnostics/report.js";
import type { Engine } from "../../../engines/engine.js";
import { isEntryCall } from "../../../find/calls.js";
import {
  accessedKey,
  findAll,
  isConstVariable,
  isFunction,
  isName,
  isTransparent,
  isTypeNode,
  nameOf,
  originOf,
  ownerOfAccess,
} from "../../../syntax.js";
import { isMember } from "../../inheritance.js";

const INDIRECT_CALLS = ["call", "apply", "bind"];

/** An expression with the casts and parentheses around it. */
export const wholeOf = (engine: Engine, node: ts.Node): ts.Node =>
  isTransparent(engine, node.parent) ? wholeOf(engine, node.parent) : node;

/** Whether a node is `a`, `a.b` or `a[b]`, used as a value. */
function isReference(engine: Engine, node: ts.Node): boolean {
  if (!engine.is(node, "Identifier")) return ownerOfAccess(engine, node) !== undefined;
  const { name, propertyName } = node.parent as ts.BindingElement;
  return engine.is(node.parent, "ShorthandPropertyAssignment") || (node !== name && node !== propertyName);
}

/** Whether only a property is taken from a value, as from the `refund` of `refund.schema`. */
export function isOnlyOwner(engine: Engine, node: ts.Node): boolean {
  const whole = wholeOf(engine, node);
  const key = ownerOfAccess(engine, whole.parent) === whole ? accessedKey(engine, whole.parent) : undefined;
  return key !== undefined && !INDIRECT_CALLS.includes(key);
}

/** What `tool()` and `toolset()` are given keeps its guards, so no call of theirs is looked into but the tool's `own`. */
function valuesIn(engine: Engine, root: ts.Node, own: ts.Node): ts.Node[] {
  const enters = (node: ts.Node): boolean =>
    !isTypeNode(engine, node) &&
    !engine.is(node, "ImportDeclaration", "ExportDeclaration", "InterfaceDeclaration", "HeritageClause") &&
    (node === own || !isEntryCall(engine, node));
  return findAll(root, (node) => isReference(engine, node) || isFunction(engine, node), enters);
}

function prefetch(engine: Engine, values: ts.Node[]): void {
  engine.prefetch?.names(values.filter((node) => isName(engine, node)));
  engine.prefetch?.types(values);
}

/** Whether any property may be taken from a value, as by `table[key]` or `Object.values(table)`. */
export function isUsedAsTable(engine: Engine, node: ts.Node): boolean {
  const whole = wholeOf(engine, node);
  const { parent } = whole;
  if (engine.is(parent, "CallExpression")) return /^Object\.(?:values|entries)$/.test(parent.expression.getText());
  return ownerOfAccess(engine, parent) === whole && accessedKey(engine, parent) === undefined;
}

/** The references in a function's body, and in the constant lists and tables that it looks functions up in. */
export function referencesIn(engine: Engine, fn: ts.Node, own: ts.Node): ts.Node[] {
  const roots = new Set([fn]);
  const found: ts.Node[] = [];
  for (const root of roots) {
    const references = valuesIn(engine, root, own).filter((node) => root !== fn || isReference(engine, node));
    prefetch(engine, references);
    for (const node of references) {
      found.push(node);
      const origin = originOf(engine, node);
      const isTable = engine.is(origin, "ObjectLiteralExpression") && isUsedAsTable(engine, node);
      if (isTable || engine.is(origin, "ArrayLiteralExpression")) roots.add(origin);
    }
  }
  return found;
}

/** Whether a value is passed, stored or returned. One that is only called, or given a constant name, stays where it is. */
function isHandedOn(engine: Engine, node: ts.Node, root: ts.Node, keys: unknown[]): boolean {
  const { is } = engine;
  const whole = wholeOf(engine, node);
  const { parent } = whole;
  if (node === root || (isMember(engine, node) && keys.includes(nameOf(node)))) return true;
  if (is(parent, "PropertyAssignment", "ShorthandPropertyAssignment", "ObjectLiteralExpression"))
    return isHandedOn(engine, parent, root, keys);
  if (is(parent, "CallExpression", "NewExpression")) return parent.expression !== whole;
  const isDeclared =
    is(node, "FunctionDeclaration", "MethodDeclaration") || is(parent, "ExportAssignment", "PropertyDeclaration");
  return !isDeclared && !isConstVariable(engine, parent);
}

/** The values that the `unknowns` might hold: those that their files, or the tool's, hand on or keep under the same key. */
export function handedOnNear(engine: Engine, unknowns: ts.Node[], own: ts.Node): ts.Node[] {
  const keys = unknowns.flatMap((node) => accessedKey(engine, node) ?? nameOf(node) ?? []);
  const roots = new Set<ts.Node>(
    [own, ...unknowns].flatMap((node) => (isThirdParty(node) ? [] : node.getSourceFile())),
  );
  const found: ts.Node[] = [];
  for (const root of roots) {
    const handed = valuesIn(engine, root, own).filter((each) => isHandedOn(engine, each, root, keys));
    prefetch(engine, handed);
    for (const node of handed) {
      const origin = originOf(engine, node);
      // A list can be added to, wherever it is declared.
      if (engine.is(origin, "ArrayLiteralExpression", "NewExpression")) roots.add(origin.getSourceFile());
      if (isOnlyOwner(engine, node)) continue;
      if (engine.is(origin, "ObjectLiteralExpression")) roots.add(origin);
      else found.push(node);
    }
  }
  return found;
}
