// A function whose whole body is one call, as in `(id, cents) => refund(id, cents)`, wraps the function that it calls.
import type * as ts from "typescript";
import type { Doc } from "../../../comments/parse.js";
import { isThirdParty } from "../../../diagnostics/report.js";
import type { Engine, Type } from "../../../engines/engine.js";
import {
  accessedKey,
  alternativesIn,
  declarationsAt,
  findAll,
  isFunction,
  isName,
  originOf,
  ownerOfAccess,
  signatureAt,
  skipTransparent,
} from "../../../syntax.js";
import { isMember } from "../../inheritance.js";
import { memberNamed } from "../../types/members.js";
import { membersOf } from "../../types/reader.js";
import { traceParameters } from "../counterparts.js";
import { listParameters } from "../parameters.js";
import type { Body, Route, Trail } from "../trail/layers.js";
import type { Reach } from "../trail/reach.js";
import { followFunction } from "../trail/trail.js";
import { chainFlows, directCallOf, type Flow, flowsIn, type Invocation, invocationOf } from "./flows.js";
import { isUsedAsTable, wholeOf } from "./references.js";

export interface Callee {
  /** How the call names it. */
  name: ts.Node;
  trail: Trail;
  /** From the tool's arguments to its own. */
  flows: Flow[];
  /** Whether it is a plain function, and not a method, and so is each callee before it. */
  isPlain: boolean;
  /** Whether its comments are about the tool too. */
  describes: boolean;
}

/** What a function that is on the way to a callee passes on to it. */
type Caller = Omit<Callee, "name">;

const isMethod = (engine: Engine, name: ts.Node): boolean =>
  ownerOfAccess(engine, name) !== undefined && declarationsAt(engine, name).every((each) => isMember(engine, each));

/** Follows the name of a function that a body calls or mentions. `call` picks among its overloads. */
export function trailOfName(
  engine: Engine,
  reach: Reach,
  node: ts.Node,
  calls?: Route["calls"],
  call?: ts.CallExpression,
): Trail | undefined {
  // The type of `a ? b : c` may be that of either one alone.
  const types = (alternativesIn(engine, node) ?? [node]).flatMap((each) => membersOf(engine, engine.typeAt(each)));
  // The standard library's functions have no declarations, and no guards.
  const [first, overload] = types
    .flatMap((type) => (type.flags & engine.TypeFlags.StructuredType ? engine.signaturesOf(type) : []))
    .filter(({ declaration }) => declaration);
  const chosen = call && (overload || first?.declaration?.typeParameters) ? engine.signatureOfCall(call) : undefined;
  const signature = chosen?.declaration ? chosen : first;
  if (!signature) return undefined;
  const parameters = listParameters(engine, signature);
  return followFunction(engine, reach, { signature, parameters, node, calls, mayBeTool: true });
}

/** Follows the constructor that the `Job` of `new Job(id)` names. */
export function trailOfNew(engine: Engine, reach: Reach, name: ts.Node): Trail | undefined {
  const whole = wholeOf(engine, name);
  const { parent } = whole;
  const signature = engine.is(parent, "NewExpression") && parent.expression === whole && engine.signatureOfCall(parent);
  if (!signature || !engine.is(signature.declaration, "Constructor")) return undefined;
  const parameters = listParameters(engine, signature);
  return followFunction(engine, reach, { signature, parameters, node: signature.declaration });
}

const typesAt = (engine: Engine, node: ts.Node): Type[] =>
  membersOf(engine, engine.typeAt(node)).flatMap((type) => membersOf(engine, engine.constraintOf(type) ?? type));

/** The keys that may be taken from a value, whatever it is cast to. A key that is no choice of words may be any of them. */
function keysTakenFrom(engine: Engine, node: ts.Node): string[] {
  const whole = wholeOf(engine, node);
  const { parent } = whole;
  const key = ownerOfAccess(engine, parent) === whole ? accessedKey(engine, parent) : undefined;
  // Without a cast, `billing.wipe` is followed as a name.
  if (key !== undefined) return whole !== node && engine.typeAt(parent).flags & engine.TypeFlags.Any ? [key] : [];
  if (!isUsedAsTable(engine, node)) return [];
  const keys = engine.is(parent, "ElementAccessExpression") ? typesAt(engine, parent.argumentExpression) : [];
  const areAll = (wanted: number): boolean => keys.length > 0 && keys.every(({ flags }) => flags & wanted);
  if (areAll(engine.TypeFlags.StringLiteral)) return keys.map((type) => `${engine.literalValueOf(type)}`);
  if (areAll(engine.TypeFlags.NumberLike)) return [];
  const owners = typesAt(engine, node).filter(({ flags }) => flags & engine.TypeFlags.StructuredType);
  return owners.flatMap((owner) => engine.propertiesOf(owner).map(({ name }) => name));
}

