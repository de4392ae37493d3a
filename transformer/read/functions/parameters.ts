import type * as ts from "typescript";
import type { Engine, Signature, Type } from "../../engines/engine.js";
import { hasQuestionMark, nameText } from "../../syntax.js";
import { admitsUndefined, membersOf } from "../types/reader.js";
import type { FunctionTrail } from "./trail.js";

export interface Parameter {
  /** `undefined` where it is destructured. */
  name: string | undefined;
  type: Type;
  optional: boolean;
  isRest: boolean;
  /** Where its name and type are written. */
  declaration: ts.ParameterDeclaration | undefined;
  /** Where its initialiser and comments are, which in `const f: Handler = (a = 1) => …` is somewhere else. */
  implementation: ts.ParameterDeclaration | undefined;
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
    implementation: declaration,
  };
}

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

function haveSameValues(engine: Engine, first: Type, second: Type): boolean {
  const [members, others] = [membersOf(engine, first), new Set(membersOf(engine, second))];
  return members.length === others.size && members.every((member) => others.has(member));
}

/** Pairs parameters that a type or a wrapper declared with those of the function that does the work. */
export function matchImplementation(
  engine: Engine,
  parameters: Parameter[],
  { implementation, isWrapped }: FunctionTrail,
): Parameter[] {
  if (!implementation || parameters.every(({ declaration }) => declaration?.parent === implementation))
    return parameters;
  const own = [...implementation.parameters].filter(({ name }) => nameText(name) !== "this");
  if (!isWrapped)
    return parameters.map((parameter, position) => ({
      ...parameter,
      implementation: own[position] ?? parameter.declaration,
    }));

  // A wrapper may add or drop parameters, so one is taken to be passed on only where no other has its type.
  const isInStep = own.length === parameters.length;
  return parameters.map((parameter, position) => {
    const candidates = (isInStep ? own.slice(position, position + 1) : own).filter((inner) =>
      haveSameValues(engine, engine.typeAt(inner), parameter.type),
    );
    const [inner] = candidates;
    const hasTwin =
      !isInStep &&
      parameters.some((other) => other !== parameter && haveSameValues(engine, other.type, parameter.type));
    if (!inner || candidates.length > 1 || hasTwin || parameter.declaration?.parent === implementation)
      return parameter;
    const declaration = engine.typeNodeOf(inner) || inner.initializer ? inner : parameter.declaration;
    return { ...parameter, name: nameText(inner.name), declaration, implementation: inner };
  });
}
