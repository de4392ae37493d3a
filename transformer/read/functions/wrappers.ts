import type * as ts from "typescript";
import type { Engine, Signature, Type } from "../../engines/engine.js";
import { isFunction, skipTransparent } from "../../syntax.js";

/** Splits `method.bind(self, first)` into the method and the number of arguments already given. */
export function unbind(
  engine: Engine,
  node: ts.Expression,
): { target: ts.Expression; boundArguments: number } | undefined {
  const { SyntaxKind } = engine;
  if (node.kind !== SyntaxKind.CallExpression) return undefined;
  const { expression, arguments: given } = node as ts.CallExpression;
  const callee = expression as ts.PropertyAccessExpression;
  if (callee.kind !== SyntaxKind.PropertyAccessExpression || callee.name.text !== "bind") return undefined;
  if (given.length === 0 || given.some(({ kind }) => kind === SyntaxKind.SpreadElement)) return undefined;
  const target = skipTransparent(engine, callee.expression);
  return signatureAt(engine, target) && { target, boundArguments: given.length - 1 };
}

function signatureAt(engine: Engine, node: ts.Node): Signature | undefined {
  return engine.signaturesOf(engine.typeAt(node))[0];
}

function takeTheSame(engine: Engine, first: Signature, second: Signature | undefined): boolean {
  const parameterTypesOf = ({ parameters }: Signature): Type[] =>
    parameters.map((parameter) => engine.typeOfSymbol(parameter));
  const expected = second && parameterTypesOf(second);
  return (
    expected?.length === first.parameters.length &&
    parameterTypesOf(first).every((type, index) => type === expected[index])
  );
}

/**
 * The function that a call such as `withRetry(search)` wraps. It is `isCertain` where the wrapper is generic or the function
 * is written in place. Otherwise the call may be a factory that merely takes a callback with the same parameters.
 */
export function wrappedBy(
  engine: Engine,
  call: ts.CallExpression,
): { inner: ts.Expression; isCertain: boolean } | undefined {
  const isGeneric = signatureAt(engine, call.expression)?.declaration?.typeParameters !== undefined;
  for (const inner of call.arguments) {
    const signature = signatureAt(engine, inner);
    if (!signature) continue;
    const isCertain = isGeneric || isFunction(engine, skipTransparent(engine, inner));
    if (isCertain || takeTheSame(engine, signature, signatureAt(engine, call))) return { inner, isCertain };
  }
  return undefined;
}
