import type * as ts from "typescript";
import { isRecord } from "../../runtime/json/values.js";
import type { Engine } from "../engines/engine.js";
import type { Constant } from "../shape.js";
import { declarationsAt, isConstVariable, nameText, skipTransparent, valueOfDeclaration } from "../syntax.js";

/** `undefined` where it is known only at run time. */
type Value = Constant | undefined;
type Evaluate = (node: ts.Node) => Value;

function evaluateArithmetic(node: ts.BinaryExpression, evaluate: Evaluate): Value {
  const [left, operator, right] = [evaluate(node.left), node.operatorToken.getText(), evaluate(node.right)];
  if (operator === "+" && typeof left === "string" && typeof right === "string") return left + right;
  if (typeof left !== "number" || typeof right !== "number") return undefined;
  return { "+": left + right, "-": left - right, "*": left * right, "/": left / right, "**": left ** right }[operator];
}

function evaluateArray({ SyntaxKind }: Engine, node: ts.ArrayLiteralExpression, evaluate: Evaluate): Value {
  const items: Constant[] = [];
  for (const element of node.elements) {
    const isSpread = element.kind === SyntaxKind.SpreadElement;
    const value = evaluate(isSpread ? (element as ts.SpreadElement).expression : element);
    if (value === undefined || (isSpread && !Array.isArray(value))) return undefined;
    items.push(...(isSpread ? (value as Constant[]) : [value]));
  }
  return items;
}

function evaluateObject(engine: Engine, node: ts.ObjectLiteralExpression, evaluate: Evaluate): Value {
  const { SyntaxKind } = engine;
  const entries: [string, Constant][] = [];
  for (const member of node.properties) {
    if (member.kind === SyntaxKind.SpreadAssignment) {
      const spread = evaluate(member.expression);
      if (!isRecord(spread)) return undefined;
      entries.push(...Object.entries(spread));
      continue;
    }
    const key =
      member.name.kind === SyntaxKind.ComputedPropertyName ? evaluate(member.name.expression) : nameText(member.name);
    const source = valueOfDeclaration(engine, member);
    const value = source && evaluate(source);
    if (key === undefined || value === undefined) return undefined;
    entries.push([String(key), value]);
  }
  return Object.fromEntries(entries);
}

/** The value of an expression made of literals, enum members and constants of those; otherwise `undefined`. */
export function evaluateConstant(engine: Engine, expression: ts.Node): Value {
  const { SyntaxKind, TypeFlags } = engine;
  const following = new Set<ts.Node>();

  function literalTypeOf(node: ts.Node): Value {
    const type = engine.typeAt(node);
    return type.flags & TypeFlags.Literal ? engine.literalValueOf(type) : undefined;
  }

  function follow(name: ts.Node): Value {
    const variable = declarationsAt(engine, name).find((declaration) => isConstVariable(engine, declaration));
    if (!variable?.initializer || following.has(variable)) return literalTypeOf(name);
    following.add(variable);
    const value = evaluate(variable.initializer);
    following.delete(variable);
    return value;
  }

  function compute(node: ts.Node): Value {
    switch (node.kind) {
      case SyntaxKind.StringLiteral:
      case SyntaxKind.NoSubstitutionTemplateLiteral:
        return nameText(node);
      case SyntaxKind.NumericLiteral:
        return Number(nameText(node));
      case SyntaxKind.TrueKeyword:
      case SyntaxKind.FalseKeyword:
        return node.kind === SyntaxKind.TrueKeyword;
      case SyntaxKind.NullKeyword:
        return null;
      case SyntaxKind.PrefixUnaryExpression: {
        const { operator, operand } = node as ts.PrefixUnaryExpression;
        const value = evaluate(operand);
        if (typeof value !== "number" && typeof value !== "bigint") return undefined;
        if (operator === SyntaxKind.MinusToken) return -value;
        return operator === SyntaxKind.PlusToken ? value : undefined;
      }
      case SyntaxKind.BinaryExpression:
        return evaluateArithmetic(node as ts.BinaryExpression, evaluate);
      case SyntaxKind.ArrayLiteralExpression:
        return evaluateArray(engine, node as ts.ArrayLiteralExpression, evaluate);
      case SyntaxKind.ObjectLiteralExpression:
        return evaluateObject(engine, node as ts.ObjectLiteralExpression, evaluate);
      case SyntaxKind.Identifier:
      case SyntaxKind.PropertyAccessExpression:
        return follow(node);
      case SyntaxKind.BigIntLiteral:
      case SyntaxKind.TemplateExpression:
      case SyntaxKind.ElementAccessExpression:
        return literalTypeOf(node);
      default:
        return undefined;
    }
  }

  function evaluate(node: ts.Node): Value {
    const value = compute(skipTransparent(engine, node));
    return typeof value === "number" && !Number.isFinite(value) ? undefined : value;
  }

  return evaluate(expression);
}
