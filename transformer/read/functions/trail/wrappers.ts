// The step of a trail through a call that gives a function: a wrapper, as `withRetry(search)` is, or a factory.
import type * as ts from "typescript";
import { docsOfFunction } from "../../../comments/functions.js";
import { guardsOf } from "../../../comments/tags.js";
import type { Engine, Signature } from "../../../engines/engine.js";
import { isFunction, originOf, ownerOfAccess, returnedBy, signatureAt, skipTransparent } from "../../../syntax.js";
import { isGeneric, membersOf } from "../../types/reader.js";
import { parameterTypesOf } from "../parameters.js";
import { followDeclaration } from "./declarations.js";
import {
  asLayer,
  combine,
  type Follow,
  type Found,
  type Route,
  related,
  rerouted,
  unknown,
  withDoubts,
  withOnlyGuards,
} from "./layers.js";
import { isAmbient } from "./owners.js";
import { provePassing } from "./passing.js";

/** Splits `method.bind(self, first)` into the method and the number of arguments already given. */
export function unbind(engine: Engine, node: ts.Node): { target: ts.Expression; boundArguments: number } | undefined {
  const { is } = engine;
  if (!is(node, "CallExpression")) return undefined;
  const { expression: callee, arguments: given } = node;
  if (!is(callee, "PropertyAccessExpression") || callee.name.text !== "bind") return undefined;
  if (given.length === 0 || given.some((each) => is(each, "SpreadElement"))) return undefined;
  const target = skipTransparent(engine, callee.expression);
  return signatureAt(engine, target) && { target, boundArguments: given.length - 1 };
}

function takeTheSame(engine: Engine, first: Signature | undefined, second: Signature | undefined): boolean {
  const [types, expected] = [first, second].map((signature) => signature && parameterTypesOf(engine, signature));
  return types !== undefined && types.length === expected?.length && types.every((type, at) => type === expected[at]);
}

interface Wrapping {
  call: ts.CallExpression;
  /** The declaration of `withRetry`. */
  maker: ts.SignatureDeclaration | undefined;
  /** The declaration of the signature that the call gives. */
  made: ts.SignatureDeclaration | undefined;
  /** Every argument that is a function. */
  callbacks: ts.Expression[];
  /** The one of those that it seems to wrap. */
  inner: ts.Expression | undefined;
  /** False where the call may be a factory that merely takes a callback with the same parameters. */
  isCertain: boolean;
  /** Whether the call is typed as giving `inner` itself. */
  isInnerType: boolean;
}

function readWrapping(engine: Engine, call: ts.CallExpression): Wrapping {
  const maker = signatureAt(engine, call.expression)?.declaration;
  const signature = signatureAt(engine, call);
  const made = signature?.declaration;
  const callbacks = call.arguments.filter((argument) => signatureAt(engine, argument));
  const isCertain = (callback: ts.Expression): boolean =>
    maker?.typeParameters !== undefined || isFunction(engine, skipTransparent(engine, callback));
  const inner = callbacks.find(
    (callback) => isCertain(callback) || takeTheSame(engine, signatureAt(engine, callback), signature),
  );
  const isInnerType = inner !== undefined && made === signatureAt(engine, inner)?.declaration;
  return { call, maker, made, callbacks, inner, isCertain: inner !== undefined && isCertain(inner), isInnerType };
}

/** Whether a function that has no body here makes its result, and does not pick it from what it is given, as `first(list)` does. */
function makesItsResult(engine: Engine, { call, maker, isInnerType }: Wrapping): boolean {
  const result = signatureAt(engine, call.expression)?.resultType();
  const isOpen = !result || membersOf(engine, result).some((each) => isGeneric(engine, each));
  return isInnerType || (maker !== undefined && isAmbient(engine, maker) && !isOpen);
}

