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
  signatureAt,
  skipTransparent,
  valueOfDeclaration,
} from "../../../syntax.js";
import { ANY_KEY } from "../../guards.js";
import { writtenParametersOf } from "../parameters.js";
import { localsOf } from "./locals.js";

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

/** A function and what it is given. An argument that `isSpread` is a list of them, and one that `isAnyItem` is one from a list. */
export interface Invocation {
  name: ts.Node;
  given: { value: ts.Node; isSpread: boolean; isAnyItem?: boolean }[];
}

/** Reads `f.call(self, a)`, `f.apply(self, [a])`, `Reflect.apply(f, self, [a])` and `f.bind(self, a)()` as `f(a)`. */
export function invocationOf(engine: Engine, call: ts.CallExpression | ts.NewExpression): Invocation {
  const { is } = engine;
  const listed = (nodes: readonly ts.Node[]): Invocation["given"] =>
    nodes.map((node) =>
      is(node, "SpreadElement") ? { value: node.expression, isSpread: true } : { value: node, isSpread: false },
    );
  function spread(list: ts.Node | undefined): Invocation["given"] {
    const value = list && skipTransparent(engine, list);
    if (is(value, "ArrayLiteralExpression")) return listed(value.elements);
    return value ? [{ value, isSpread: true }] : [];
  }
  function functionBefore(access: ts.Node, key: string): ts.Node | undefined {
    const owner = accessedKey(engine, access) === key ? ownerOfAccess(engine, access) : undefined;
    return owner && signatureAt(engine, owner) && skipTransparent(engine, owner);
  }

  const name = skipTransparent(engine, call.expression);
  const all = [...(call.arguments ?? [])];
  const [called, applied] = [functionBefore(name, "call"), functionBefore(name, "apply")];
  if (called) return { name: called, given: listed(all.slice(1)) };
  if (applied) return { name: applied, given: spread(all[1]) };
  if (all[0] && name.getText() === "Reflect.apply")
    return { name: skipTransparent(engine, all[0]), given: spread(all[2]) };
  if (!is(name, "CallExpression")) return { name, given: listed(all) };
  const bound = functionBefore(name.expression, "bind");
  return { name: bound ?? name, given: listed(bound ? [...name.arguments.slice(1), ...all] : all) };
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
export function flowsIn(engine: Engine, fn: ts.FunctionLikeDeclaration, count: number): (call: Invocation) => Flow[] {
  const { is } = engine;
  const parameters = writtenParametersOf(fn);
  const slots = new Map(parameters.flatMap(({ name }, at) => slotsIn(engine, name, [at])));
  const restAt = parameters.findIndex((each) => each.dotDotDotToken);
  const locals = localsOf(engine, fn);

  /** The arguments that a rest parameter holds, or that `arguments` does. */
  function slotsListedBy(node: ts.Node): Slot[] | undefined {
    if (!is(node, "Identifier") || locals.sourceOf(node)) return undefined;
    const first = node.text === "arguments" ? 0 : restAt;
    if (node.text !== "arguments" && slots.get(node.text)?.[0] !== restAt) return undefined;
    return Array.from({ length: Math.max(count - first, 1) }, (_, index): Slot => [first + index]);
  }

  /** The argument, or the property of one, that an expression is. */
  function slotOf(expression: ts.Node): Slot | undefined {
    const node = skipTransparent(engine, expression);
    if (locals.isReplaced(node)) return undefined;
    if (is(node, "Identifier")) {
      const source = locals.sourceOf(node);
      if (!source) return slotsListedBy(node) ? undefined : slots.get(node.text);
      const [value, ...keys] = source;
      const whole = value && slotOf(value);
      return whole && [...whole, ...keys];
    }
    const owner = ownerOfAccess(engine, node);
    const index = is(node, "ElementAccessExpression") ? node.argumentExpression : undefined;
    const first = owner && slotsListedBy(owner)?.[0]?.[0];
    if (first !== undefined && is(index, "NumericLiteral")) return [first + Number(index.text)];
    const [outer, key] = [owner && slotOf(owner), accessedKey(engine, node)];
    return outer && key !== undefined ? [...outer, key] : undefined;
  }

  function slotsMentionedIn(node: ts.Node): Slot[] {
    const slot = slotOf(node);
    const own = slot ? [slot] : slotsListedBy(node);
    if (own) return own;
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
    const [value, key] = (is(node, "Identifier") && !locals.isReplaced(node) && locals.sourceOf(node)) || [];
    if (value && key === undefined) return flowsOf(value, to);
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

  return ({ given }) =>
    given.flatMap(({ value, isSpread, isAnyItem }, at): Flow | Flow[] => {
      const list = isAnyItem && slotOf(value);
      if (isAnyItem) return list ? { from: [...list, ANY_KEY], to: [at], isStraight: true } : [];
      // After a spread, an argument may be at any position.
      if (given.some((each, index) => index < at && each.isSpread)) return changed(value, []);
      if (!isSpread) return flowsOf(value, [at]);
      const listed = slotsListedBy(skipTransparent(engine, value));
      return listed?.map((from, index): Flow => ({ from, to: [at + index], isStraight: true })) ?? changed(value, []);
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
