import type * as ts from "typescript";
import { entryOf } from "../../../runtime/json/maps.js";
import type { Engine } from "../../engines/engine.js";
import { createNumbering } from "../../memoise.js";
import { declarationsAt, referencedName } from "../../syntax.js";
import type { Scope, Written } from "./written.js";

/** Gives a generic declaration's type parameters the arguments that a reference to it has. */
export type Bind = (declaration: ts.Node, reference: Written) => Scope | undefined;

/** The same arguments give the same scope, or a generic that is used twice at each level would be read exponentially often. */
export function createBinder(engine: Engine): Bind {
  const idOf = createNumbering();
  const scopes = new Map<string, Scope>();

  /** In `List<T>`, replaces `T` with the argument that was written for it. */
  function passOn(argument: Written): Written {
    const name = argument.scope && referencedName(engine, argument.node);
    const [declaration] = name ? declarationsAt(engine, name) : [];
    return (declaration && argument.scope?.get(declaration)) || argument;
  }

  function keyOf({ node, scope }: Written): string {
    if (node.kind < engine.SyntaxKind.FirstNode) return `keyword ${node.kind}`;
    const name = (node as ts.TypeReferenceNode).typeArguments ? undefined : referencedName(engine, node);
    return name ? `name ${idOf(engine.symbolAt(name))}` : `${idOf(node)} in ${idOf(scope)}`;
  }

  return (declaration, { node, scope }) => {
    const { typeParameters } = declaration as ts.InterfaceDeclaration;
    if (!typeParameters) return undefined;
    const bindings = new Map<ts.Node, Written>();
    let key = `${idOf(declaration)}`;
    for (const [index, parameter] of [...typeParameters].entries()) {
      const given = (node as ts.TypeReferenceNode).typeArguments?.[index];
      const fallback = parameter.default ?? (parameter as { defaultType?: ts.Node }).defaultType;
      const argument = given ? passOn({ node: given, scope }) : fallback && passOn({ node: fallback, scope: bindings });
      if (argument) bindings.set(parameter, argument);
      key += `, ${given && argument ? keyOf(argument) : ""}`;
    }
    return entryOf(scopes, key, () => bindings);
  };
}
