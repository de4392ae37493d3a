import type * as ts from "typescript";
import { guardsOf } from "../../comments/tags.js";
import type { Engine } from "../../engines/engine.js";
import { returnedBy } from "../../syntax.js";
import type { FunctionTrail, Layer } from "./layers.js";
import { type Passing, provePassing } from "./passing.js";
import { docsOfFunction } from "./receiver.js";
import { readWrapping, signatureAt } from "./wrappers.js";

/** The steps of `followFunction`, which this goes on with. */
export interface Walk {
  engine: Engine;
  trail: FunctionTrail;
  /** How many arguments the tool has. */
  argumentCount: number;
  /** Starts a layer that is like `outer`, but for the changes and for how it is passed its arguments. */
  addLayer(outer: Layer, changes: Partial<Layer>, pass?: Passing): Layer;
  visitExpression(expression: ts.Expression, layer: Layer): void;
  visitDeclaration(declaration: ts.Node, layer: Layer): void;
  visitHidden(inner: ts.Expression, layer: Layer): void;
}

function keepOnlyGuards(layers: Layer[]): void {
  for (const layer of layers) layer.docs = layer.docs.map(guardsOf);
}

/** Visits the function that a call makes, and the functions that it is given. */
export function visitWrapping(walk: Walk, call: ts.CallExpression, layer: Layer): void {
  const { engine, trail, argumentCount, addLayer, visitExpression, visitDeclaration, visitHidden } = walk;
  const { maker, callbacks, inner, isCertain } = readWrapping(engine, call);
  trail.instantiations.push({ generic: maker, reference: call });
  if (layer.role !== "related") {
    trail.isWrapped = true;
    trail.mayBeBound ||= !inner || call.arguments.length > 1;
  }
  const made = signatureAt(engine, call)?.declaration;
  const pass = inner && provePassing(engine, call, inner);
  const positions = Array.from({ length: argumentCount }, (_, at) => layer.positionOf(at));
  const isProved = pass && positions.every((position) => position === undefined || pass(position) !== undefined);
  const returned = returnedBy(engine, maker);
  const isInnerType = inner !== undefined && made === signatureAt(engine, inner)?.declaration;

  function visitMade(): Layer {
    const { name, implementation, mayBeBound, choice } = trail;
    // In `(fn: Charge): Charge`, the type has the names of the wrapped function, so the wrapper's own replace them.
    const role = returned.length > 1 ? "related" : isInnerType && !isProved ? "wrapped" : layer.role;
    const own = addLayer(layer, { role });
    for (const expression of returned) visitExpression(expression, own);
    if (made && !isInnerType) visitDeclaration(made, own);
    const docs = maker ? docsOfFunction(engine, maker).map(guardsOf) : [];
    addLayer(layer, { role: "related", docs, declarations: own.declarations });
    Object.assign(trail, { choice }, inner && { name, implementation, mayBeBound });
    return own;
  }

  function visitCallback(callback: ts.Expression, isWrapped: boolean): void {
    const passing = callback === inner ? pass : provePassing(engine, call, callback);
    const hidden = addLayer(layer, { role: isWrapped ? "wrapped" : "related", isHidden: true }, passing);
    visitHidden(callback, hidden);
    if (made && isInnerType && callback === inner) visitDeclaration(made, hidden);
    if (!isWrapped) keepOnlyGuards(trail.layers.slice(trail.layers.indexOf(hidden)));
  }

  // The wrapper's own comment comes first, unless it only passes the arguments on.
  const own = isProved && isCertain ? undefined : visitMade();
  // A factory that documents the function that it makes is no wrapper.
  const isFactory = !isCertain && own?.docs.some(({ description }) => description);
  for (const callback of callbacks) visitCallback(callback, callback === inner && !isFactory);
  if (isFactory && layer.role !== "related" && (made as ts.ArrowFunction | undefined)?.body)
    trail.implementation ??= made as ts.ArrowFunction;
  if (own) return;
  const passer = visitMade();
  // The comment on `(...args) => …` is about wrapping, and says nothing of this tool.
  if (made?.parameters[0]?.dotDotDotToken) keepOnlyGuards([passer]);
}
