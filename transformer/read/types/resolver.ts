import type * as ts from "typescript";
import { docOfDeclaration } from "../../comments/locate.js";
import type { Doc } from "../../comments/parse.js";
import { isAboutValue } from "../../comments/tags.js";
import type { Engine, TypeSymbol } from "../../engines/engine.js";
import { entryOf } from "../../memoise.js";
import { basesOf, nameText, referencedName } from "../../syntax.js";
import { CONTEXT_MARK } from "./members.js";
import { createBinder } from "./scopes.js";
import { itemOf, type Resolve, type Resolved, type Scope, typeArgumentOf, type Written } from "./written.js";

/** The standard library's types that keep all or part of their first argument. */
const PRESERVING = new Set(
  "Partial Required Readonly NonNullable Pick Omit Exclude Extract Awaited Promise PromiseLike NoInfer".split(" "),
);

const MARKERS = ["IntMark", CONTEXT_MARK];

/** A generic alias that refers to itself has a new scope each time, so no cache can end it. */
const MOST_ALIASES = 100;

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
  /** These lead nowhere else, and are most of what is written. */
  const spelledOut = new Set([
    SyntaxKind.LiteralType,
    SyntaxKind.UnionType,
    SyntaxKind.ArrayType,
    SyntaxKind.TypeLiteral,
  ]);
  // A JavaScript `@typedef` has a different kind on each compiler.
  const { JSTypeAliasDeclaration } = SyntaxKind as { JSTypeAliasDeclaration?: number };
  const aliasKinds = new Set([SyntaxKind.TypeAliasDeclaration, JSTypeAliasDeclaration ?? SyntaxKind.JSDocTypedefTag]);
  const cache = new Map<Scope | undefined, Map<ts.Node, Resolved>>();
  const aliasDocs = new Map<ts.Node, Doc[]>();
  const plainNames = new Map<TypeSymbol, Resolved | undefined>();
  const bind = createBinder(engine);
  let depth = 0;

  const findMissing = (nodes: readonly ts.Node[] | undefined): ts.Node | undefined =>
    nodes?.find((node) => referencedName(engine, node) && engine.isUnresolved(engine.typeAt(node)));

  const isInheriting = ({ kind }: ts.Node): boolean =>
    kind === SyntaxKind.InterfaceDeclaration || kind === SyntaxKind.ClassDeclaration;
  const isBrandable = ({ kind }: ts.Node): boolean =>
    kind < SyntaxKind.FirstNode || kind === SyntaxKind.TemplateLiteralType || kind === SyntaxKind.IntersectionType;

  /** An object type that takes members from other types needs their type arguments too. */
  function inherit(own: Written, parts: readonly ts.Node[]): Resolved {
    if (parts.length === 0) return { node: own.node, scope: own.scope, docs: [] };
    const resolved = parts.map((node) => resolve({ node, scope: own.scope }));
    const bindings = [...resolved, own].flatMap(({ scope }) => [...(scope ?? [])]);
    return {
      node: own.node,
      scope: bindings.length > 0 ? new Map(bindings) : undefined,
      // A brand keeps what is said of its primitive, but an object is more than any one of its parts.
      docs: resolved.flatMap(({ node, docs }) => (isBrandable(node) ? docs : [])),
      missing: findMissing(parts) ?? resolved.find((part) => part.missing)?.missing,
      isPartial: resolved.some((part) => part.isPartial),
      isContext: resolved.some((part) => part.isContext),
    };
  }

  function throughAlias(alias: ts.Node, name: string, body: ts.Node, reference: Written): Resolved {
    const inner = resolve({ node: body, scope: bind(alias, reference) });
    const isGeneric = (alias as ts.TypeAliasDeclaration).typeParameters !== undefined;
    const isMarker = (name === "Int" || name === "Context") && MARKERS.some((mark) => body.getText().includes(mark));
    if (!aliasDocs.has(alias)) aliasDocs.set(alias, docOfDeclaration(engine, alias));
    // The prose of a utility such as `Nullable<T>` is about the utility.
    const isUtility = isMarker || (isGeneric && body.kind !== SyntaxKind.TypeLiteral);
    const docs = (aliasDocs.get(alias) ?? []).map((doc) =>
      isUtility ? { description: "", tags: doc.tags.filter(isAboutValue) } : doc,
    );
    const { node, scope, missing, isPartial } = inner;
    const isContext = inner.isContext || (isMarker && name === "Context");
    return {
      node,
      scope,
      missing,
      isPartial,
      isContext,
      docs: docs.concat(inner.docs),
      name: isUtility ? (inner.name ?? name) : name,
    };
  }

  function throughReference(written: Written, name: ts.Node): Resolved | undefined {
    const symbol = engine.symbolAt(name);
    if (!symbol) return undefined;
    if (engine.isFromStandardLibrary(symbol)) {
      const argument = PRESERVING.has(symbol.name) ? typeArgumentOf(written, 0) : undefined;
      const inner = argument && resolve(argument);
      return inner && symbol.name === "Partial" ? { ...inner, isPartial: true } : inner;
    }
    const isPlainName = !written.scope && !(written.node as ts.TypeReferenceNode).typeArguments;
    return isPlainName
      ? entryOf(plainNames, symbol, () => throughSymbol(written, symbol))
      : throughSymbol(written, symbol);
  }

  function throughSymbol(written: Written, symbol: TypeSymbol): Resolved | undefined {
    for (const declaration of engine.declarationsOf(symbol)) {
      const bound = written.scope?.get(declaration);
      if (bound) return resolve(bound);
      if (declaration.kind === SyntaxKind.EnumDeclaration) return { node: declaration, docs: [], name: symbol.name };
      if (isInheriting(declaration)) return resolve({ node: declaration, scope: bind(declaration, written) });
      const body = aliasKinds.has(declaration.kind) && engine.typeNodeOf(declaration);
      if (body) return throughAlias(declaration, symbol.name, body, written);
    }
    return undefined;
  }

  /** The properties of `{ [K in keyof T]: … }` are still declared in `T`. */
  function throughMapping(written: Written): Resolved {
    const { typeParameter, questionToken } = written.node as ts.MappedTypeNode;
    const keys = typeParameter.constraint as ts.TypeOperatorNode | undefined;
    const source = inherit(written, keys?.kind === SyntaxKind.TypeOperator ? [keys.type] : []);
    return {
      ...source,
      docs: [],
      isPartial: questionToken ? questionToken.kind !== SyntaxKind.MinusToken : source.isPartial,
    };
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
    if (isInheriting(node)) return inherit(written, basesOf(engine, node));
    if (node.kind === SyntaxKind.MappedType) return throughMapping(written);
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
    const { kind } = node;
    if (isHint || kind < SyntaxKind.FirstNode || spelledOut.has(kind))
      return { node, scope, isHint, itemValues: written.itemValues, docs: [] };
    const known = entryOf(cache, scope, () => new Map());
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
