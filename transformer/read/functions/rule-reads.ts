// What a rule reads from one of its parameters, going by its syntax, since its types may be missing or wrong.
import type * as ts from "typescript";
import type { Engine } from "../../engines/engine.js";
import { alternativesOf, type Shape } from "../../shape.js";
import {
  accessedKey,
  alternativesIn,
  boundKey,
  isConstVariable,
  isTransparent,
  ownerOfAccess,
  usesOf,
} from "../../syntax.js";
import { evaluateConstant } from "../constants.js";
import { partsAt } from "../guards.js";

/** An expression or a destructured name, and the properties that lead from the parameter to its value. */
export interface Read {
  node: ts.Node;
  path: string[];
}

/** Follows a parameter through its properties, its destructuring and the constants that it is copied to. */
export function readsOf(engine: Engine, parameter: ts.ParameterDeclaration): Read[] {
  const { SyntaxKind } = engine;

  function fromBinding(binding: ts.NamedDeclaration, scope: ts.Node, path: string[]): Read[] {
    if (binding.name?.kind !== SyntaxKind.ObjectBindingPattern)
      return usesOf(engine, binding, scope).flatMap((use) => (use.pos < binding.end ? [] : fromUse(use, path)));
    return binding.name.elements.flatMap((node) => {
      const key = boundKey(engine, node);
      return key === undefined ? [] : [{ node, path: [...path, key] }, ...fromBinding(node, scope, [...path, key])];
    });
  }

  function fromUse(node: ts.Node, path: string[]): Read[] {
    const { parent } = node;
    if (isTransparent(engine, parent) || alternativesIn(engine, parent)?.includes(node)) return fromUse(parent, path);
    const isDestructured = (parent as ts.NamedDeclaration).name?.kind === SyntaxKind.ObjectBindingPattern;
    if (parent.kind === SyntaxKind.VariableDeclaration && (isDestructured || isConstVariable(engine, parent)))
      return fromBinding(parent as ts.VariableDeclaration, parent.parent.parent.parent, path);
    const key = ownerOfAccess(engine, parent) === node ? accessedKey(engine, parent) : undefined;
    return [{ node, path }, ...(key === undefined ? [] : fromUse(parent, [...path, key]))];
  }

  return fromBinding(parameter, parameter.parent, []);
}

/** The values that a function is given in another form than their JSON, each with the members that it has. */
const REVIVED: Record<string, object> = {
  Date: Date.prototype,
  URL: URL.prototype,
  Uint8Array: Uint8Array.prototype,
  Buffer: Buffer.prototype,
  bigint: BigInt.prototype,
  Set: Set.prototype,
  Map: Map.prototype,
  number: Number.prototype,
};

/** A key of `REVIVED`. A member of a numeric enum is written by its name, and arrives as a number. */
function revivedAs(shape: Shape): string | undefined {
  if (shape.kind === "instance") return shape.of;
  if (shape.kind === "bigint") return "bigint";
  if (shape.kind === "choice")
    return shape.choices.every(({ value, byName }) => byName && typeof value === "number") ? "number" : undefined;
  return shape.kind === "array" || shape.kind === "object" ? shape.as : undefined;
}

/** Whether the code around a value would work only if that value were still JSON. */
function treatsAsJson(engine: Engine, node: ts.Node, revived: string): boolean {
  const { SyntaxKind } = engine;
  const { parent } = node;
  const isCollection = revived === "Set" || revived === "Map";
  if (ownerOfAccess(engine, parent) === node) {
    const key = accessedKey(engine, parent);
    if (key === undefined) return isCollection;
    return !(key in (REVIVED[revived] as object)) && (revived === "Map" || key in Object(isCollection ? [] : ""));
  }
  if (parent.kind === SyntaxKind.CallExpression) {
    const callee = (parent as ts.CallExpression).expression.getText();
    // `String(date)` is not the ISO text that the model wrote.
    if (callee === "String" && revived === "Date") return treatsAsJson(engine, parent, revived);
    return isCollection && /^(?:Array\.isArray|Object\.(?:keys|values|entries))$/.test(callee);
  }
  const operand = parent.kind === SyntaxKind.TypeOfExpression ? parent : node;
  const { left, operatorToken, right } = operand.parent as Partial<ts.BinaryExpression>;
  if (!left || !right || !/^(?:[=!]==|[<>]=?)$/.test(operatorToken?.getText() ?? "")) return false;
  const other = evaluateConstant(engine, left === operand ? right : left);
  return operand === node ? typeof other === "string" : other === "string";
}

/** A value within an argument that a rule treats as JSON, though it is given a `Date`, a `Set` or the like. */
export function findJsonUse(
  engine: Engine,
  reads: Read[],
  argument: Shape,
): { node: ts.Node; revived: string } | undefined {
  for (const { node, path } of reads) {
    let shapes = alternativesOf(argument);
    for (const key of path)
      shapes = shapes
        .flatMap((each) => (each.kind === "object" && !each.as ? partsAt(each, key) : []))
        .flatMap(alternativesOf);
    // A rule may well ask which member of a union it has.
    const [revived, ...others] = new Set(shapes.filter(({ kind }) => kind !== "null").map(revivedAs));
    if (revived && others.length === 0 && treatsAsJson(engine, node, revived)) return { node, revived };
  }
  return undefined;
}
