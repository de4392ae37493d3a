// Follows the argument of `tool()` back to the function, gathering each comment, name and declaration on the way.
import type * as ts from "typescript";
import type { Doc } from "../../comments/parse.js";
import { guardsOf } from "../../comments/tags.js";
import type { Engine } from "../../engines/engine.js";
import { isToolCall, isToolType } from "../../find/calls.js";
import {
  alternativesIn,
  declarationsAt,
  isFunction,
  isName,
  nameText,
  returnedBy,
  skipTransparent,
  valueOfDeclaration,
} from "../../syntax.js";
import { overriddenBy } from "../inheritance.js";
import { type FindOverrides, isMethodLike } from "./overrides.js";
import { type Passing, provePassing } from "./passing.js";
import { docsOf, docsOfFunction, receiverOf } from "./receiver.js";
import { readWrapping, signatureAt, unbind } from "./wrappers.js";

/** One function on the way, which may be declared several times: by a variable's type and by its body, say. */
export interface Layer {
  /**
   * - `own`: it takes the tool's arguments directly;
   * - `wrapped`: it is behind a wrapper, and names the arguments that are proved to reach it;
   * - `related`: it may or may not run, as with an overridden method, so it gives no names or defaults.
   */
  role: "own" | "wrapped" | "related";
  /** Where this function takes each of the tool's arguments. */
  positionOf: Passing;
  docs: Doc[];
  /** The nodes whose types declare its parameters. */
  declarations: ts.Node[];
  /** Whether a wrapper or `bind` hides it from `tool()` at run time. */
  isHidden: boolean;
}

export interface FunctionTrail {
  /** The nearest to the `tool()` call first. */
  layers: Layer[];
  name?: string;
  /** The function that does the work. */
  implementation?: ts.FunctionLikeDeclaration;
  /** Whether other code stands between the tool and its implementation. */
  isWrapped: boolean;
  /** Whether anything on the way could have given a method its `this`. */
  mayBeBound: boolean;
  /** A `?:`, `??` or `||` that chooses between functions at run time. */
  choice?: ts.Node;
  /** The calls on the way, and each `search<User>`, which give generic functions their type arguments. */
  instantiations: { generic: ts.Node | undefined; reference: ts.Node }[];
  /** The other tools on the way. One whose `tool()` call cannot be found has no `call`. */
  tools: { call?: ts.CallExpression; isHidden: boolean }[];
}

function keepOnlyGuards(layers: Layer[]): void {
  for (const layer of layers) layer.docs = layer.docs.map(guardsOf);
}

