// Follows the argument of `tool()` back to the function, gathering each comment, name and declaration on the way.
import type * as ts from "typescript";
import { docsOf, docsOfFunction, receiverOf } from "../../comments/functions.js";
import { guardsOf } from "../../comments/tags.js";
import type { Engine, Signature, TypeSymbol } from "../../engines/engine.js";
import { isToolCall, isToolType } from "../../find/calls.js";
import {
  accessedKey,
  alternativesIn,
  boundKey,
  declarationsAt,
  findAll,
  isAssignment,
  isFunction,
  isName,
  nameOf,
  nameText,
  originOf,
  returnedBy,
  signatureAt,
  skipTransparent,
  valueOfDeclaration,
} from "../../syntax.js";
import { declarationsOfMember, isForOtherType, overriddenBy } from "../inheritance.js";
import type { Layer, Trail } from "./layers.js";
import { type Parameter, parametersAt, writtenParametersOf } from "./parameters.js";
import { type Passing, provePassing } from "./passing.js";
import { isMethodLike, type Search } from "./search.js";
import { readWrapping, unbind } from "./wrappers.js";

/** A tool's function as the checker sees it. */
export interface Declared {
  signature: Signature;
  /** Those that are left for the caller to give. */
  parameters: Parameter[];
}

/** The function itself, an object and its `member`, or one of the values that a `fork` of another trail may hold. */
export interface Start {
  node: ts.Node;
  member?: TypeSymbol;
  fork?: Layer;
}

function keepOnlyGuards(layers: Layer[]): void {
  for (const layer of layers) layer.docs = layer.docs.map(guardsOf);
}

