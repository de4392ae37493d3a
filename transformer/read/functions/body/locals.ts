// After `const { cents } = order`, the name `cents` stands for a part of `order`.
import type * as ts from "typescript";
import type { Engine } from "../../../engines/engine.js";
import { boundKey, declarationsAt, findAll, nameOf, ownerOfAccess } from "../../../syntax.js";
import { ANY_KEY } from "../../guards.js";

/** An expression, and the keys that lead to a value within it. */
type Source = [value: ts.Node, ...keys: string[]];

const LIST_METHODS = ["map", "flatMap", "forEach", "filter", "find", "some", "every"];

/** The `items` of `items.map(f)`, which gives `f` each of them. */
export function listWalkedBy(engine: Engine, call: ts.Node): ts.Node | undefined {
  const isWalk = engine.is(call, "CallExpression") && LIST_METHODS.includes(nameOf(call.expression) ?? "");
  return isWalk ? ownerOfAccess(engine, call.expression) : undefined;
}

function sourceOf(engine: Engine, declaration: ts.Node): Source | undefined {
  const { is } = engine;
  const { parent } = declaration;
  if (is(declaration, "BindingElement")) {
    const whole = sourceOf(engine, parent.parent);
    const key = boundKey(engine, declaration) ?? `${[...declaration.parent.elements].indexOf(declaration)}`;
    return whole && (declaration.dotDotDotToken ? whole : [...whole, key]);
  }
  if (is(declaration, "Parameter")) {
    const list = declaration.parent.parameters[0] === declaration && listWalkedBy(engine, parent.parent);
    return list ? [list, ANY_KEY] : undefined;
  }
  if (!is(declaration, "VariableDeclaration")) return undefined;
  if (is(parent.parent, "ForOfStatement")) return [parent.parent.expression, ANY_KEY];
  return declaration.initializer && [declaration.initializer];
}

interface Locals {
  /** `undefined` unless the body declares the name, and empty if its value is not known. */
  sourceOf(name: ts.Identifier): Source | [] | undefined;
  /** Whether a statement such as `size = Math.min(size, 9)` has always run before this use of `size`. */
  isReplaced(node: ts.Node): boolean;
}

export function localsOf(engine: Engine, { body }: ts.FunctionLikeDeclaration): Locals {
  const { is } = engine;
  const declared = body ? findAll(body, (node) => is(node, "VariableDeclaration", "BindingElement", "Parameter")) : [];
  const assignments = (is(body, "Block") ? [...body.statements] : []).flatMap((statement) => {
    const node = is(statement, "ExpressionStatement") ? statement.expression : undefined;
    return is(node, "BinaryExpression") && is(node.operatorToken, "EqualsToken") ? node : [];
  });
  return {
    sourceOf(name) {
      const namesakes = declared.filter((each) => nameOf(each) === name.text);
      const declaration = namesakes.find((each) => declarationsAt(engine, name).includes(each as ts.Declaration));
      const source = declaration && sourceOf(engine, declaration);
      // A value that is written later may be defined by this very name.
      return declaration && (source && source[0].end <= name.pos ? source : []);
    },
    isReplaced: (node) => assignments.some(({ left, end }) => end <= node.pos && left.getText() === node.getText()),
  };
}
