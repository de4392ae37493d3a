import type * as ts from "typescript";
import { type Problem, problems } from "../diagnostics/catalogue.js";
import type { Engine, Signature, Type } from "../engines/engine.js";
import { declarationsAt, hasQuestionMark, isFunction, nameText, skipTransparent } from "../syntax.js";
import { unbind } from "./function-docs.js";
import { admitsUndefined, membersOf } from "./reader.js";

export interface Parameter {
  /** `undefined` where it is destructured. */
  name: string | undefined;
  type: Type;
  optional: boolean;
  isRest: boolean;
  declaration: ts.ParameterDeclaration | undefined;
}

export interface ToolSignature {
  signature: Signature;
  /** Those that are left for the caller to give. */
  parameters: Parameter[];
}

function toParameter(engine: Engine, name: string, type: Type, node: ts.Node | undefined, isRest: boolean): Parameter {
  const declaration = node as ts.ParameterDeclaration | undefined;
  const isMarked =
    declaration !== undefined && (declaration.initializer !== undefined || hasQuestionMark(engine, declaration));
  return {
    name: declaration?.name ? nameText(declaration.name) : name,
    type,
    optional: isMarked || admitsUndefined(engine, type),
    isRest,
    declaration,
  };
}

/** A wrapper's `...args: [city: string]` stands for the parameters that its tuple lists. */
function listParameters(engine: Engine, { parameters, hasRestParameter }: Signature): Parameter[] {
  return parameters.flatMap((symbol, position) => {
    const type = engine.typeOfSymbol(symbol);
    const isRest = hasRestParameter && position === parameters.length - 1;
    const elements = isRest ? engine.elementsOf(type) : undefined;
    const restAt = elements?.findIndex(({ flags }) => flags & engine.ElementFlags.Variable) ?? -1;
    const rest = elements?.[restAt];
    const isExpandable = elements && (!rest || (rest.label && restAt === elements.length - 1));
    if (!isExpandable) return toParameter(engine, symbol.name, type, engine.declarationsOf(symbol)[0], isRest);
    return elements.map((element, index) => {
      const isOwnRest = element === rest;
      const elementType =
        isOwnRest && element.label ? engine.typeAt(engine.typeNodeOf(element.label) ?? element.label) : element.type;
      return toParameter(engine, `${symbol.name}${index + 1}`, elementType, element.label, isOwnRest);
    });
  });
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

function needsThis(engine: Engine, target: ts.Expression, signature: Signature): boolean {
  const { SyntaxKind, TypeFlags } = engine;
  const declared = signature.thisType();
  if (declared) return !(declared.flags & (TypeFlags.Any | TypeFlags.Unknown)) && !admitsUndefined(engine, declared);
  if (target.kind !== SyntaxKind.PropertyAccessExpression) return false;
  return declarationsAt(engine, target).some(
    (member) => member.kind === SyntaxKind.MethodDeclaration && usesThis(engine, member),
  );
}

/** The node whose type is the function's. For `method.bind(self)` it is the method, which alone keeps the names. */
export function typedNodeOf(engine: Engine, argument: ts.Expression): ts.Expression {
  return unbind(engine, argument)?.target ?? argument;
}

function whyNotAFunction(engine: Engine, type: Type): Problem {
  if (engine.isUnresolved(type)) return problems.unresolved("the function");
  const text = engine.typeText(type);
  return type.flags & engine.TypeFlags.Instantiable
    ? problems.openTypeParameter(text)
    : problems.notAFunction(`\`${text}\``);
}

/** Reads the one signature of `tool()`'s first argument, or says why there is none. */
export function readSignature(engine: Engine, argument: ts.Expression): ToolSignature | Problem {
  const bound = unbind(engine, argument);
  const type = engine.typeAt(typedNodeOf(engine, argument));
  const isKnown = membersOf(engine, type).every(({ flags }) => flags & engine.TypeFlags.StructuredType);
  const [signature, overload] = isKnown ? engine.signaturesOf(type) : [];
  if (!signature) return whyNotAFunction(engine, type);
  if (overload) return problems.overloaded();
  if (!bound && needsThis(engine, skipTransparent(engine, argument), signature)) return problems.needsThis();
  const given = bound?.boundArguments ?? 0;
  return {
    signature,
    parameters: listParameters(engine, signature).filter(({ isRest }, index) => index >= given || isRest),
  };
}
