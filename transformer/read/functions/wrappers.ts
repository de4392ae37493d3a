import type * as ts from "typescript";
import type { Engine, Signature, Type } from "../../engines/engine.js";
import { isFunction, signatureAt, skipTransparent } from "../../syntax.js";

/** Splits `method.bind(self, first)` into the method and the number of arguments already given. */
export function unbind(engine: Engine, node: ts.Node): { target: ts.Expression; boundArguments: number } | undefined {
  const { is } = engine;
  if (!is(node, "CallExpression")) return undefined;
  const { expression: callee, arguments: given } = node;
  if (!is(callee, "PropertyAccessExpression") || callee.name.text !== "bind") return undefined;
  if (given.length === 0 || given.some((each) => is(each, "SpreadElement"))) return undefined;
  const target = skipTransparent(engine, callee.expression);
  return signatureAt(engine, target) && { target, boundArguments: given.length - 1 };
}

export const parameterTypesOf = (engine: Engine, { parameters }: Signature): Type[] =>
  parameters.map((parameter) => engine.typeOfSymbol(parameter));

function takeTheSame(engine: Engine, first: Signature | undefined, second: Signature | undefined): boolean {
  const [types, expected] = [first, second].map((signature) => signature && parameterTypesOf(engine, signature));
  return types !== undefined && types.length === expected?.length && types.every((type, at) => type === expected[at]);
}

/** A call that gives a function: `withRetry(search)`, or a factory such as `makeSearch(index)`. */
export interface Wrapping {
  /** The declaration of `withRetry`. */
  maker: ts.SignatureDeclaration | undefined;
  /** The declaration of the signature that the call gives. */
  made: ts.SignatureDeclaration | undefined;
  /** Every argument that is a function. */
  callbacks: ts.Expression[];
  /** The one of those that it seems to wrap. */
  inner: ts.Expression | undefined;
  /** False where the call may be a factory that merely takes a callback with the same parameters. */
  isCertain: boolean;
}

export function readWrapping(engine: Engine, call: ts.CallExpression): Wrapping {
  const maker = signatureAt(engine, call.expression)?.declaration;
  const made = signatureAt(engine, call);
  const callbacks = call.arguments.filter((argument) => signatureAt(engine, argument));
  const isCertain = (callback: ts.Expression): boolean =>
    maker?.typeParameters !== undefined || isFunction(engine, skipTransparent(engine, callback));
  const inner = callbacks.find(
    (callback) => isCertain(callback) || takeTheSame(engine, signatureAt(engine, callback), made),
  );
  return { maker, made: made?.declaration, callbacks, inner, isCertain: inner !== undefined && isCertain(inner) };
}