export function followFunction(
  engine: Engine,
  search: Search,
  { signature, parameters }: Declared,
  start: Start,
): Trail {
  const { SyntaxKind } = engine;
  const { positions = parameters.map((_, at) => at), isHidden = false } = start.fork ?? {};
  const first: Layer = { role: "own", positions, docs: [], lists: [], isHidden };
  const visited = new Set<ts.Node>();
  const trail: Trail = {
    layers: [first],
    isWrapped: false,
    mayBeBound: false,
    isChosen: false,
    instantiations: [],
    tools: [],
    forks: [],
    visited,
  };

  /** Starts a layer that is like `outer`, but for the changes and for how it is passed its arguments. */
  function addLayer(outer: Layer, changes: Partial<Layer>, pass: Passing = (at) => at): Layer {
    const positions = outer.positions.map((at) => (at === undefined ? undefined : pass(at)));
    const layer: Layer = { ...outer, positions, docs: [], lists: [], ...changes };
    if (outer.role === "related") layer.role = "related";
    trail.layers.push(layer);
    return layer;
  }

  function addList(node: ts.Node, { positions, lists }: Layer): void {
    const isOwn = node === signature.declaration && !signature.hasRestParameter;
    const all = isOwn && parameters.length === signature.parameters.length ? parameters : parametersAt(engine, node);
    const reached = parameters.map(({ isRest }, at) => {
      const position = positions[at];
      const found = position === undefined ? undefined : all[isRest ? Math.min(position, all.length - 1) : position];
      return found?.isRest === isRest ? found : undefined;
    });
    lists.push({ all, reached });
  }

  function visitDeclaration(declaration: ts.Node, layer: Layer, receiver?: ts.Expression): void {
    if (visited.has(declaration)) return;
    visited.add(declaration);
    const lends = layer.role !== "related";
    if (lends) trail.name ??= nameOf(declaration);
    if ((declaration as ts.SignatureDeclaration).parameters) {
      layer.docs.push(...docsOfFunction(engine, declaration));
      addList(declaration, layer);
      if (lends && (declaration as ts.ArrowFunction).body) trail.implementation ??= declaration as ts.ArrowFunction;
    } else {
      layer.docs.push(...docsOf(engine, declaration));
      const type = engine.typeNodeOf(declaration);
      if (type) addList(type, layer);
      const value = valueOfDeclaration(engine, declaration);
      if (value) visitExpression(value, layer);
      else visitWithoutValue(declaration, layer);
    }
    const member = declaration.kind === SyntaxKind.FunctionType ? declaration.parent : declaration;
    if (isMethodLike(engine, member) || member.kind === SyntaxKind.CallSignature)
      visitRelatives(member, layer, receiver);
  }

  function visitWithoutValue(declaration: ts.Node, layer: Layer): void {
    trail.forks.push({ node: declaration, layer });
    if (declaration.kind === SyntaxKind.BindingElement) {
      // `const { remove } = service` is `service.remove`.
      const { parent } = declaration as ts.BindingElement;
      const { initializer } = parent.parent;
      const owner = engine.typeAt(initializer ?? parent);
      const [member] = declarationsOfMember(engine, owner, boundKey(engine, declaration) ?? "");
      if (member) visitDeclaration(member, layer, initializer);
      return;
    }
    trail.mayBeBound ||= layer.role !== "related";
    if (declaration.kind !== SyntaxKind.PropertyDeclaration) return;
    // A constructor may set the property, as in `this.remove = store.remove.bind(store)`.
    const assignments = (declaration as ts.PropertyDeclaration).parent.members
      .filter(({ kind }) => kind === SyntaxKind.Constructor)
      .flatMap((member) => findAll(member, (node) => isAssignment(engine, node)) as ts.BinaryExpression[]);
    for (const { left, right } of assignments) {
      const isOwn = (left as ts.AccessExpression).expression?.kind === SyntaxKind.ThisKeyword;
      if (isOwn && accessedKey(engine, left) === nameOf(declaration))
        visitExpression(right, addLayer(layer, { role: "related" }));
    }
  }

  function visitRelatives(member: ts.Node, layer: Layer, receiver?: ts.Expression): void {
    // `@destructive` on a class or an object holds for each of its methods.
    const { parent } = member;
    const isLiteral = engine.typeNodeOf(parent.parent) === parent || parent.kind === SyntaxKind.ObjectLiteralExpression;
    addLayer(layer, { role: "related", docs: docsOf(engine, isLiteral ? parent.parent : parent).map(guardsOf) });
    for (const relative of [...overriddenBy(engine, member), ...search.overridesOf(member, receiver)]) {
      const related = addLayer(layer, { role: "related" });
      // An implementation for other type arguments has other parameters, so only its `@destructive` counts.
      if (receiver && isForOtherType(engine, relative, engine.typeAt(receiver)))
        related.docs = [...docsOfFunction(engine, relative), ...docsOf(engine, relative.parent)].map(guardsOf);
      else visitDeclaration(relative, related, receiver);
    }
  }

  function visitName(node: ts.Node, layer: Layer): void {
    const [declaration, ...others] = declarationsAt(engine, node);
    if (declaration?.kind === SyntaxKind.Parameter) {
      trail.mayBeBound ||= layer.role !== "related";
      trail.forks.push({ node: declaration, layer });
      return;
    }
    const { name, expression } = node as ts.PropertyAccessExpression;
    if (!declaration || isMethodLike(engine, declaration)) trail.forks.push({ node, layer });
    if (declaration) visitDeclaration(declaration, layer, expression);
    // An overload's signature hides the implementation, whose guards still hold.
    for (const other of others.filter((each) => isFunction(engine, each) && each.body))
      visitDeclaration(other, addLayer(layer, { role: "related" }), expression);
    if (layer.role !== "related") trail.name ??= nameText(name ?? node);
  }

  /** Visits an expression or a declaration that may be a tool, even if only its type says so. */
  function visitPossibleTool(node: ts.Node, layer: Layer): void {
    const toolsBefore = trail.tools.length;
    if ((node as ts.NamedDeclaration).name && !isName(engine, node)) visitDeclaration(node, layer);
    else visitExpression(node, layer);
    if (trail.tools.length === toolsBefore && isToolType(engine, engine.typeAt(node)))
      trail.tools.push({ isHidden: layer.isHidden });
  }

  /** Visits the function that a call makes, and the functions that it is given. */
  function visitWrapping(call: ts.CallExpression, layer: Layer): void {
    const { maker, made, callbacks, inner, isCertain } = readWrapping(engine, call);
    trail.instantiations.push({ generic: maker, reference: call });
    // The standard library's functions, such as `map.get`, have no declaration to follow.
    if (!maker) trail.forks.push({ node: call, layer });
    if (layer.role !== "related") {
      trail.isWrapped = true;
      trail.mayBeBound ||= !inner || call.arguments.length > 1;
    }
    const pass = inner && provePassing(engine, call, inner);
    const isProved = pass && layer.positions.every((at) => at === undefined || pass(at) !== undefined);
    const isInnerType = inner !== undefined && made === signatureAt(engine, inner)?.declaration;

    function visitMade(): Layer {
      const { name, implementation, mayBeBound, isChosen } = trail;
      const returned = returnedBy(engine, maker);
      // In `(fn: Charge): Charge`, the type has the names of the wrapped function, so the wrapper's own replace them.
      const role = returned.length > 1 ? "related" : isInnerType && !isProved ? "wrapped" : layer.role;
      const own = addLayer(layer, { role });
      for (const expression of returned) visitExpression(expression, own);
      if (made && !isInnerType) visitDeclaration(made, own);
      const docs = maker ? docsOfFunction(engine, maker).map(guardsOf) : [];
      addLayer(layer, { role: "related", docs, lists: own.lists });
      Object.assign(trail, { isChosen }, inner && { name, implementation, mayBeBound });
      return own;
    }

    // The wrapper's own comment comes first, unless it only passes the arguments on.
    const own = isProved && isCertain ? undefined : visitMade();
    // A factory that documents the function that it makes is no wrapper.
    const isFactory = !isCertain && own?.docs.some(({ description }) => description);
    for (const callback of callbacks) {
      const role = callback === inner && !isFactory ? "wrapped" : "related";
      const passing = callback === inner ? pass : provePassing(engine, call, callback);
      const hidden = addLayer(layer, { role, isHidden: true }, passing);
      visitPossibleTool(callback, hidden);
      if (made && isInnerType && callback === inner) visitDeclaration(made, hidden);
      if (role === "related") keepOnlyGuards(trail.layers.slice(trail.layers.indexOf(hidden)));
    }
    if (isFactory && layer.role !== "related" && (made as ts.ArrowFunction | undefined)?.body)
      trail.implementation ??= made as ts.ArrowFunction;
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
      const hidden = addLayer(layer, { isHidden: true }, (at) => at + bound.boundArguments);
      visitPossibleTool(bound.target, hidden);
    } else if (call.arguments[0] && isToolCall(engine, call)) {
      trail.tools.push({ call, isHidden: layer.isHidden });
      layer.docs.push(...receiverOf(engine, call).docs);
      visitExpression(call.arguments[0], layer);
    } else {
      if (call !== start.node) addList(call, layer);
      visitWrapping(call, layer);
    }
  }

  function visitExpression(expression: ts.Node, layer: Layer): void {
    const node = skipTransparent(engine, expression);
    if (node !== expression && expression !== start.node) addList(expression, layer);
    if (isFunction(engine, node)) visitDeclaration(node, layer);
    if (visited.has(node)) return;
    visited.add(node);
    const alternatives = alternativesIn(engine, node);
    if (isName(engine, node)) visitName(node, layer);
    else if (node.kind === SyntaxKind.CallExpression) visitCall(node as ts.CallExpression, layer);
    else if (alternatives) {
      trail.isChosen ||= layer.role !== "related";
      for (const each of alternatives) visitExpression(each, addLayer(layer, { role: "related" }));
    } else if (node.kind === SyntaxKind.ExpressionWithTypeArguments) {
      const { expression: generic } = node as ts.ExpressionWithTypeArguments;
      trail.instantiations.push({ generic: signatureAt(engine, generic)?.declaration, reference: node });
      visitExpression(generic, layer);
    } else trail.forks.push({ node, layer });
  }

  function visitMember(object: ts.Expression, member: TypeSymbol): void {
    trail.forks.push({ node: object, key: member.name, layer: first });
    for (const declaration of engine.declarationsOf(member)) visitDeclaration(declaration, first, object);
    // In `makeCrud<User>(repo)`, the factory's type arguments are those of its methods.
    const maker = originOf(engine, object) as ts.CallExpression | ts.NewExpression;
    if (maker.kind === SyntaxKind.CallExpression)
      trail.instantiations.push({ generic: signatureAt(engine, maker.expression)?.declaration, reference: maker });
    else if (maker.kind === SyntaxKind.NewExpression)
      trail.instantiations.push({ generic: declarationsAt(engine, maker.expression)[0], reference: maker });
  }

  if (start.fork) visitPossibleTool(start.node, first);
  else if (start.member) visitMember(start.node as ts.Expression, start.member);
  else visitExpression(start.node, first);
  // Where the syntax did not lead to the declaration that the checker names, that one is added.
  const origin = (parameters[0]?.declaration?.parent ?? signature.declaration) as ts.SignatureDeclaration | undefined;
  if (!start.fork && origin?.parameters && !visited.has(origin)) {
    const written: unknown[] = writtenParametersOf(origin);
    const places = parameters.map(({ declaration }) => written.indexOf(declaration));
    visitDeclaration(origin, addLayer(first, { positions: places.map((at) => (at < 0 ? undefined : at)) }));
  }
  return trail;
}
