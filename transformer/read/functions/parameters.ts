import type * as ts from "typescript";
import type { Engine, Signature, Type } from "../../engines/engine.js";
import { hasQuestionMark, isFunction, nameOf, nameText, signatureAt } from "../../syntax.js";
import { admitsUndefined } from "../types/reader.js";

export interface Parameter {
  /** `undefined` where it is destructured. */
  name: string | undefined;
  type: Type;
  optional: boolean;
  isRest: boolean;
  /** Where its name and type are written. */
  declaration: ts.ParameterDeclaration | undefined;
}

export const isSameParameter = (a: Parameter, b: Parameter): boolean =>
  a.declaration === b.declaration && a.type === b.type;

export const parameterTypesOf = (engine: Engine, { parameters }: Signature): Type[] =>
  parameters.map((parameter) => engine.typeOfSymbol(parameter));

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

/** A function's parameters, less the `this` that TypeScript lets it declare. */
export const writtenParametersOf = ({ parameters }: ts.SignatureDeclaration): ts.ParameterDeclaration[] =>
  [...parameters].filter((parameter) => nameOf(parameter) !== "this");

/** A wrapper's `...args: [city: string]` stands for the parameters that its tuple lists. */
export function listParameters(engine: Engine, { declaration, parameters, hasRestParameter }: Signature): Parameter[] {
  return parameters.flatMap((symbol, position) => {
    const [node] = engine.declarationsOf(symbol);
    // TypeScript 6 invents a parameter for a JavaScript function that mentions `arguments`.
    if (!node && declaration && declaration.flags & engine.NodeFlags.JavaScriptFile) return [];
    const type = engine.typeOfSymbol(symbol);
    const isRest = hasRestParameter && position === parameters.length - 1;
    const elements = isRest ? engine.elementsOf(type) : undefined;
    const rest = elements?.find(({ flags }) => flags & engine.ElementFlags.Variable);
    if (!elements || (rest && !(rest.label && rest === elements.at(-1))))
      return toParameter(engine, symbol.name, type, node, isRest);
    return elements.map((element, index) => {
      const { label } = element;
      const own = element === rest && label ? engine.typeAt(engine.typeNodeOf(label) ?? label) : element.type;
      return toParameter(engine, `${symbol.name}${index + 1}`, own, label, element === rest);
    });
  });
}

/** The parameters of a function, or of any node whose type is one. */
export function parametersAt(engine: Engine, node: ts.Node): Parameter[] {
  const signature = signatureAt(engine, node);
  const declaration = signature?.declaration;
  // The type of an overloaded function has no signature for its implementation.
  if (isFunction(engine, node) && node.body && declaration !== node && declaration?.parent === node.parent)
    return writtenParametersOf(node).map((each) =>
      toParameter(engine, "", engine.typeAt(each), each, !!each.dotDotDotToken),
    );
  return signature ? listParameters(engine, signature) : [];
}
