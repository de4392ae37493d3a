// Follows the argument of `tool()` back to the function, gathering each comment, name and declaration on the way.
import type * as ts from "typescript";
import { docsOf, docsOfFunction, receiverOf } from "../../comments/functions.js";
import type { Doc } from "../../comments/parse.js";
import { guardsOf } from "../../comments/tags.js";
import type { Engine, TypeSymbol } from "../../engines/engine.js";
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
  ownerOfAccess,
  returnedBy,
  signatureAt,
  skipTransparent,
  valueOfDeclaration,
} from "../../syntax.js";
import { declarationsOfMember, isForOtherType, overriddenBy } from "../inheritance.js";
import type { FunctionLayer, Trail } from "./layers.js";
import { parametersAt, writtenParametersOf } from "./parameters.js";
import { type Passing, provePassing } from "./passing.js";
import { isMethodLike, type Search } from "./search.js";
import { readWrapping, unbind } from "./wrappers.js";

/** The function itself, an object and its `member`, or one of the values that a `fork` of another trail may hold. */
interface Start extends Pick<Trail, "signature" | "parameters"> {
  node: ts.Node;
  member?: TypeSymbol;
  fork?: FunctionLayer;
}

function keepOnlyGuards(layers: FunctionLayer[]): void {
  for (const layer of layers) layer.docs = layer.docs.map(guardsOf);
}

/** What a constructor sets a property to, as in `this.remove = store.remove.bind(store)`. */
function constructedValuesOf(engine: Engine, property: ts.PropertyDeclaration): ts.Node[] {
  const setsIt = (node: ts.Node): boolean =>
    isAssignment(engine, node) &&
    engine.is(ownerOfAccess(engine, node.left), "ThisKeyword") &&
    accessedKey(engine, node.left) === nameOf(property);
  return property.parent.members
    .flatMap((member) => (engine.is(member, "Constructor") ? findAll(member, setsIt) : []))
    .map((assignment) => (assignment as ts.BinaryExpression).right);
}

