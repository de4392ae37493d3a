// Follows the argument of `tool()` back to the function, gathering each comment, name and declaration on the way.
import type * as ts from "typescript";
import { guardsOf } from "../../comments/tags.js";
import type { Engine } from "../../engines/engine.js";
import { isToolCall, isToolType } from "../../find/calls.js";
import {
  accessedKey,
  alternativesIn,
  declarationsAt,
  findAll,
  isAssignment,
  isFunction,
  isName,
  nameText,
  originOf,
  skipTransparent,
  valueOfDeclaration,
} from "../../syntax.js";
import { declarationsOfMember, overriddenBy } from "../inheritance.js";
import type { FunctionTrail, Layer } from "./layers.js";
import { type FindOverrides, isMethodLike } from "./overrides.js";
import type { Passing } from "./passing.js";
import { docsOf, docsOfFunction, receiverOf } from "./receiver.js";
import { visitWrapping, type Walk } from "./through-wrapper.js";
import { signatureAt, unbind } from "./wrappers.js";

/** The function itself, or an object and the declarations of its method. */
export interface Start {
  argument: ts.Expression;
  method?: readonly ts.Node[];
}

/** `declared` is where the checker says that the function and its parameters were declared. */
export function followFunction(
  engine: Engine,
  findOverrides: FindOverrides,
  { argument, method }: Start,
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
      else if (declaration.kind === SyntaxKind.BindingElement)
        visitDestructured(declaration as ts.BindingElement, layer);
      else if (lends) trail.mayBeBound = true;
      if (!value && declaration.kind === SyntaxKind.PropertyDeclaration)
        visitAssigned(declaration as ts.PropertyDeclaration, layer);
    }
    const member = declaration.kind === SyntaxKind.FunctionType ? declaration.parent : declaration;
    if (isMethodLike(engine, member) || member.kind === SyntaxKind.CallSignature)
      visitRelatives(member, layer, receiver);
  }

  /** Visits what a constructor gives to a property, as in `this.remove = store.remove.bind(store)`. */
  function visitAssigned({ parent, name }: ts.PropertyDeclaration, layer: Layer): void {
    const assignments = parent.members
      .filter(({ kind }) => kind === SyntaxKind.Constructor)
      .flatMap((member) => findAll(member, (node) => isAssignment(engine, node)) as ts.BinaryExpression[]);
    for (const { left, right } of assignments) {
      const isOwn = (left as ts.AccessExpression).expression?.kind === SyntaxKind.ThisKeyword;
      if (isOwn && accessedKey(engine, left) === nameText(name))
        visitExpression(right, addLayer(layer, { role: "related" }));
    }
  }

  /** `const { remove } = service` is `service.remove`. */
  function visitDestructured({ parent, propertyName, name }: ts.BindingElement, layer: Layer): void {
    const { initializer } = parent.parent;
    const [member] = declarationsOfMember(
      engine,
      engine.typeAt(initializer ?? parent),
      nameText(propertyName ?? name) ?? "",
    );
    if (member) visitDeclaration(member, layer, initializer);
  }

  function visitName(node: ts.Expression, layer: Layer): void {
    const [declaration, ...others] = declarationsAt(engine, node);
    if (declaration?.kind === SyntaxKind.Parameter) {
      trail.mayBeBound ||= layer.role !== "related";
      return;
    }
    const { name, expression } = node as ts.PropertyAccessExpression;
    if (declaration) visitDeclaration(declaration, layer, expression);
    // An overload's signature hides the implementation, whose guards still hold.
    for (const other of others.filter((each) => isFunction(engine, each) && each.body))
      visitDeclaration(other, addLayer(layer, { role: "related" }), expression);
    if (layer.role !== "related") trail.name ??= nameText(name ?? node);
  }

  /** Visits a function that a wrapper or `bind` was given. */
  function visitHidden(inner: ts.Expression, layer: Layer): void {
    const toolsBefore = trail.tools.length;
    visitExpression(inner, layer);
    if (trail.tools.length === toolsBefore && isToolType(engine, engine.typeAt(inner)))
      trail.tools.push({ isHidden: true });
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
      visitWrapping(walk, call, layer);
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

  const walk: Walk = {
    engine,
    trail,
    argumentCount: declared.parameters.length,
    addLayer,
    visitExpression,
    visitDeclaration,
    visitHidden,
  };
  if (method) {
    for (const declaration of method) visitDeclaration(declaration, first, argument);
    // In `makeCrud<User>(repo)`, the factory's type arguments are those of its methods.
    const maker = originOf(engine, argument) as ts.CallExpression | ts.NewExpression;
    if (maker.kind === SyntaxKind.CallExpression)
      trail.instantiations.push({ generic: signatureAt(engine, maker.expression)?.declaration, reference: maker });
    else if (maker.kind === SyntaxKind.NewExpression)
      trail.instantiations.push({ generic: declarationsAt(engine, maker.expression)[0], reference: maker });
  } else visitExpression(argument, first);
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
