// What a rule reads from one of its parameters, going by its syntax, since its types may be missing or wrong.
import type * as ts from "typescript";
import { type Problem, problems } from "../../diagnostics/catalogue.js";
import type { Engine } from "../../engines/engine.js";
import { alternativesOf, type Shape } from "../../shape.js";
import {
  accessedKey,
  alternativesIn,
  boundKey,
  declarationsAt,
  isConstVariable,
  isTransparent,
  ownerOfAccess,
  usesOf,
} from "../../syntax.js";
import { evaluateConstant } from "../constants.js";
import { partsAt } from "../guards.js";

/** An expression or a destructured name, and the properties that lead from the parameter to its value. */
export interface RuleRead {
  node: ts.Node;
  path: string[];
  /** Set where a `??`, `||` or `?:` may have put another value in its place. */
  isMixed?: boolean;
}

/** Follows a parameter through its properties, its destructuring and the constants that it is copied to. */
export function readsOf(engine: Engine, parameter: ts.ParameterDeclaration): RuleRead[] {
  const { is } = engine;

  function fromBinding(binding: ts.NamedDeclaration, scope: ts.Node, from: RuleRead): RuleRead[] {
    if (!is(binding.name, "ObjectBindingPattern"))
      return usesOf(engine, binding, scope)
        .filter((use) => use.pos >= binding.end && declarationsAt(engine, use).includes(binding))
        .flatMap((node) => fromUse({ ...from, node }));
    return binding.name.elements.flatMap((node) => {
      const key = boundKey(engine, node);
      if (key === undefined) return [];
      const read = { node, path: [...from.path, key] };
      return [read, ...fromBinding(node, scope, read)];
    });
  }

  function fromUse(read: RuleRead): RuleRead[] {
    const { node, path } = read;
    const { parent } = node;
    if (isTransparent(engine, parent)) return fromUse({ ...read, node: parent });
    if (alternativesIn(engine, parent)?.includes(node)) return fromUse({ node: parent, path, isMixed: true });
    if (
      is(parent, "VariableDeclaration") &&
      (is(parent.name, "ObjectBindingPattern") || isConstVariable(engine, parent))
    )
      return fromBinding(parent, parent.parent.parent.parent, read);
    const key = ownerOfAccess(engine, parent) === node ? accessedKey(engine, parent) : undefined;
    return key === undefined ? [read] : [read, ...fromUse({ node: parent, path: [...path, key] })];
  }

  return fromBinding(parameter, parameter.parent, { node: parameter, path: [] });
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
function treatsAsJson(engine: Engine, { node, isMixed }: Omit<RuleRead, "path">, revived: string): boolean {
  const { parent } = node;
  const isCollection = revived === "Set" || revived === "Map";
  if (ownerOfAccess(engine, parent) === node) {
    const key = accessedKey(engine, parent);
    if (key === undefined) return isCollection && !parent.getText().includes("[Symbol.");
    return !(key in (REVIVED[revived] as object)) && (revived === "Map" || key in Object(isCollection ? [] : ""));
  }
  if (engine.is(parent, "CallExpression")) {
    const callee = parent.expression.getText();
    // `String(date)` is not the ISO text that the model wrote.
    if (callee === "String" && revived === "Date") return treatsAsJson(engine, { node: parent, isMixed }, revived);
    return isCollection && (callee === "Array.isArray" ? !isMixed : /^Object\.(?:keys|values|entries)$/.test(callee));
  }
  const operand = engine.is(parent, "TypeOfExpression") ? parent : node;
  if (!engine.is(operand.parent, "BinaryExpression")) return false;
  const { left, operatorToken, right } = operand.parent;
  // In `(at ?? "now") === "now"`, the rule asks which of the two it has.
  if (!(isMixed ? /^[<>]=?$/ : /^(?:[=!]==|[<>]=?)$/).test(operatorToken.getText())) return false;
  const other = evaluateConstant(engine, left === operand ? right : left);
  return operand === node ? typeof other === "string" : other === "string";
}

/** A value within an argument that a rule treats as JSON, though it is given a `Date`, a `Set` or the like. */
export function findJsonUse(engine: Engine, parameter: ts.ParameterDeclaration, argument: Shape): Problem | undefined {
  for (const read of readsOf(engine, parameter)) {
    let shapes = alternativesOf(argument);
    for (const key of read.path)
      shapes = shapes
        .flatMap((each) => (each.kind === "object" && !each.as ? partsAt(each, key) : []))
        .flatMap(alternativesOf);
    // A rule may well ask which member of a union it has.
    const [revived, ...others] = new Set(shapes.filter(({ kind }) => kind !== "null").map(revivedAs));
    if (revived && others.length === 0 && treatsAsJson(engine, read, revived))
      return problems.ruleExpectsJson(read.node.getText(), revived);
  }
  return undefined;
}