/** Follows each function that `billing[action]`, `Object.values(billing)` or `(billing as any).wipe` may take from `billing`. */
export function trailsOfMembers(engine: Engine, reach: Reach, node: ts.Node): Trail[] {
  return keysTakenFrom(engine, node).flatMap((key) => {
    const members = typesAt(engine, node).flatMap((owner) => memberNamed(engine, owner, key) ?? []);
    const types = members.flatMap((member) => membersOf(engine, engine.typeOfSymbol(member)));
    const [signature] = types.flatMap((type) => engine.signaturesOf(type));
    if (!signature?.declaration) return [];
    return followFunction(engine, reach, { signature, parameters: listParameters(engine, signature), node, key });
  });
}

/** How the arguments at the start of a trail flow into those of a call in one of its bodies. */
export function flowsThrough(engine: Engine, { fn, route: { positions } }: Body): (call: Invocation) => Flow[] {
  const entering = positions.map(
    (at, from): Flow => ({ from: [from], to: at === undefined ? [] : [at], isStraight: at !== undefined }),
  );
  const flowsInto = flowsIn(engine, fn, Math.max(0, ...positions.map((at) => (at ?? 0) + 1)));
  return (call) => chainFlows(entering, flowsInto(call));
}

function calleeOf(engine: Engine, reach: Reach, body: Body, caller: Caller): Callee | undefined {
  const call = directCallOf(engine, body.fn);
  if (!call) return undefined;
  const invocation = invocationOf(engine, call);
  const { name } = invocation;
  const isPlain = caller.isPlain && !isMethod(engine, name);
  // In `inTransaction(() => …)` or `asText(await find(id))`, the callee is not what does the work.
  const isStep = (node: ts.Node): boolean => isFunction(engine, node) || engine.is(node, "AwaitExpression");
  const declaration = signatureAt(engine, name)?.declaration;
  const isPackage = declaration !== undefined && isThirdParty(declaration);
  const describes =
    caller.describes &&
    isPlain &&
    !isPackage &&
    body.fn === caller.trail.implementation &&
    findAll(call, isStep).length === 0;
  const mayHaveGuards = (): boolean =>
    reach.hasGuards() || (isPackage && reach.hasGuardsIn(declaration.getSourceFile()));
  const plainCall = name === skipTransparent(engine, call.expression) ? call : undefined;
  const trail = (describes || mayHaveGuards()) && trailOfName(engine, reach, name, body.route.calls, plainCall);
  if (!trail) return undefined;
  const flows = chainFlows(caller.flows, flowsThrough(engine, body)(invocation));
  return { name, trail, flows, isPlain, describes: describes && trail.unknowns.length === 0 };
}

/** Has the engine fetch, all at once, the callees of the functions that are given to `tool()`. */
export function prefetchCallees(engine: Engine, functions: readonly ts.Node[]): void {
  if (!engine.prefetch) return;
  const origins = functions.map((each) => originOf(engine, each));
  const calls = origins.flatMap((fn) => (isFunction(engine, fn) && directCallOf(engine, fn)) || []);
  const withOwners = (node: ts.Node | undefined): ts.Node[] =>
    node && isName(engine, node) ? [node, ...withOwners(ownerOfAccess(engine, node))] : [];
  const names = calls.flatMap(({ expression }) => withOwners(expression));
  engine.prefetch.names(names);
  engine.prefetch.types(names);
}

/** The functions that a function wraps, and those that they wrap in turn, the nearest first. */
export function calleesBehind(engine: Engine, reach: Reach, caller: Caller, passed: readonly ts.Node[]): Callee[] {
  const { bodies } = caller.trail;
  return bodies.flatMap((body) => {
    const callee = !passed.includes(body.fn) && calleeOf(engine, reach, body, caller);
    return callee ? [callee, ...calleesBehind(engine, reach, callee, [...passed, ...bodies.map(({ fn }) => fn)])] : [];
  });
}

export function calleesOf(engine: Engine, reach: Reach, trail: Trail): Callee[] {
  const flows = trail.parameters.map((_, at): Flow => ({ from: [at], to: [at], isStraight: true }));
  return calleesBehind(engine, reach, { trail, flows, isPlain: true, describes: true }, []);
}

/** The comments that may stand in for those that a tool lacks. */
export const docsLentBy = (engine: Engine, callees: Callee[]): Doc[] =>
  callees.flatMap(({ describes, trail }) => (describes ? traceParameters(engine, trail).docs : []));
