import type * as ts from "typescript";
import { type Problem, problems } from "../../diagnostics/catalogue.js";
import type { Engine, Signature, Type, TypeSymbol } from "../../engines/engine.js";
import { isFunction } from "../../syntax.js";
import { admitsUndefined, membersOf } from "../types/reader.js";
import { createBinder } from "../types/scopes.js";
import type { Scope, Written } from "../types/written.js";
import type { Trail } from "./layers.js";
import { listParameters } from "./parameters.js";
import type { Search } from "./search.js";
import { type Declared, followFunction } from "./trail.js";
import { unbind } from "./wrappers.js";

export interface ToolFunction extends Declared {
  trail: Trail;
}

function usesThis(engine: Engine, node: ts.Node): boolean {
  const { SyntaxKind } = engine;
  const hasOwnThis = (child: ts.Node): boolean =>
    (isFunction(engine, child) && child.kind !== SyntaxKind.ArrowFunction) ||
    child.kind === SyntaxKind.ClassDeclaration ||
    child.kind === SyntaxKind.ClassExpression;
  if (node.kind === SyntaxKind.ThisKeyword || node.kind === SyntaxKind.SuperKeyword) return true;
  return node.forEachChild((child) => !hasOwnThis(child) && usesThis(engine, child)) ?? false;
}

function needsThis(engine: Engine, signature: Signature, { implementation, mayBeBound }: Trail): boolean {
  const { SyntaxKind, TypeFlags } = engine;
  const declared = signature.thisType();
  if (declared) return !(declared.flags & (TypeFlags.Any | TypeFlags.Unknown)) && !admitsUndefined(engine, declared);
  return !mayBeBound && implementation?.kind === SyntaxKind.MethodDeclaration && usesThis(engine, implementation);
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
  search: Search,
  argument: ts.Expression,
  member?: TypeSymbol,
): ToolFunction | Problem {
  // The type of `method.bind(self)` depends on compiler options, but the method's own does not.
  const bound = member ? undefined : unbind(engine, argument);
  const type = member ? engine.typeOfSymbol(member) : engine.typeAt(bound?.target ?? argument);
  const isKnown = membersOf(engine, type).every(({ flags }) => flags & engine.TypeFlags.StructuredType);
  const [signature, overload] = isKnown ? engine.signaturesOf(type) : [];
  if (!signature) return whyNotAFunction(engine, type);
  if (overload) return problems.overloaded();

  const given = bound?.boundArguments ?? 0;
  const parameters = listParameters(engine, signature).filter(({ isRest }, index) => index >= given || isRest);
  const trail = followFunction(engine, search, { signature, parameters }, { node: argument, member });
  if (trail.isChosen) return problems.chosenAtRunTime();
  // An `async function*` is a tool that streams.
  const { asteriskToken, modifiers } = trail.implementation ?? {};
  if (asteriskToken && !trail.isWrapped && !modifiers?.some(({ kind }) => kind === engine.SyntaxKind.AsyncKeyword))
    return problems.generator();
  return !member && !bound && needsThis(engine, signature, trail)
    ? problems.needsThis()
    : { signature, parameters, trail };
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
