// Follows the argument of `tool()` back to the function, by declarations alone. Each step is given a node and the route
// that led to it, and gives back what it found from there on. No step changes anything.
// The steps through expressions are here, and the others in declarations.ts and wrappers.ts.
import type * as ts from "typescript";
import { entryOf } from "../../../../runtime/json/maps.js";
import { receiverOf } from "../../../comments/functions.js";
import type { Engine } from "../../../engines/engine.js";
import { isToolCall, isToolType } from "../../../find/calls.js";
import { createNumbering } from "../../../memoise.js";
import { accessedKey, alternativesIn, isFunction, nameText, signatureAt, skipTransparent } from "../../../syntax.js";
import { writtenParametersOf } from "../parameters.js";
import { followDeclaration, followListedMember, followName } from "./declarations.js";
import {
  asLayer,
  combine,
  type Follow,
  type Found,
  followRelated,
  listOf,
  NOTHING,
  type Route,
  rerouted,
  type Start,
  type Trail,
  unknown,
} from "./layers.js";
import type { Reach } from "./reach.js";
import { followWrapping, unbind } from "./wrappers.js";

/** In `const b = () => both(a(), a())`, each level doubles the ways to the foot. No real program has this many to one place. */
const MOST_WAYS = 500;

/** Ends the reading of a tool whose function is reached by too many ways. */
export class TooManyWays extends Error {}

function followExpression(follow: Follow, expression: ts.Node, outer: Route): Found {
  const node = skipTransparent(follow.engine, expression);
  if (isFunction(follow.engine, expression)) return followDeclaration(follow, expression, outer);
  if (outer.passed.includes(expression)) return NOTHING;
  const found = followValue(follow, node, { ...outer, passed: [...outer.passed, expression] });
  const isCast = node !== expression && expression !== follow.start.node;
  return isCast ? combine({ lists: [listOf(follow, expression, outer)] }, found) : found;
}

function followValue(follow: Follow, node: ts.Node, route: Route): Found {
  const { engine } = follow;
  const { is } = engine;
  if (isFunction(engine, node) || is(node, "Constructor")) return followDeclaration(follow, node, route);
  if (is(node, "NullKeyword") || nameText(node) === "undefined") return NOTHING;
  if (is(node, "Identifier") || accessedKey(engine, node) !== undefined) return followName(follow, node, route);
  if (is(node, "CallExpression")) return followCall(follow, node, route);
  if (is(node, "AwaitExpression")) return followExpression(follow, node.expression, route);
  if (is(node, "ExpressionWithTypeArguments")) {
    const instantiations = [{ generic: signatureAt(engine, node.expression)?.declaration, reference: node }];
    return combine({ instantiations }, followExpression(follow, node.expression, route));
  }
  const choices = alternativesIn(engine, node)?.map((each) => followRelated(follow, each, route));
  return choices ? combine({ work: { isChosen: true } }, ...choices) : unknown(node);
}

function followCall(follow: Follow, call: ts.CallExpression, route: Route): Found {
  const { engine } = follow;
  const bound = unbind(engine, call);
  if (bound) {
    const inner = rerouted(route, { isHidden: true }, (at) => at + bound.boundArguments);
    const work = { isWrapped: bound.boundArguments > 0, mayBeBound: true };
    return combine({ work }, asLayer(inner, followPossibleTool(follow, bound.target, inner)));
  }
  const [fn, options] = call.arguments;
  if (fn && isToolCall(engine, call)) {
    const tools = [{ isSeen: true, options, isHidden: route.isHidden }];
    return combine({ tools, docs: receiverOf(engine, call).docs }, followExpression(follow, fn, route));
  }
  const lists = call === follow.start.node ? [] : [listOf(follow, call, route)];
  return combine({ lists }, followWrapping(follow, call, route));
}

function followPossibleTool(follow: Follow, node: ts.Node, route: Route): Found {
  const found = followExpression(follow, node, route);
  const isUnseenTool = found.tools.length === 0 && isToolType(follow.engine, follow.engine.typeAt(node));
  return isUnseenTool ? combine(found, { tools: [{ isSeen: false, isHidden: route.isHidden }] }) : found;
}

/** Where the syntax did not lead to the declaration that the checker names, that one is added. */
function withCheckersDeclaration(follow: Follow, found: Found, route: Route): Found {
  const { signature, parameters } = follow.start;
  const origin = (parameters[0]?.declaration?.parent ?? signature.declaration) as ts.SignatureDeclaration | undefined;
  // For an item of a list, the checker names any one of the items.
  if (!origin?.parameters || found.declarations.includes(origin) || found.unknowns.length > 0) return found;
  const written: unknown[] = writtenParametersOf(origin);
  const places = parameters.map(({ declaration }) => written.indexOf(declaration));
  const last = { ...route, positions: places.map((at) => (at < 0 ? undefined : at)), passed: found.declarations };
  return combine(found, asLayer(last, followDeclaration(follow, origin, last)));
}

export function followFunction(engine: Engine, reach: Reach, start: Start): Trail {
  const { signature, parameters, node, key, calls = [], mayBeTool } = start;
  const [held, numberOf] = [new Map<string, Found>(), createNumbering()];
  const ways = new Map<ts.Node, number>();
  const follow: Follow = {
    engine,
    reach,
    start,
    expression(next, route) {
      const count = (ways.get(next) ?? 0) + 1;
      if (count > MOST_WAYS) throw new TooManyWays();
      ways.set(next, count);
      return followExpression(follow, next, route);
    },
    possibleTool: (next, route) => followPossibleTool(follow, next, route),
    heldValue(next, route) {
      const way = [numberOf(next), numberOf(route.calls), route.role, route.isHidden, ...route.positions].join();
      return entryOf(held, way, () => followExpression(follow, next, route));
    },
  };
  const route: Route = { role: "own", positions: parameters.map((_, at) => at), isHidden: false, calls, passed: [] };
  const step = mayBeTool ? follow.possibleTool : follow.expression;
  const found = key === undefined ? step(node, route) : followListedMember(follow, node, key, route);
  const { docs, lists, work, ...rest } = asLayer(route, withCheckersDeclaration(follow, found, route));
  return { signature, parameters, ...rest, ...work };
}