/** `declared` is where the checker says that the function and its parameters were declared. */
export function followFunction(
  engine: Engine,
  findOverrides: FindOverrides,
  argument: ts.Expression,
  declared: { signature: ts.Node | undefined; parameters: (ts.Node | undefined)[] },
): FunctionTrail {
  const { SyntaxKind } = engine;
  const first: Layer = { role: "own", positionOf: (at) => at, docs: [], declarations: [], isHidden: false };
  const trail: FunctionTrail = { layers: [first], isWrapped: false, mayBeBound: false, instantiations: [], tools: [] };
  const visited = new Set<ts.Node>();

  function addLayer(outer: Layer, changes: Partial<Layer>, pass: Passing = (at) => at): Layer {
    const positionOf: Passing = (at) => {
      const position = outer.positionOf(at);
      return position === undefined ? undefined : pass(position);
    };
    const layer: Layer = { ...outer, positionOf, docs: [], declarations: [], ...changes };
    if (outer.role === "related") layer.role = "related";
    trail.layers.push(layer);
    return layer;
  }

  function visitRelatives(member: ts.Node, layer: Layer, receiver?: ts.Expression): void {
    const relatives = [...overriddenBy(engine, member), ...findOverrides(member, receiver)];
    // `@destructive` on a class or an object holds for each of its methods.
    const { parent } = member;
    const owner = engine.typeNodeOf(parent.parent) === parent || parent.kind === SyntaxKind.ObjectLiteralExpression;
    addLayer(layer, { role: "related", docs: docsOf(engine, owner ? parent.parent : parent).map(guardsOf) });
    for (const relative of relatives) visitDeclaration(relative, addLayer(layer, { role: "related" }), receiver);
  }

  function visitDeclaration(declaration: ts.Node, layer: Layer, receiver?: ts.Expression): void {
    if (visited.has(declaration)) return;
    visited.add(declaration);
    const lends = layer.role !== "related";
    if (lends) trail.name ??= nameText((declaration as ts.NamedDeclaration).name);
    if ((declaration as ts.SignatureDeclaration).parameters) {
      layer.docs.push(...docsOfFunction(engine, declaration));
      layer.declarations.push(declaration);
      if (lends && (declaration as ts.ArrowFunction).body) trail.implementation ??= declaration as ts.ArrowFunction;
    } else {
      layer.docs.push(...docsOf(engine, declaration));
      const type = engine.typeNodeOf(declaration);
      if (type) layer.declarations.push(type);
      const value = valueOfDeclaration(engine, declaration);
      if (value) visitExpression(value as ts.Expression, layer);
      else if (lends && declaration.kind !== SyntaxKind.BindingElement) trail.mayBeBound = true;
    }
    const member = declaration.kind === SyntaxKind.FunctionType ? declaration.parent : declaration;
    if (isMethodLike(engine, member) || member.kind === SyntaxKind.CallSignature)
      visitRelatives(member, layer, receiver);
  }

  function visitName(node: ts.Expression, layer: Layer): void {
    const [declaration] = declarationsAt(engine, node);
    if (declaration?.kind === SyntaxKind.Parameter) {
      trail.mayBeBound ||= layer.role !== "related";
      return;
    }
    const { name, expression } = node as ts.PropertyAccessExpression;
    if (declaration) visitDeclaration(declaration, layer, expression);
    if (layer.role !== "related") trail.name ??= nameText(name ?? node);
  }

  /** Visits a function that a wrapper or `bind` was given. */
  function visitHidden(inner: ts.Expression, layer: Layer): void {
    const toolsBefore = trail.tools.length;
    visitExpression(inner, layer);
    if (trail.tools.length === toolsBefore && isToolType(engine, engine.typeAt(inner)))
      trail.tools.push({ isHidden: true });
  }

  function visitWrapping(call: ts.CallExpression, layer: Layer): void {
    const { maker, callbacks, inner, isCertain } = readWrapping(engine, call);
    trail.instantiations.push({ generic: maker, reference: call });
    if (layer.role !== "related") {
      trail.isWrapped = true;
      trail.mayBeBound ||= !inner || call.arguments.length > 1;
    }
    const made = signatureAt(engine, call)?.declaration;
    const pass = inner && provePassing(engine, call, inner);
    const positions = declared.parameters.map((_, at) => layer.positionOf(at));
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
    if (own) return;
    const passer = visitMade();
    // The comment on `(...args) => …` is about wrapping, and says nothing of this tool.
    if (made?.parameters[0]?.dotDotDotToken) keepOnlyGuards([passer]);
  }

  function visitCall(call: ts.CallExpression, layer: Layer): void {
    const bound = unbind(engine, call);
    if (bound) {
      trail.isWrapped ||= bound.boundArguments > 0;
      trail.mayBeBound = true;
      visitHidden(
        bound.target,
        addLayer(layer, { isHidden: true }, (at) => at + bound.boundArguments),
      );
    } else if (call.arguments[0] && isToolCall(engine, call)) {
      trail.tools.push({ call, isHidden: layer.isHidden });
      layer.docs.push(...receiverOf(engine, call).docs);
      visitExpression(call.arguments[0], layer);
    } else {
      if (call !== argument) layer.declarations.push(call);
      visitWrapping(call, layer);
    }
  }

  function visitExpression(expression: ts.Expression, layer: Layer): void {
    const node = skipTransparent(engine, expression);
    if (node !== expression && expression !== argument) layer.declarations.push(expression);
    const alternatives = alternativesIn(engine, node);
    if (isFunction(engine, node)) visitDeclaration(node, layer);
    else if (isName(engine, node)) visitName(node, layer);
    else if (node.kind === SyntaxKind.CallExpression && !visited.has(node)) {
      visited.add(node);
      visitCall(node as ts.CallExpression, layer);
    } else if (alternatives) {
      if (layer.role !== "related") trail.choice = node;
      for (const each of alternatives) visitExpression(each as ts.Expression, addLayer(layer, { role: "related" }));
    } else if (node.kind === SyntaxKind.ExpressionWithTypeArguments) {
      const { expression: generic } = node as ts.ExpressionWithTypeArguments;
      trail.instantiations.push({ generic: signatureAt(engine, generic)?.declaration, reference: node });
      visitExpression(generic, layer);
    }
  }

  visitExpression(argument, first);
  // The checker's word covers whatever syntax cannot reach.
  const origin = (declared.parameters[0]?.parent ?? declared.signature) as ts.SignatureDeclaration | undefined;
  if (origin?.parameters && !visited.has(origin)) {
    const own: (ts.Node | undefined)[] = [...origin.parameters].filter(({ name }) => nameText(name) !== "this");
    const positionOf: Passing = (at) =>
      own.includes(declared.parameters[at]) ? own.indexOf(declared.parameters[at]) : undefined;
    visitDeclaration(origin, addLayer(first, {}, positionOf));
  }
  return trail;
}
