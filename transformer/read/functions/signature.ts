import type * as ts from "typescript";
import { type Problem, problems } from "../../diagnostics/catalogue.js";
import type { Engine, Type, TypeSymbol } from "../../engines/engine.js";
import { findAll, hasModifier } from "../../syntax.js";
import { admitsUndefined, membersOf } from "../types/reader.js";
import { createBinder } from "../types/scopes.js";
import type { Scope, Written } from "../types/written.js";
import { listParameters } from "./parameters.js";
import { describeUnknown, type Trail } from "./trail/layers.js";
import type { Reach } from "./trail/reach.js";
import { followFunction } from "./trail/trail.js";
import { unbind } from "./trail/wrappers.js";

function usesThis({ is }: Engine, method: ts.Node): boolean {
  const hasOwnThis = (node: ts.Node): boolean =>
    is(node, "FunctionExpression", "FunctionDeclaration", "MethodDeclaration", "ClassDeclaration", "ClassExpression");
  const isThis = (node: ts.Node): boolean => is(node, "ThisKeyword", "SuperKeyword");
  return findAll(method, isThis, (node) => !hasOwnThis(node)).length > 0;
}

function needsThis(engine: Engine, { signature, implementation, mayBeBound }: Trail): boolean {
  const { is, TypeFlags } = engine;
  const declared = signature.thisType();
  if (declared) return !(declared.flags & (TypeFlags.Any | TypeFlags.Unknown)) && !admitsUndefined(engine, declared);
  return !mayBeBound && is(implementation, "MethodDeclaration") && usesThis(engine, implementation);
}

function whyNotAFunction(engine: Engine, type: Type): Problem {
  if (engine.isUnresolved(type)) return problems.unresolved("the function");
  const text = engine.typeText(type);
  return type.flags & engine.TypeFlags.Instantiable
    ? problems.openTypeParameter(text)
    : problems.notAFunction(`\`${text}\``);
}

/** Reads the first argument of `tool()`, or a `member` of that of `toolsOf()`, or says why it cannot be a tool. */
export function readFunction(
  engine: Engine,
  reach: Reach,
  argument: ts.Expression,
  member?: TypeSymbol,
): Trail | Problem {
  // The type of `method.bind(self)` depends on compiler options, but the method's own does not.
  const bound = member ? undefined : unbind(engine, argument);
  const type = member ? engine.typeOfSymbol(member) : engine.typeAt(bound?.target ?? argument);
  const isKnown = membersOf(engine, type).every(({ flags }) => flags & engine.TypeFlags.StructuredType);
  const [signature, overload] = isKnown ? engine.signaturesOf(type) : [];
  if (!signature) return whyNotAFunction(engine, type);
  if (overload) return problems.overloaded();

  const given = bound?.boundArguments ?? 0;
  const parameters = listParameters(engine, signature).filter(({ isRest }, index) => index >= given || isRest);
  const trail = followFunction(engine, reach, { signature, parameters, node: argument, key: member?.name });
  if (trail.isChosen) return problems.chosenAtRunTime();
  const [unknown] = trail.unknowns;
  if (unknown)
    return problems.unknownFunction(unknown === argument && member ? `\`${member.name}\`` : describeUnknown(unknown));
  // An `async function*` is a tool that streams.
  const { implementation: fn, isWrapped } = trail;
  if (fn?.asteriskToken && !isWrapped && !hasModifier(engine, fn, "AsyncKeyword")) return problems.generator();
  return !member && !bound && needsThis(engine, trail) ? problems.needsThis() : trail;
}

/** What was written for the type parameters of the generic functions on the way. An inferred one has only its call. */
export function scopeOf(engine: Engine, { instantiations }: Trail): Scope | undefined {
  const bindings = instantiations.flatMap(({ generic, reference }) => {
    const { typeParameters = [] } = (generic ?? {}) as Partial<ts.SignatureDeclaration>;
    if (generic && (reference as ts.CallExpression).typeArguments)
      return [...(createBinder(engine)(generic, { node: reference }) ?? [])];
    return [...typeParameters].map((parameter): [ts.Node, Written] => [parameter, { node: reference, isHint: true }]);
  });
  return bindings.length > 0 ? new Map(bindings) : undefined;
}