/** Follows what the called function returns, and the type that it gives that. */
function followMade(follow: Follow, wrapping: Wrapping, outer: Route, isProved: boolean): Found {
  const { engine } = follow;
  const { call, maker, made, inner, isInnerType } = wrapping;
  const callee = follow.expression(call.expression, related(outer));
  const makers = maker && isFunction(engine, maker) && maker.body ? [maker] : callee.bodies.map(({ fn }) => fn);
  const returned = makers.flatMap((each) => returnedBy(engine, each));
  // In `(fn: Charge): Charge`, the type has the names of the wrapped function, so the wrapper's own replace them.
  const role = returned.length > 1 ? "related" : isInnerType && !isProved ? "wrapped" : outer.role;
  const route = rerouted(outer, { role, calls: [...outer.calls, ...makers.map((each) => ({ call, maker: each }))] });

  const written = combine(...returned.map((each) => follow.expression(each, route)));
  const hasOwnType = made && !isInnerType && !written.declarations.includes(made);
  const own = combine(
    written,
    hasOwnType ? followDeclaration(follow, made, { ...route, passed: [...route.passed, ...written.declarations] }) : {},
  );
  const makerDocs = maker ? docsOfFunction(engine, maker).map(guardsOf) : [];
  const found = combine(asLayer(route, own), asLayer(related(outer), combine({ docs: makerDocs, lists: own.lists })));

  const isSeen = makers.length > 0 || makesItsResult(engine, wrapping);
  const unknowns = [...callee.unknowns, ...found.unknowns, ...(isSeen ? [] : [call])];
  // As in a package's `handle({ run: refund })`, code that is not seen may give back a function from a list or an object.
  const isHolder = (node: ts.Node): boolean =>
    engine.is(originOf(engine, node), "ObjectLiteralExpression", "ArrayLiteralExpression");
  const doubts = [...found.doubts, ...(makers.length === 0 && call.arguments.some(isHolder) ? [call] : [])];
  if (inner) return withDoubts({ ...found, unknowns, doubts, work: {} });
  // A factory may choose between functions of its own.
  return { ...found, unknowns, doubts, work: { ...found.work, isChosen: false } };
}

export function followWrapping(follow: Follow, call: ts.CallExpression, route: Route): Found {
  const { engine } = follow;
  const wrapping = readWrapping(engine, call);
  const { maker, made, callbacks, inner, isCertain, isInnerType } = wrapping;
  // Of the standard library's functions only `Object`'s wrap one. The others, such as `map.get`, pick one out.
  if (!maker && ownerOfAccess(engine, call.expression)?.getText() !== "Object") return unknown(call);
  const pass = inner && provePassing(engine, call, inner);
  const isProved = !!pass && route.positions.every((at) => at === undefined || pass(at) !== undefined);
  const onlyForwards = isProved && isCertain;
  const own = followMade(follow, wrapping, route, isProved);
  // A factory that documents the function that it makes is no wrapper.
  const isFactory = !isCertain && own.layers[0]?.docs.some(({ description }) => description);

  const given = callbacks.map((callback) => {
    const role = callback === inner && !isFactory ? "wrapped" : "related";
    const passing = callback === inner ? pass : provePassing(engine, call, callback);
    const hidden = rerouted(route, { role, isHidden: true }, passing);
    const found = follow.possibleTool(callback, hidden);
    const isTypedOnly = made && isInnerType && callback === inner && !found.declarations.includes(made);
    const typed = isTypedOnly
      ? followDeclaration(follow, made, { ...hidden, passed: [...hidden.passed, ...found.declarations] })
      : {};
    const layer = asLayer(hidden, combine(found, typed));
    // A callback that is not the wrapped function, such as a logger, may well be a parameter.
    return role === "related" ? withDoubts(withOnlyGuards(layer)) : layer;
  });

  const start = {
    instantiations: [{ generic: maker, reference: call }],
    work: { isWrapped: true, mayBeBound: !inner || call.arguments.length > 1 },
  };
  const implementation = isFactory && made && isFunction(engine, made) && made.body ? made : undefined;
  // The wrapper's own comment comes first, unless it only passes the arguments on.
  if (!onlyForwards) return combine(start, own, ...given, { work: { implementation } });
  // The comment on `(...args) => …` is about wrapping, and says nothing of this tool.
  return combine(start, ...given, made?.parameters[0]?.dotDotDotToken ? withOnlyGuards(own) : own);
}