export function followFunction(engine: Engine, search: Search, start: Start): Trail {
  const { is } = engine;
  const { signature, parameters } = start;
  const { positions = parameters.map((_, at) => at), isHidden = false } = start.fork ?? {};
  const visited = new Set<ts.Node>();
  const trail: Trail = { signature, parameters, layers: [], instantiations: [], tools: [], forks: [], visited };
  const first: FunctionLayer = { role: "own", positions, docs: [], lists: [], isHidden, findings: trail };
  trail.layers.push(first);

  /** Starts a layer that is like `outer`, but for the changes and for how it is passed its arguments. */
  function addLayer(outer: FunctionLayer, changes: Partial<FunctionLayer>, pass: Passing = (at) => at): FunctionLayer {
    const positions = outer.positions.map((at) => (at === undefined ? undefined : pass(at)));
    const layer: FunctionLayer = { ...outer, positions, docs: [], lists: [], ...changes };
    if (outer.role === "related") layer.role = "related";
    if (layer.role === "related") layer.findings = {};
    trail.layers.push(layer);
    return layer;
  }

  const addRelated = (outer: FunctionLayer, docs: Doc[] = []): FunctionLayer =>
    addLayer(outer, { role: "related", docs: docs.map(guardsOf) });

  function addList(node: ts.Node, { positions, lists }: FunctionLayer): void {
    const isOwn = node === signature.declaration && !signature.hasRestParameter;
    const all = isOwn && parameters.length === signature.parameters.length ? parameters : parametersAt(engine, node);
    const reached = parameters.map(({ isRest }, at) => {
      const position = positions[at];
      const found = position === undefined ? undefined : all[isRest ? Math.min(position, all.length - 1) : position];
      return found?.isRest === isRest ? found : undefined;
    });
    lists.push({ all, reached });
  }

  function visitDeclaration(declaration: ts.Node, layer: FunctionLayer, receiver?: ts.Expression): void {
    if (visited.has(declaration)) return;
    visited.add(declaration);
    layer.findings.name ??= nameOf(declaration);
    if ((declaration as ts.SignatureDeclaration).parameters) {
      layer.docs.push(...docsOfFunction(engine, declaration));
      addList(declaration, layer);
      if ((declaration as ts.ArrowFunction).body) layer.findings.implementation ??= declaration as ts.ArrowFunction;
    } else {
      layer.docs.push(...docsOf(engine, declaration));
      const type = engine.typeNodeOf(declaration);
      if (type) addList(type, layer);
      const value = valueOfDeclaration(engine, declaration);
      if (value) visitExpression(value, layer);
      else visitWithoutValue(declaration, layer);
    }
    const member = is(declaration, "FunctionType") ? declaration.parent : declaration;
    if (isMethodLike(engine, member) || is(member, "CallSignature")) visitRelatives(member, layer, receiver);
  }

  function visitWithoutValue(declaration: ts.Node, layer: FunctionLayer): void {
    trail.forks.push({ node: declaration, layer });
    if (is(declaration, "BindingElement")) {
      // `const { remove } = service` is `service.remove`.
      const { initializer } = declaration.parent.parent;
      const owner = engine.typeAt(initializer ?? declaration.parent);
      const [member] = declarationsOfMember(engine, owner, boundKey(engine, declaration) ?? "");
      if (member) visitDeclaration(member, layer, initializer);
      return;
    }
    layer.findings.mayBeBound = true;
    if (is(declaration, "PropertyDeclaration"))
      for (const value of constructedValuesOf(engine, declaration)) visitExpression(value, addRelated(layer));
  }

  function visitRelatives(member: ts.Node, layer: FunctionLayer, receiver?: ts.Expression): void {
    // `@destructive` on a class or an object holds for each of its methods.
    const { parent } = member;
    const isLiteral = engine.typeNodeOf(parent.parent) === parent || is(parent, "ObjectLiteralExpression");
    addRelated(layer, docsOf(engine, isLiteral ? parent.parent : parent));
    for (const relative of [...overriddenBy(engine, member), ...search.overridesOf(member, receiver)]) {
      // An implementation for another type has other parameters, so only its `@destructive` counts.
      if (receiver && isForOtherType(engine, relative, engine.typeAt(originOf(engine, receiver))))
        addRelated(layer, [...docsOfFunction(engine, relative), ...docsOf(engine, relative.parent)]);
      else visitDeclaration(relative, addRelated(layer), receiver);
    }
  }

  function visitName(node: ts.Node, layer: FunctionLayer): void {
    const [declaration, ...others] = declarationsAt(engine, node);
    if (is(declaration, "Parameter")) return void visitWithoutValue(declaration, layer);
    const receiver = ownerOfAccess(engine, node);
    if (!declaration || isMethodLike(engine, declaration)) trail.forks.push({ node, layer });
    if (declaration) visitDeclaration(declaration, layer, receiver);
    // An overload's signature hides the implementation, whose guards still hold.
    for (const other of others.filter((each) => isFunction(engine, each) && each.body))
      visitDeclaration(other, addRelated(layer), receiver);
    layer.findings.name ??= nameOf(node) ?? nameText(node);
  }

  /** Visits an expression or a declaration that may be a tool, even if only its type says so. */
  function visitPossibleTool(node: ts.Node, layer: FunctionLayer): void {
    const toolsBefore = trail.tools.length;
    if ((node as ts.NamedDeclaration).name && !isName(engine, node)) visitDeclaration(node, layer);
    else visitExpression(node, layer);
    if (trail.tools.length === toolsBefore && isToolType(engine, engine.typeAt(node)))
      trail.tools.push({ isHidden: layer.isHidden });
  }

  /** Visits the function that a call makes, and the functions that it is given. */
  function visitWrapping(call: ts.CallExpression, layer: FunctionLayer): void {
    const { maker, made, callbacks, inner, isCertain } = readWrapping(engine, call);
    trail.instantiations.push({ generic: maker, reference: call });
    // The standard library's functions, such as `map.get`, have no declaration to follow.
    if (!maker) trail.forks.push({ node: call, layer });
    const { findings } = layer;
    findings.isWrapped = true;
    findings.mayBeBound ||= !inner || call.arguments.length > 1;
    const pass = inner && provePassing(engine, call, inner);
    const isProved = pass && layer.positions.every((at) => at === undefined || pass(at) !== undefined);
    const isInnerType = inner !== undefined && made === signatureAt(engine, inner)?.declaration;

    function visitMade(): FunctionLayer {
      const { isChosen } = findings;
      const returned = returnedBy(engine, maker);
      // In `(fn: Charge): Charge`, the type has the names of the wrapped function, so the wrapper's own replace them.
      const role = returned.length > 1 ? "related" : isInnerType && !isProved ? "wrapped" : layer.role;
      const own = addLayer(layer, { role, findings: inner ? {} : findings });
      for (const expression of returned) visitExpression(expression, own);
      if (made && !isInnerType) visitDeclaration(made, own);
      addRelated(layer, maker && docsOfFunction(engine, maker)).lists = own.lists;
      // A factory may choose between functions of its own.
      findings.isChosen = isChosen;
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
    if (isFactory && (made as ts.ArrowFunction | undefined)?.body) findings.implementation ??= made as ts.ArrowFunction;
    if (own) return;
    const passer = visitMade();
    // The comment on `(...args) => …` is about wrapping, and says nothing of this tool.
    if (made?.parameters[0]?.dotDotDotToken) keepOnlyGuards([passer]);
  }

  function visitCall(call: ts.CallExpression, layer: FunctionLayer): void {
    const bound = unbind(engine, call);
    if (bound) {
      layer.findings.isWrapped ||= bound.boundArguments > 0;
      layer.findings.mayBeBound = true;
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

  function visitExpression(expression: ts.Node, layer: FunctionLayer): void {
    const node = skipTransparent(engine, expression);
    if (node !== expression && expression !== start.node) addList(expression, layer);
    if (isFunction(engine, node)) visitDeclaration(node, layer);
    if (visited.has(node)) return;
    visited.add(node);
    const alternatives = alternativesIn(engine, node);
    if (isName(engine, node)) visitName(node, layer);
    else if (is(node, "CallExpression")) visitCall(node, layer);
    else if (alternatives) {
      layer.findings.isChosen = true;
      for (const each of alternatives) visitExpression(each, addRelated(layer));
    } else if (is(node, "ExpressionWithTypeArguments")) {
      trail.instantiations.push({ generic: signatureAt(engine, node.expression)?.declaration, reference: node });
      visitExpression(node.expression, layer);
    } else trail.forks.push({ node, layer });
  }

  function visitMember(object: ts.Expression, member: TypeSymbol): void {
    trail.forks.push({ node: object, key: member.name, layer: first });
    for (const declaration of engine.declarationsOf(member)) visitDeclaration(declaration, first, object);
    // In `makeCrud<User>(repo)`, the factory's type arguments are those of its methods.
    const maker = originOf(engine, object);
    if (is(maker, "CallExpression"))
      trail.instantiations.push({ generic: signatureAt(engine, maker.expression)?.declaration, reference: maker });
    else if (is(maker, "NewExpression"))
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
