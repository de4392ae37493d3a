// In `({ id }, cents) => refund(id, cents * 100)`, `id` flows to the first parameter as it is, and `cents` to the second changed.
import type * as ts from "typescript";
import type { Engine } from "../../../engines/engine.js";
import {
  accessedKey,
  alternativesIn,
  boundKey,
  nameOf,
  nameText,
  ownerOfAccess,
  skipTransparent,
  valueOfDeclaration,
} from "../../../syntax.js";
import { ANY_KEY } from "../../guards.js";
import { writtenParametersOf } from "../parameters.js";

/** An argument's position, and then the keys that lead to a value within it. With no position, it may be any argument. */
export type Slot = [position?: number, ...keys: string[]];

export interface Flow {
  from: Slot;
  to: Slot;
  /** Whether the value arrives unchanged. */
  isStraight: boolean;
}

/** The call that is the whole of a function's body, whether it is awaited, returned or neither. */
export function directCallOf(engine: Engine, fn: ts.FunctionLikeDeclaration): ts.CallExpression | undefined {
  const { is } = engine;
  const { body } = fn;
  if (is(body, "Block") && body.statements.length !== 1) return undefined;
  const [statement] = is(body, "Block") ? body.statements : [];
  let node: ts.Node | undefined = is(statement, "ExpressionStatement", "ReturnStatement") ? statement.expression : body;
  while (node) {
    const inner: ts.Node = skipTransparent(engine, node);
    if (is(inner, "CallExpression")) return inner;
    node = is(inner, "AwaitExpression", "VoidExpression", "YieldExpression") ? inner.expression : undefined;
  }
  return undefined;
}

/** Where each name of a parameter comes from. The `rest` of `{ id, ...rest }` stands for the whole object. */
function slotsIn(engine: Engine, name: ts.Node | undefined, slot: Slot): [name: string | undefined, slot: Slot][] {
  if (!engine.is(name, "ObjectBindingPattern", "ArrayBindingPattern")) return [[nameText(name), slot]];
  return [...name.elements].flatMap((element, index) => {
    const { name: inner, dotDotDotToken } = element as ts.BindingElement;
    const key = boundKey(engine, element) ?? `${index}`;
    return inner ? slotsIn(engine, inner, dotDotDotToken ? slot : [...slot, key]) : [];
  });
}

/** How a function's arguments flow into those of a call in its body. It is given `count` arguments at most. */
export function flowsInto(
  engine: Engine,
  fn: ts.FunctionLikeDeclaration,
  call: ts.CallExpression,
  count: number,
): Flow[] {
  const { is } = engine;
  const parameters = writtenParametersOf(fn);
  const slots = new Map(parameters.flatMap(({ name }, at) => slotsIn(engine, name, [at])));
  const restAt = parameters.findIndex((each) => each.dotDotDotToken);
  const restSlots = Array.from({ length: Math.max(count - restAt, 1) }, (_, index): Slot => [restAt + index]);
  const isRest = (node: ts.Node): boolean =>
    restAt >= 0 && is(node, "Identifier") && slots.get(node.text)?.[0] === restAt;

  /** The argument, or the property of one, that an expression is. */
  function slotOf(expression: ts.Node): Slot | undefined {
    const node = skipTransparent(engine, expression);
    if (is(node, "Identifier")) return isRest(node) ? undefined : slots.get(node.text);
    const owner = ownerOfAccess(engine, node);
    const index = is(node, "ElementAccessExpression") ? node.argumentExpression : undefined;
    if (owner && isRest(owner) && is(index, "NumericLiteral")) return [restAt + Number(index.text)];
    const [outer, key] = [owner && slotOf(owner), accessedKey(engine, node)];
    return outer && key !== undefined ? [...outer, key] : undefined;
  }

  function slotsMentionedIn(node: ts.Node): Slot[] {
    const slot = slotOf(node);
    if (slot || isRest(node)) return slot ? [slot] : restSlots;
    const found: Slot[] = [];
    const key = is(node, "PropertyAccessExpression", "PropertyAssignment") ? node.name : undefined;
    node.forEachChild((child) => void (child !== key && found.push(...slotsMentionedIn(child))));
    return found;
  }

  const changed = (node: ts.Node, to: Slot): Flow[] =>
    slotsMentionedIn(node).map((from) => ({ from, to, isStraight: false }));

  function flowsOf(expression: ts.Node, to: Slot): Flow[] {
    const node = skipTransparent(engine, expression);
    const from = slotOf(node);
    if (from) return [{ from, to, isStraight: true }];
    if (is(node, "SpreadElement", "SpreadAssignment")) return flowsOf(node.expression, to);
    if (is(node, "ArrayLiteralExpression"))
      return node.elements.flatMap((item) => flowsOf(item, is(item, "SpreadElement") ? to : [...to, ANY_KEY]));
    if (!is(node, "ObjectLiteralExpression"))
      return alternativesIn(engine, node)?.flatMap((each) => flowsOf(each, to)) ?? changed(node, to);
    return node.properties.flatMap((member) => {
      const value = valueOfDeclaration(engine, member) ?? member;
      return flowsOf(value, is(member, "SpreadAssignment") ? to : [...to, nameOf(member) ?? ANY_KEY]);
    });
  }

  return call.arguments.flatMap((argument, at) => {
    // After a spread, an argument may be at any position.
    if (call.arguments.some((each, index) => index < at && is(each, "SpreadElement"))) return changed(argument, []);
    if (!is(argument, "SpreadElement")) return flowsOf(argument, [at]);
    if (!isRest(skipTransparent(engine, argument.expression))) return changed(argument, []);
    return restSlots.map((from, index) => ({ from, to: [at + index], isStraight: true }));
  });
}

/** The flows that go by one of the `first`, and then by one of the `second`. */
export function chainFlows(first: Flow[], second: Flow[]): Flow[] {
  return first.flatMap((a) =>
    second.flatMap((b): Flow | [] => {
      if (!a.to.every((step, at) => at >= b.from.length || step === b.from[at])) return [];
      // A part of a changed value may come from any part of the original, and the other way round.
      const from = [...a.from, ...(a.isStraight ? b.from.slice(a.to.length) : [])] as Slot;
      const to = [...b.to, ...(b.isStraight ? a.to.slice(b.from.length) : [])] as Slot;
      return { from, to, isStraight: a.isStraight && b.isStraight };
    }),
  );
}
