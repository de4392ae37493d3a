import type * as ts from "typescript";
import { type Problem, problems } from "../../diagnostics/catalogue.js";
import type { Engine, Signature, Type, TypeSymbol } from "../../engines/engine.js";
import { isFunction } from "../../syntax.js";
import { admitsUndefined, membersOf } from "../types/reader.js";
import { createBinder } from "../types/scopes.js";
import type { Scope, Written } from "../types/written.js";
import type { FunctionTrail } from "./layers.js";
import type { FindOverrides } from "./overrides.js";
import { listParameters, type Parameter } from "./parameters.js";
import { followFunction, type Start } from "./trail.js";
import { unbind } from "./wrappers.js";

export interface ToolFunction {
  signature: Signature;
  /** Those that are left for the caller to give. */
  parameters: Parameter[];
  trail: FunctionTrail;
  /** Whether it is a method that `toolsOf()` lists. */
  isMethod: boolean;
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

function needsThis(engine: Engine, signature: Signature, { implementation, mayBeBound }: FunctionTrail): boolean {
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

/** Reads a function's one signature, less the arguments that are `given` already, and follows it to its source. */
function readSignature(
  engine: Engine,
  findOverrides: FindOverrides,
  type: Type,
  start: Start,
  given = 0,
): ToolFunction | Problem {
  const isKnown = membersOf(engine, type).every(({ flags }) => flags & engine.TypeFlags.StructuredType);
  const [signature, overload] = isKnown ? engine.signaturesOf(type) : [];
  if (!signature) return whyNotAFunction(engine, type);
  if (overload) return problems.overloaded();

  const parameters = listParameters(engine, signature).filter(({ isRest }, index) => index >= given || isRest);
  const trail = followFunction(engine, findOverrides, start, {
    signature: signature.declaration,
    parameters: parameters.map(({ declaration }) => declaration),
  });
  if (trail.choice) return problems.chosenAtRunTime();
  // An `async function*` is a tool that streams.
  const isAsync = trail.implementation?.modifiers?.some(({ kind }) => kind === engine.SyntaxKind.AsyncKeyword);
  if (trail.implementation?.asteriskToken && !isAsync && !trail.isWrapped) return problems.generator();
  return { signature, parameters, trail, isMethod: start.method !== undefined };
}

/** Reads `tool()`'s first argument, or says why it cannot be a tool. */
export function readFunction(
  engine: Engine,
  findOverrides: FindOverrides,
  argument: ts.Expression,
): ToolFunction | Problem {
  // The type of `method.bind(self)` depends on compiler options, but the method's own does not.
  const bound = unbind(engine, argument);
  const type = engine.typeAt(bound?.target ?? argument);
  const found = readSignature(engine, findOverrides, type, { argument }, bound?.boundArguments);
  return !("code" in found) && !bound && needsThis(engine, found.signature, found.trail) ? problems.needsThis() : found;
}

/** The same for a method of `toolsOf()`'s first argument. */
export function readMethod(
  engine: Engine,
  findOverrides: FindOverrides,
  argument: ts.Expression,
  member: TypeSymbol,
): ToolFunction | Problem {
  return readSignature(engine, findOverrides, engine.typeOfSymbol(member), {
    argument,
    method: engine.declarationsOf(member),
  });
}

/** What was written for the type parameters of the generic functions on the way. An inferred one has only its call. */
export function scopeOf(engine: Engine, { instantiations }: FunctionTrail): Scope | undefined {
  const bindings = instantiations.flatMap(({ generic, reference }) => {
    const { typeParameters = [] } = (generic ?? {}) as Partial<ts.SignatureDeclaration>;
    if (generic && (reference as ts.CallExpression).typeArguments)
      return [...(createBinder(engine)(generic, { node: reference }) ?? [])];
    return [...typeParameters].map((parameter): [ts.Node, Written] => [parameter, { node: reference, isHint: true }]);
  });
  return bindings.length > 0 ? new Map(bindings) : undefined;
}
