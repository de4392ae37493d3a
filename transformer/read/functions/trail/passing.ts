// Proves which of a wrapper's arguments reach the wrapped function, and where. Having the same type is no proof:
// `inDollars(charge)` takes a number too, and `flip(transfer)` takes two strings.
import type * as ts from "typescript";
import type { Engine, Signature, Type } from "../../../engines/engine.js";
import { isAssignment, isFunction, nameOf, returnedBy, signatureAt, skipTransparent, usesOf } from "../../../syntax.js";
import { membersOf } from "../../types/reader.js";
import { listParameters, parameterTypesOf } from "../parameters.js";

/** The position that an argument has in the wrapped function, if that is proved. */
export type Passing = (position: number) => number | undefined;

const UNCHANGED: Passing = (position) => position;

/** A generic wrapper cannot make a value of its type parameter, so it can only pass on the one that it is given. */
function byTypeParameters(engine: Engine, outer: Signature, callback: Type): Passing {
  const isOpen = ({ flags }: Type): boolean => (flags & engine.TypeFlags.TypeParameter) !== 0;
  const plainTypesOf = (signature: Signature): (Type | undefined)[] =>
    parameterTypesOf(engine, signature).map((type) => {
      const [only, other] = membersOf(engine, type);
      return other ? undefined : only;
    });
  const [inner] = isOpen(callback) ? [] : engine.signaturesOf(callback);
  const [given, taken] = [plainTypesOf(outer), inner ? plainTypesOf(inner) : []];

  return (position) => {
    const index = outer.hasRestParameter ? Math.min(position, given.length - 1) : position;
    const type = given[index];
    if (!type) return undefined;
    if (isOpen(callback)) return engine.aliasOfType(type)?.name === "Parameters" ? position - index : undefined;
    const isOnlyIn = (types: (Type | undefined)[]): boolean => types.filter((each) => each === type).length === 1;
    // `T extends number` invites `(dollars * 100) as T`.
    const bound = isOpen(type) ? engine.constraintOf(type) : undefined;
    if (bound && bound.flags & (engine.TypeFlags.NumberLike | engine.TypeFlags.StringLike)) return undefined;
    return isOpen(type) && isOnlyIn(given) && isOnlyIn(taken) ? taken.indexOf(type) + position - index : undefined;
  };
}

/** Whether a use of a name cannot change its value: it is logged or compared, for instance. */
function onlyReads(engine: Engine, use: ts.Node): boolean {
  const { is } = engine;
  const { parent } = use;
  if (is(parent, "PropertyAccessExpression", "ElementAccessExpression", "SpreadElement"))
    return onlyReads(engine, parent);
  if (is(parent, "CallExpression")) return parent.expression !== use;
  return is(parent, "BinaryExpression", "TemplateSpan") && !isAssignment(engine, parent);
}

/** Whether a wrapper gives back its callback, or a function such as `(a, b) => { log(a); return callback(a, b); }`. */
function forwardsAll(engine: Engine, maker: ts.SignatureDeclaration, name: string | undefined): boolean {
  const [returned, ...others] = returnedBy(engine, maker).map((each) => skipTransparent(engine, each));
  const callback = maker.parameters.find((each) => nameOf(each) === name);
  if (!returned || others.length > 0 || !callback) return false;
  const uses = usesOf(engine, callback, maker);
  if (!isFunction(engine, returned))
    return uses.at(-1) === returned && !uses.some(({ parent }) => isAssignment(engine, parent));

  const expected = [...returned.parameters].map((each) => (each.dotDotDotToken ? "..." : "") + nameOf(each));
  const calls = uses.map(({ parent }) => parent).filter((parent) => engine.is(parent, "CallExpression"));
  return (
    calls.length > 0 &&
    calls.every((call) => [...call.arguments].map((argument) => argument.getText()).join() === expected.join()) &&
    uses.every((use) => engine.is(use.parent, "CallExpression") || onlyReads(engine, use)) &&
    returned.parameters.every((each) => usesOf(engine, each, returned).every((use) => onlyReads(engine, use)))
  );
}

/** How the function that `call` gives passes its arguments on to `inner`, one of the call's arguments. */
export function provePassing(engine: Engine, call: ts.CallExpression, inner: ts.Expression): Passing {
  const [made, wrapped] = [signatureAt(engine, call), signatureAt(engine, inner)];
  if (!made || !wrapped) return () => undefined;
  const overloads = engine.signaturesOf(engine.typeAt(call.expression)).map((signature) => {
    const result = signature.resultType();
    return { signature, outer: result && engine.signaturesOf(result)[0] };
  });
  const { signature, outer } =
    overloads.find((each) => each.outer?.declaration === made.declaration) ?? overloads[0] ?? {};
  const callback = signature?.parameters[call.arguments.indexOf(inner)];
  const maker = signature?.declaration;

  // `<F>(fn: F): F` gives the very signature that it took. `(fn: Handler): Handler` promises much less.
  const isGeneric = !maker || maker.typeParameters !== undefined;
  const callbackType = callback && engine.typeOfSymbol(callback);
  const isFixed = callbackType && callbackType.flags & engine.TypeFlags.Object;
  if (!isFixed && made.declaration === wrapped.declaration) return UNCHANGED;
  if (maker && forwardsAll(engine, maker, callback?.name)) return UNCHANGED;
  if (!isGeneric) return () => undefined;

  // A tuple that is made from a parameter list remembers each parameter, wherever the wrapper's types move it.
  const [given, taken] = [listParameters(engine, made), listParameters(engine, wrapped)];
  const isSpread = made.declaration !== wrapped.declaration;
  const byTypes = outer && callbackType && byTypeParameters(engine, outer, callbackType);
  return (position) => {
    const label = isSpread ? given[position]?.declaration : undefined;
    const index = label ? taken.findIndex(({ declaration }) => declaration === label) : -1;
    return index < 0 ? byTypes?.(position) : index;
  };
}
