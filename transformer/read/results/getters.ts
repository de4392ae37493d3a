// A getter is code that runs for every result, so it is sent only if reading it is safe.
import type * as ts from "typescript";
import type { Engine, Type } from "../../engines/engine.js";
import { isName, isTypeNode, nameText } from "../../syntax.js";
import { declaredMembersOf, type Member } from "../types/members.js";
import { membersOf } from "../types/reader.js";
import { isLive } from "./live.js";

/** How far a getter's type is searched for a way back to the getter. */
const MOST_TYPES = 200;

export const getterOf = ({ SyntaxKind }: Engine, declarations: readonly ts.Node[]): ts.Node | undefined =>
  declarations.find(({ kind }) => kind === SyntaxKind.GetAccessor);

/** Whether some code may run any that is not the standard library's, and so may make an instance. */
function runsOtherCode(engine: Engine, node: ts.Node): boolean {
  const { SymbolFlags, SyntaxKind } = engine;
  if (isTypeNode(engine, node)) return false;
  const isCall = node.kind === SyntaxKind.CallExpression || node.kind === SyntaxKind.NewExpression;
  const name = isCall ? (node as ts.CallExpression).expression : node;
  const symbol = isCall || isName(engine, node) ? engine.symbolAt(name) : undefined;
  const code = SymbolFlags.Function | SymbolFlags.Method | SymbolFlags.Accessor | SymbolFlags.Class;
  const isCode = isCall || (symbol?.flags ?? 0) & code;
  if (isCode && !(symbol && engine.isFromStandardLibrary(symbol))) return true;
  return node.forEachChild((child) => runsOtherCode(engine, child)) ?? false;
}

/** Whether a getter's value may have, or hold something that has, the same getter. */
function leadsToItself(engine: Engine, getter: ts.GetAccessorDeclaration): boolean {
  const { SymbolFlags, TypeFlags } = engine;
  const reached = new Set([engine.typeAt(getter)]);
  for (const type of reached) {
    if (reached.size > MOST_TYPES) break;
    const constraint = type.flags & TypeFlags.TypeParameter ? engine.constraintOf(type) : undefined;
    for (const held of [...membersOf(engine, constraint ?? type), ...engine.typeArgumentsOf(type)]) reached.add(held);
    for (const member of type.flags & TypeFlags.Union ? [] : declaredMembersOf(engine, type)) {
      if (member.flags & SymbolFlags.Method || engine.isFromStandardLibrary(member)) continue;
      const mayBeIt = member.name === (nameText(getter.name) ?? member.name);
      if (mayBeIt && engine.declarationsOf(member).includes(getter)) return true;
      reached.add(engine.typeOfSymbol(member));
    }
  }
  return false;
}

/**
 * Reading a getter that gives a promise would start work that nothing waits for. And one such as `negated`, which makes
 * a new instance each time, would never come to an end. One with a field of its own, as `parent` has `_parent`, makes none.
 */
export function isSafeToRead(
  engine: Engine,
  { symbol }: Member,
  getter: ts.Node,
  siblings: readonly Member[],
): boolean {
  const isObject = ({ flags }: Type): boolean => (flags & engine.TypeFlags.StructuredType) !== 0;
  // A mapped type may have hidden what the getter really gives.
  const values = [engine.typeOfSymbol(symbol), engine.typeAt(getter)]
    .flatMap((type) => membersOf(engine, type))
    .filter(isObject);
  if (values.length === 0) return true;
  if (values.some((type) => isLive(engine, type))) return false;
  if (siblings.some(({ symbol: { name } }) => name === `_${symbol.name}` || name === `${symbol.name}_`)) return true;
  const { body } = getter as ts.GetAccessorDeclaration;
  return (body && !runsOtherCode(engine, body)) || !leadsToItself(engine, getter as ts.GetAccessorDeclaration);
}
