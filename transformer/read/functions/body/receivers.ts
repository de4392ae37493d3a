// In `{ await refund(id, cents); return "done"; }`, `refund` receives the model's values, though the tool does not wrap it.
import type * as ts from "typescript";
import { isThirdParty } from "../../../diagnostics/report.js";
import type { Engine } from "../../../engines/engine.js";
import { declarationsAt, findAll, isFunction, isName, skipTransparent } from "../../../syntax.js";
import type { Body, Trail } from "../trail/layers.js";
import type { Reach } from "../trail/reach.js";
import { type Callee, calleesBehind, flowsThrough, trailOfName, trailOfNew } from "./callees.js";
import { directCallOf, type Invocation, invocationOf } from "./flows.js";
import { listWalkedBy } from "./locals.js";

/** A function that a body calls, or one that such a function wraps. */
export interface Receiver extends Callee {
  /** What the body calls. */
  place: ts.Node;
}

type Call = ts.CallExpression | ts.NewExpression;

/** `items.map(charge)` calls `charge` with each item. */
function walkBy(engine: Engine, call: Call): Invocation[] {
  const [list, callback] = [listWalkedBy(engine, call), call.arguments?.[0]];
  if (!list || !callback || isFunction(engine, callback)) return [];
  return [{ name: skipTransparent(engine, callback), given: [{ value: list, isSpread: false, isAnyItem: true }] }];
}

/** A database's client is slow to read, and has no guards, unless the user implements its interface. */
function isUnguardedPackage(engine: Engine, reach: Reach, name: ts.Node): boolean {
  const declarations = isName(engine, name) ? declarationsAt(engine, name) : [];
  const isUnguarded = (node: ts.Node): boolean =>
    isThirdParty(node) && !reach.hasGuardsIn(node.getSourceFile()) && reach.implementationsOf(node).every(isThirdParty);
  return declarations.length > 0 && declarations.every(isUnguarded);
}

function receiversIn(engine: Engine, reach: Reach, body: Body): Receiver[] {
  const wrapped = directCallOf(engine, body.fn);
  const flowsInto = flowsThrough(engine, body);
  const calls = findAll(body.fn, (node) => engine.is(node, "CallExpression", "NewExpression")) as Call[];
  const given = calls.flatMap((call) =>
    [...(call === wrapped ? [] : [invocationOf(engine, call)]), ...walkBy(engine, call)].flatMap((invocation) => {
      const flows = flowsInto(invocation).filter(({ isStraight }) => isStraight);
      return flows.length > 0 ? { call, name: invocation.name, flows } : [];
    }),
  );
  engine.prefetch?.names(given.flatMap(({ name }) => (isName(engine, name) ? name : [])));
  return given.flatMap(({ call, name, flows }) => {
    if (isUnguardedPackage(engine, reach, name)) return [];
    const isPlainCall = engine.is(call, "CallExpression") && name === skipTransparent(engine, call.expression);
    const trail =
      trailOfNew(engine, reach, name) ??
      trailOfName(engine, reach, name, body.route.calls, isPlainCall ? call : undefined);
    if (!trail) return [];
    const callee: Callee = { name, trail, flows, isPlain: false, describes: false };
    return [callee, ...calleesBehind(engine, reach, callee, [body.fn])].map((each) => ({ ...each, place: name }));
  });
}

/** The functions to which a tool's own body passes an argument as it is, other than the one that it wraps. */
export const receiversOf = (engine: Engine, reach: Reach, { bodies }: Trail): Receiver[] =>
  bodies.flatMap((body) => (isThirdParty(body.fn) || !reach.hasGuards() ? [] : receiversIn(engine, reach, body)));
