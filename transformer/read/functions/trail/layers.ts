// A trail is what is gathered on the way from the argument of `tool()` to the function that does the work.
// Each function on that way, such as a wrapper, is one of its layers.
import type * as ts from "typescript";
import { entryOf } from "../../../../runtime/json/maps.js";
import type { Doc } from "../../../comments/parse.js";
import { guardsOf } from "../../../comments/tags.js";
import type { Engine, Signature } from "../../../engines/engine.js";
import { nameOf } from "../../../syntax.js";
import { type Parameter, parametersAt } from "../parameters.js";
import type { Passing } from "./passing.js";
import type { Reach } from "./reach.js";

/** The parameters of one declaration. */
export interface ParameterList {
  all: Parameter[];
  /** The one that each of the tool's arguments is proved to be. */
  reached: (Parameter | undefined)[];
}

/** How the tool's arguments get to some point of the trail. */
export interface Route {
  /**
   * - `own`: the function here takes the tool's arguments directly;
   * - `wrapped`: it is behind a wrapper, and names the arguments that are proved to reach it;
   * - `related`: it may or may not run, as with an overridden method, so it gives no names or defaults.
   */
  role: "own" | "wrapped" | "related";
  /** Where it takes each of the tool's arguments, if that is proved. */
  positions: (number | undefined)[];
  /** Whether a wrapper or `bind` hides it from `tool()` at run time. */
  isHidden: boolean;
  /** The calls whose results led here, each with the function that it calls. Those functions' parameters are known. */
  calls: readonly { call: ts.CallExpression; maker: ts.Node }[];
  /** The nodes that led here. To meet one again is to go in a circle. */
  passed: readonly ts.Node[];
}

/** One function on the way, which may be declared several times: by a variable's type and by its body, say. */
export interface FunctionLayer extends Pick<Route, "role" | "positions"> {
  docs: readonly Doc[];
  lists: readonly ParameterList[];
}

/** A function that may run when the tool is called. */
export interface Body {
  fn: ts.FunctionLikeDeclaration;
  route: Route;
}

/** What is found from some point of the trail to its end. Every list has the nearest to the `tool()` call first. */
export interface Found {
  /** The comments and parameters of the layer that this point is in. */
  docs: readonly Doc[];
  lists: readonly ParameterList[];
  /** The layers behind that one. */
  layers: readonly FunctionLayer[];
  declarations: readonly ts.Node[];
  bodies: readonly Body[];
  /** The calls on the way, and each `search<User>`, which give generic functions their type arguments. */
  instantiations: readonly { generic: ts.Node | undefined; reference: ts.Node }[];
  /** The other tools on the way. One that is known only by its type is not `isSeen`, and may have any options. */
  tools: readonly { isSeen: boolean; options?: ts.Expression | undefined; isHidden: boolean }[];
  /** The methods whose owners are not certain, and so may have other implementations. */
  injected: readonly { member: ts.Node; owner: ts.Node }[];
  /** The expressions that may be any function, such as a parameter or an item of a list. */
  unknowns: readonly ts.Node[];
  /** The same, beside a function that is known: within its wrapper, say, or in one of a method's implementations. */
  doubts: readonly ts.Node[];
  /** What is learnt about the function that does the work. */
  work: Work;
}

export interface Work {
  name?: string | undefined;
  implementation?: ts.FunctionLikeDeclaration | undefined;
  /** Whether other code stands between the tool and its implementation. */
  isWrapped?: boolean | undefined;
  /** Whether anything on the way could have given a method its `this`. */
  mayBeBound?: boolean | undefined;
  /** Whether a `?:`, `??` or `||` chooses between functions at run time. */
  isChosen?: boolean | undefined;
}

export interface Trail extends Omit<Found, "docs" | "lists" | "work">, Work {
  /** The tool's function as the checker sees it. */
  signature: Signature;
  /** Those that are left for the caller to give. */
  parameters: Parameter[];
}

/** Where a trail starts: at the function itself, or at an object and the `key` of its member. */
export interface Start extends Pick<Trail, "signature" | "parameters"> {
  node: ts.Node;
  key?: string | undefined;
  /** The calls that made the function in whose body the `node` stands. */
  calls?: Route["calls"] | undefined;
  /** Whether to ask if the `node` is a tool. One that is given to `tool()` itself keeps its options at run time. */
  mayBeTool?: boolean;
}

/** What every step of one trail shares, and the ways to take the next. */
export interface Follow {
  readonly engine: Engine;
  readonly reach: Reach;
  readonly start: Start;
  expression(node: ts.Node, route: Route): Found;
  /** An expression that may be a tool, even if only its type says so. */
  possibleTool(node: ts.Node, route: Route): Found;
  /** The value of a constant or a property. In `both(a, a)` it is reached twice, and followed once. */
  heldValue(node: ts.Node, route: Route): Found;
}

