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

function evaluateArray({ is }: Engine, node: ts.ArrayLiteralExpression, evaluate: Evaluate): Value {
  const items = node.elements.flatMap((element) => {
    if (!is(element, "SpreadElement")) return [evaluate(element)];
    const spread = evaluate(element.expression);
    return Array.isArray(spread) ? spread : [undefined];
  });
  return items.every((item) => item !== undefined) ? items : undefined;
}

function evaluateObject(engine: Engine, node: ts.ObjectLiteralExpression, evaluate: Evaluate): Value {
  const entries: [string, Constant][] = [];
  for (const member of node.properties) {
    if (engine.is(member, "SpreadAssignment")) {
      const spread = evaluate(member.expression);
      if (!isRecord(spread)) return undefined;
      entries.push(...Object.entries(spread));
      continue;
    }
    const key = engine.is(member.name, "ComputedPropertyName")
      ? evaluate(member.name.expression)
      : nameText(member.name);
    const source = valueOfDeclaration(engine, member);
    const value = source && evaluate(source);
    if (key === undefined || value === undefined) return undefined;
    entries.push([String(key), value]);
  }
  return Object.fromEntries(entries);
}

/** The value of an expression made of literals, enum members and constants of those; otherwise `undefined`. */
export function evaluateConstant(engine: Engine, expression: ts.Node): Value {
  const { is, SyntaxKind, TypeFlags } = engine;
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
    if (is(node, "StringLiteral", "NoSubstitutionTemplateLiteral")) return node.text;
    if (is(node, "NumericLiteral")) return Number(node.text);
    if (is(node, "TrueKeyword", "FalseKeyword")) return is(node, "TrueKeyword");
    if (is(node, "NullKeyword")) return null;
    if (is(node, "BinaryExpression")) return evaluateArithmetic(node, evaluate);
    if (is(node, "ArrayLiteralExpression")) return evaluateArray(engine, node, evaluate);
    if (is(node, "ObjectLiteralExpression")) return evaluateObject(engine, node, evaluate);
    if (is(node, "Identifier", "PropertyAccessExpression")) return follow(node);
    if (is(node, "BigIntLiteral", "TemplateExpression", "ElementAccessExpression")) return literalTypeOf(node);
    if (!is(node, "PrefixUnaryExpression")) return undefined;
    const value = evaluate(node.operand);
    if (typeof value !== "number" && typeof value !== "bigint") return undefined;
    if (node.operator === SyntaxKind.MinusToken) return -value;
    return node.operator === SyntaxKind.PlusToken ? value : undefined;
  }

  function evaluate(node: ts.Node): Value {
    const value = compute(skipTransparent(engine, node));
    return typeof value === "number" && !Number.isFinite(value) ? undefined : value;
  }

  return evaluate(expression);
}
