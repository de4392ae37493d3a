// What a rule reads from one of its parameters, going by its syntax, since its types may be missing or wrong.
import type * as ts from "typescript";
import type { Engine } from "../../engines/engine.js";
import {
  accessedKey,
  alternativesIn,
  boundKey,
  declarationsAt,
  isConstVariable,
  isTransparent,
  ownerOfAccess,
  usesOf,
} from "../../syntax.js";

/** The properties that are read or destructured from a parameter, or from a constant that it is copied to. */
export function keysReadFrom(engine: Engine, parameter: ts.ParameterDeclaration): string[] {
  const { is } = engine;

  function fromBinding(binding: ts.NamedDeclaration, scope: ts.Node): string[] {
    if (is(binding.name, "ObjectBindingPattern"))
      return binding.name.elements.flatMap((element) => boundKey(engine, element) ?? []);
    return usesOf(engine, binding, scope)
      .filter((use) => use.pos >= binding.end && declarationsAt(engine, use).includes(binding))
      .flatMap(fromUse);
  }

  function fromUse(node: ts.Node): string[] {
    const { parent } = node;
    if (isTransparent(engine, parent) || alternativesIn(engine, parent)?.includes(node)) return fromUse(parent);
    if (
      is(parent, "VariableDeclaration") &&
      (is(parent.name, "ObjectBindingPattern") || isConstVariable(engine, parent))
    )
      return fromBinding(parent, parent.parent.parent.parent);
    const key = ownerOfAccess(engine, parent) === node ? accessedKey(engine, parent) : undefined;
    return key === undefined ? [] : [key];
  }

  return fromBinding(parameter, parameter.parent);
}
