// The checker says what a type is, but forgets how it was written: its aliases, their comments and the order of a union.
// A `Written` travels beside each type to supply those, and nothing else.
import type * as ts from "typescript";
import { docOfDeclaration } from "../comments/locate.js";
import type { Doc } from "../comments/parse.js";
import type { Engine } from "../engines/engine.js";
import { basesOf, nameText, referencedName } from "../syntax.js";

export interface Written {
  node: ts.Node;
  /** What was written for each type parameter in reach. */
  scope?: Scope;
  /** Set where the node only gave rise to the type, as `z.enum([…])` does, and so can give nothing but order. */
  isHint?: boolean;
}

export type Scope = ReadonlyMap<ts.Node, Written>;

/** A written type with its aliases followed. */
export interface Resolved extends Written {
  /** The comments of the aliases on the way, the nearest first. */
  docs: Doc[];
  /** The first alias on the way. */
  name?: string;
  /** A name that could not be resolved, and that the checker passed over in silence. */
  missing?: ts.Node;
}

export type Resolve = (written: Written) => Resolved;

/** The standard library's types that keep all or part of their first argument. */
const PRESERVING = new Set(
  "Partial Required Readonly NonNullable Pick Omit Exclude Extract Awaited Promise PromiseLike NoInfer".split(" "),
);

/** A generic alias that refers to itself has a new scope each time, so no cache can end it. */
const MOST_ALIASES = 100;

export const hint = ({ node, scope }: Written): Written => ({ node, scope, isHint: true });

/** The argument at `index` of a written `Array<…>`, `Map<…>`, `Record<…>` or the like. */
export function typeArgumentOf(written: Written | undefined, index: number): Written | undefined {
  const node = written?.isHint
    ? undefined
    : (written?.node as ts.TypeReferenceNode | undefined)?.typeArguments?.[index];
  return node ? { node, scope: written?.scope } : written && hint(written);
}

export function itemOf(engine: Engine, written: Written | undefined): Written | undefined {
  if (written?.node.kind !== engine.SyntaxKind.ArrayType || written.isHint) return typeArgumentOf(written, 0);
  return { node: (written.node as ts.ArrayTypeNode).elementType, scope: written.scope };
}