/** The route on to another layer, which is passed the arguments as `pass` says. Behind a related layer, all are related. */
export function rerouted(route: Route, changes: Partial<Route>, pass: Passing = (at) => at): Route {
  const positions = route.positions.map((at) => (at === undefined ? undefined : pass(at)));
  return { ...route, positions, ...changes, ...(route.role === "related" && { role: "related" }) };
}

export const related = (route: Route): Route => ({ ...route, role: "related" });

const NONE: readonly never[] = [];

const join = <Item>(first: readonly Item[], second: readonly Item[] = NONE): readonly Item[] =>
  second.length === 0 ? first : [...new Set([...first, ...second])];

export const NOTHING: Found = {
  docs: NONE,
  lists: NONE,
  layers: NONE,
  declarations: NONE,
  bodies: NONE,
  instantiations: NONE,
  tools: NONE,
  injected: NONE,
  unknowns: NONE,
  doubts: NONE,
  work: {},
};

function mergeWork(near: Work, far: Work = {}): Work {
  return {
    name: near.name ?? far.name,
    implementation: near.implementation ?? far.implementation,
    isWrapped: near.isWrapped || far.isWrapped,
    mayBeBound: near.mayBeBound || far.mayBeBound,
    isChosen: near.isChosen || far.isChosen,
  };
}

/** Puts together what was found in one layer, the nearest first. */
export const combine = (...parts: Partial<Found>[]): Found =>
  parts.reduce<Found>(
    (near, far) => ({
      docs: join(near.docs, far.docs),
      lists: join(near.lists, far.lists),
      layers: join(near.layers, far.layers),
      declarations: join(near.declarations, far.declarations),
      bodies: join(near.bodies, far.bodies),
      instantiations: join(near.instantiations, far.instantiations),
      tools: join(near.tools, far.tools),
      injected: join(near.injected, far.injected),
      unknowns: join(near.unknowns, far.unknowns),
      doubts: join(near.doubts, far.doubts),
      work: mergeWork(near.work, far.work),
    }),
    NOTHING,
  );

/** Makes a layer of what was found along a route. A related function is not the one that does the work. */
export function asLayer({ role, positions }: Route, found: Found): Found {
  const { docs, lists, layers, work } = found;
  const layer: FunctionLayer = { role, positions, docs, lists };
  return { ...found, docs: NONE, lists: NONE, layers: [layer, ...layers], work: role === "related" ? {} : work };
}

export const followRelated = (follow: Follow, expression: ts.Node, route: Route): Found =>
  asLayer(related(route), follow.expression(expression, related(route)));

export const unknown = (node: ts.Node): Found => combine({ unknowns: [node] });

/** The parameters of a function, or of a node whose type is one, paired with the tool's. */
export function listOf({ engine, start }: Follow, node: ts.Node, { positions }: Route): ParameterList {
  const { signature, parameters } = start;
  const isOwn = node === signature.declaration && !signature.hasRestParameter;
  const all = isOwn && parameters.length === signature.parameters.length ? parameters : parametersAt(engine, node);
  const reached = parameters.map(({ isRest }, at) => {
    const position = positions[at];
    const found = position === undefined ? undefined : all[isRest ? Math.min(position, all.length - 1) : position];
    return found?.isRest === isRest ? found : undefined;
  });
  return { all, reached };
}

/** A layer that is reached by several ways stays one object, and so is listed once. */
const guardLayers = new WeakMap<FunctionLayer, FunctionLayer>();

function guardLayerOf(layer: FunctionLayer): FunctionLayer {
  const guards = entryOf(guardLayers, layer, () => ({ ...layer, docs: layer.docs.map(guardsOf) }));
  guardLayers.set(guards, guards);
  return guards;
}

/** Leaves out the descriptions, which are about something other than the tool. */
export function withOnlyGuards(found: Found): Found {
  return { ...found, layers: found.layers.map(guardLayerOf) };
}

export const withDoubts = (found: Found): Found => ({
  ...found,
  unknowns: NONE,
  doubts: join(found.doubts, found.unknowns),
});

export const saysDestructive = (docs: readonly Doc[]): boolean =>
  docs.some(({ tags }) => tags.some(({ name, text }) => name === "destructive" && text !== "false"));

export const isDestructive = ({ layers }: Trail): boolean => layers.some(({ docs }) => saysDestructive(docs));

/** One of the `unknowns`, as a message names it. */
export const describeUnknown = (node: ts.Node): string => `\`${nameOf(node) ?? node.getText().replace(/\n.*/s, "…")}\``;
