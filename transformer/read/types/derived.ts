// Follows a type that is taken from another, as `User["id"]` and `Omit<User, "id">` are, to where it was written.
import type * as ts from "typescript";
import { problems } from "../../diagnostics/catalogue.js";
import { isThirdParty } from "../../diagnostics/report.js";
import type { Engine } from "../../engines/engine.js";
import { nameText } from "../../syntax.js";
import { listParameters } from "../functions/parameters.js";
import { signatureAt } from "../functions/wrappers.js";
import { asInherited, declarationsOfMember, docsOfProperty } from "../inheritance.js";
import { annotationOfValue, docsOfParameter, omitCollapses } from "./operators.js";
import { itemOf, type Resolve, type Resolved, typeArgumentOf, type Written } from "./written.js";

/** The standard library's types that keep all or part of their first argument. */
const PRESERVING = new Set(
  "Partial Required Readonly NonNullable Pick Omit Exclude Extract Awaited Promise PromiseLike NoInfer".split(" "),
);

export const opaque = ({ node, scope, isHint }: Written): Resolved => ({
  node,
  scope,
  isHint,
  docs: [],
  isOpaque: true,
});

interface Derivations {
  throughUtility(written: Written, name: string): Resolved | undefined;
  throughParameter(parameter: ts.ParameterDeclaration): Resolved;
  throughIndex(written: Written): Resolved;
}

export function createDerivations(engine: Engine, resolve: Resolve): Derivations {
  const { SyntaxKind } = engine;

  /** The type that a node stands for may be a type parameter, which only its argument can speak for. */
  function concrete(written: Written): ts.Node {
    return engine.typeAt(written.node).flags & engine.TypeFlags.TypeParameter ? resolve(written).node : written.node;
  }

  function throughUtility(written: Written, name: string): Resolved | undefined {
    const [argument, keys] = [typeArgumentOf(written, 0), typeArgumentOf(written, 1)];
    if (argument && name === "ReturnType") {
      const declaration = signatureAt(engine, concrete(argument))?.declaration;
      const node = declaration && engine.typeNodeOf(declaration);
      return node ? resolve({ node }) : opaque(written);
    }
    if (!argument || !PRESERVING.has(name)) return undefined;
    const inner = resolve(argument);
    if (
      name === "Omit" &&
      keys &&
      !isThirdParty(written.node) &&
      omitCollapses(engine, concrete(argument), concrete(keys))
    )
      return { ...inner, problem: problems.collapsedOmit(written.node.getText()) };
    return name === "Partial" ? { ...inner, isPartial: true } : inner;
  }

  function throughParameter(parameter: ts.ParameterDeclaration): Resolved {
    const node =
      engine.typeNodeOf(parameter) ?? (parameter.initializer && annotationOfValue(engine, parameter.initializer));
    const inner = resolve(node ? { node } : { node: parameter, isHint: true });
    const { docs, members } = docsOfParameter(engine, parameter);
    return { ...inner, docs: [...docs.map(asInherited), ...inner.docs], members };
  }

  function throughIndex(written: Written): Resolved {
    const { node, scope } = written;
    const owner = resolve({ node: (node as ts.IndexedAccessTypeNode).objectType, scope });
    const part = partOf(owner, written) ?? opaque(written);
    const problem = owner.isContext ? problems.partOfContext(node.getText()) : owner.problem;
    return { ...part, problem: problem ?? part.problem, foreignRule: part.foreignRule ?? owner.foreignRule };
  }

  function partOf(owner: Resolved, { node, scope }: Written): Resolved | undefined {
    const { objectType, indexType } = node as ts.IndexedAccessTypeNode;
    const item = indexType.kind === SyntaxKind.NumberKeyword && itemOf(engine, owner);
    if (item) return item.isHint ? undefined : resolve(item);
    const key = nameText((resolve({ node: indexType, scope }).node as ts.LiteralTypeNode).literal);
    if (key === undefined) return undefined;
    const type = engine.typeAt(concrete({ node: objectType, scope }));
    const isParameters = nameText((owner.node as ts.TypeReferenceNode).typeName) === "Parameters";
    const callee = isParameters ? typeArgumentOf(owner, 0) : undefined;
    const signature = callee && signatureAt(engine, concrete(callee));
    const parameter = signature && listParameters(engine, signature)[Number(key)]?.declaration;
    if (parameter) return resolve({ node: parameter });
    const element = owner.node.kind === SyntaxKind.TupleType && (owner.node as ts.TupleTypeNode).elements[Number(key)];
    if (element) return resolve({ node: element, scope: owner.scope });

    const [declaration, ...others] = declarationsOfMember(engine, type, key);
    const own = declaration && others.length === 0 && engine.typeNodeOf(declaration);
    if (!own) return undefined;
    const inner = resolve({ node: own, scope: owner.scope });
    return { ...inner, docs: [...docsOfProperty(engine, declaration).map(asInherited), ...inner.docs] };
  }

  return { throughUtility, throughParameter, throughIndex };
}