/** Gives the same object for the same question, so that results can serve as keys. */
export function createResolver(engine: Engine): Resolve {
  const { SyntaxKind } = engine;
  const wrappers = new Set([
    SyntaxKind.ParenthesizedType,
    SyntaxKind.NamedTupleMember,
    SyntaxKind.OptionalType,
    SyntaxKind.RestType,
    SyntaxKind.JSDocTypeExpression,
    SyntaxKind.JSDocOptionalType,
    SyntaxKind.JSDocNonNullableType,
  ]);
  // A JavaScript `@typedef` has a different kind on each compiler.
  const { JSTypeAliasDeclaration } = SyntaxKind as { JSTypeAliasDeclaration?: number };
  const aliasKinds = new Set([SyntaxKind.TypeAliasDeclaration, JSTypeAliasDeclaration ?? SyntaxKind.JSDocTypedefTag]);
  const cache = new Map<Scope | undefined, Map<ts.Node, Resolved>>();
  const aliasDocs = new Map<ts.Node, Doc[]>();
  let depth = 0;

  const findMissing = (nodes: readonly ts.Node[] | undefined): ts.Node | undefined =>
    nodes?.find((node) => referencedName(engine, node) && engine.isUnresolved(engine.typeAt(node)));

  const isBrandable = ({ kind }: ts.Node): boolean =>
    kind < SyntaxKind.FirstNode || kind === SyntaxKind.TemplateLiteralType || kind === SyntaxKind.IntersectionType;

  function bind(declaration: ts.Node, { node, scope }: Written): Scope | undefined {
    const { typeParameters } = declaration as ts.InterfaceDeclaration;
    const bindings = typeParameters?.flatMap((parameter, index): [ts.Node, Written][] => {
      const argument = (node as ts.TypeReferenceNode).typeArguments?.[index];
      const fallback = parameter.default ?? (parameter as { defaultType?: ts.Node }).defaultType;
      if (argument) return [[parameter, { node: argument, scope }]];
      return fallback ? [[parameter, { node: fallback }]] : [];
    });
    return bindings?.length ? new Map(bindings) : undefined;
  }

  /** An object type that takes members from other types needs their type arguments too. */
  function inherit(own: Written, parts: readonly ts.Node[]): Resolved {
    if (parts.length === 0) return { ...own, docs: [] };
    const resolved = parts.map((node) => resolve({ node, scope: own.scope }));
    const bindings = [...resolved, own].flatMap(({ scope }) => [...(scope ?? [])]);
    return {
      node: own.node,
      scope: bindings.length > 0 ? new Map(bindings) : undefined,
      // A brand keeps what is said of its primitive, but an object is more than any one of its parts.
      docs: resolved.flatMap(({ node, docs }) => (isBrandable(node) ? docs : [])),
      missing: findMissing(parts) ?? resolved.find((part) => part.missing)?.missing,
    };
  }

  function throughAlias(alias: ts.Node, name: string, body: ts.Node, reference: Written): Resolved {
    const inner = resolve({ node: body, scope: bind(alias, reference) });
    const isGeneric = (alias as ts.TypeAliasDeclaration).typeParameters !== undefined;
    // The prose of a utility such as `Nullable<T>`, or of toolsig's own `Int`, is about the utility.
    const isUtility =
      (isGeneric && body.kind !== SyntaxKind.TypeLiteral) ||
      (name === "Int" &&
        (body as ts.UnionTypeNode).types?.some((part) => nameText(referencedName(engine, part)) === "IntMark") ===
          true);
    if (!aliasDocs.has(alias)) aliasDocs.set(alias, docOfDeclaration(engine, alias));
    const docs = (aliasDocs.get(alias) ?? []).map((doc) => (isUtility ? { ...doc, description: "" } : doc));
    const { node, scope, missing } = inner;
    return { node, scope, missing, docs: docs.concat(inner.docs), name: isUtility ? (inner.name ?? name) : name };
  }

  function throughReference(written: Written, name: ts.Node): Resolved | undefined {
    const symbol = engine.symbolAt(name);
    if (!symbol) return undefined;
    if (engine.isFromStandardLibrary(symbol)) {
      const argument = PRESERVING.has(symbol.name) ? typeArgumentOf(written, 0) : undefined;
      return argument && resolve(argument);
    }
    for (const declaration of engine.declarationsOf(symbol)) {
      const bound = written.scope?.get(declaration);
      if (bound) return resolve(bound);
      if (declaration.kind === SyntaxKind.EnumDeclaration) return { node: declaration, docs: [], name: symbol.name };
      if (declaration.kind === SyntaxKind.InterfaceDeclaration || declaration.kind === SyntaxKind.ClassDeclaration) {
        return inherit({ node: declaration, scope: bind(declaration, written) }, basesOf(engine, declaration));
      }
      const body = aliasKinds.has(declaration.kind) && engine.typeNodeOf(declaration);
      if (body) return throughAlias(declaration, symbol.name, body, written);
    }
    return undefined;
  }

  function throughIndex(
    { objectType, indexType }: ts.IndexedAccessTypeNode,
    scope: Scope | undefined,
  ): Resolved | undefined {
    const owner = resolve({ node: objectType, scope });
    const item = indexType.kind === SyntaxKind.NumberKeyword && itemOf(engine, owner);
    if (item) return resolve(item);
    const key = nameText((indexType as ts.LiteralTypeNode).literal);
    const property = key && engine.propertiesOf(engine.typeAt(objectType)).find(({ name }) => name === key);
    const [declaration, ...others] = property ? engine.declarationsOf(property) : [];
    const node = declaration && others.length === 0 && engine.typeNodeOf(declaration);
    if (!node) return undefined;
    const inner = resolve({ node, scope: owner.scope });
    // A property's default and deprecation are its own, not its type's.
    const docs = docOfDeclaration(engine, declaration).map(({ description, tags }) => ({
      description,
      tags: tags
        .filter(({ name }) => name !== "default" && name !== "deprecated")
        .map((tag) => ({ ...tag, inherited: true })),
    }));
    return { ...inner, docs: [...docs, ...inner.docs] };
  }

  function follow(written: Written): Resolved | undefined {
    const { node, scope } = written;
    const { type, operator, typeArguments } = node as ts.TypeOperatorNode & ts.NodeWithTypeArguments;
    const isOperator = node.kind === SyntaxKind.TypeOperator;
    if (wrappers.has(node.kind) || (isOperator && operator === SyntaxKind.ReadonlyKeyword))
      return resolve({ node: type, scope });
    if (node.kind === SyntaxKind.IntersectionType) return inherit(written, (node as ts.IntersectionTypeNode).types);
    if (node.kind === SyntaxKind.IndexedAccessType) return throughIndex(node as ts.IndexedAccessTypeNode, scope);
    const alias = aliasKinds.has(node.kind) && engine.typeNodeOf(node);
    if (alias) return throughAlias(node, nameText((node as ts.TypeAliasDeclaration).name) ?? "", alias, written);
    const missing = findMissing(isOperator ? [type] : typeArguments);
    if (missing) return { node, scope, docs: [], missing };
    const name = referencedName(engine, node);
    return name && throughReference(written, name);
  }

  function resolve(written: Written): Resolved {
    const { node, scope, isHint } = written;
    if (isHint || node.kind < SyntaxKind.FirstNode) return { node, scope, isHint, docs: [] };
    const known = cache.get(scope) ?? new Map<ts.Node, Resolved>();
    cache.set(scope, known);
    let resolved = known.get(node);
    if (!resolved) {
      resolved = { node, scope, docs: [] };
      // Stored first, so that a circular alias ends here.
      known.set(node, resolved);
      resolved = (depth++ < MOST_ALIASES && follow(written)) || resolved;
      depth--;
      known.set(node, resolved);
    }
    return resolved;
  }

  return resolve;
}
