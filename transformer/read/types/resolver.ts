import type * as ts from "typescript";
import { entryOf } from "../../../runtime/json/maps.js";
import { docOfDeclaration } from "../../comments/locate.js";
import type { Doc } from "../../comments/parse.js";
import { isAboutValue } from "../../comments/tags.js";
import { problems } from "../../diagnostics/catalogue.js";
import type { Engine, TypeSymbol } from "../../engines/engine.js";
import { basesOf, nameText, referencedName } from "../../syntax.js";
import { createDerivations, opaque } from "./derived.js";
import { refinementOf } from "./foreign-rules.js";
import { CONTEXT_MARK } from "./members.js";
import { annotationOfValue } from "./operators.js";
import { createBinder } from "./scopes.js";
import type { Resolve, Resolved, Scope, Written } from "./written.js";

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
  const { throughUtility, throughParameter, throughIndex } = createDerivations(engine, resolve);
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
      problem: resolved.find((part) => part.problem)?.problem,
      foreignRule: resolved.find((part) => part.foreignRule)?.foreignRule,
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
    return {
      ...inner,
      isContext: inner.isContext || (isMarker && name === "Context"),
      docs: docs.concat(inner.docs),
      name: isUtility ? (inner.name ?? name) : name,
    };
  }

  function throughReference(written: Written, name: ts.Node): Resolved | undefined {
    const symbol = engine.symbolAt(name);
    if (!symbol) return undefined;
    if (engine.isFromStandardLibrary(symbol)) return throughUtility(written, symbol.name);
    const isPlainName = !written.scope && !(written.node as ts.TypeReferenceNode).typeArguments;
    return isPlainName
      ? entryOf(plainNames, symbol, () => throughSymbol(written, symbol))
      : throughSymbol(written, symbol);
  }

  function throughSymbol(written: Written, symbol: TypeSymbol): Resolved | undefined {
    for (const declaration of engine.declarationsOf(symbol)) {
      const bound = written.scope?.get(declaration);
      if (bound) return bound.isHint ? opaque(bound) : resolve(bound);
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

  /** Whether a name such as `user.id` leads into a variable of type `Context<T>`. */
  function isWithinContext(name: ts.Node): boolean {
    const { left } = name as Partial<ts.QualifiedName>;
    const node = left && annotationOfValue(engine, left);
    return !!left && ((node && resolve({ node }).isContext) || isWithinContext(left));
  }

  function follow(written: Written): Resolved | undefined {
    const { node, scope } = written;
    const { type, operator } = node as ts.TypeOperatorNode;
    const isOperator = node.kind === SyntaxKind.TypeOperator;
    if (wrappers.has(node.kind) || (isOperator && operator === SyntaxKind.ReadonlyKeyword))
      return resolve({ node: type, scope });
    if (node.kind === SyntaxKind.IntersectionType) return inherit(written, (node as ts.IntersectionTypeNode).types);
    if (isInheriting(node)) return inherit(written, basesOf(engine, node));
    if (node.kind === SyntaxKind.MappedType) return throughMapping(written);
    if (node.kind === SyntaxKind.IndexedAccessType) return throughIndex(written);
    if (node.kind === SyntaxKind.Parameter) return throughParameter(node as ts.ParameterDeclaration);
    if (node.kind === SyntaxKind.ConditionalType) return opaque(written);
    const query = node.kind === SyntaxKind.TypeQuery && (node as ts.TypeQueryNode);
    const foreignRule = refinementOf(engine, node);
    if (query && isWithinContext(query.exprName))
      return { ...opaque(written), problem: problems.partOfContext(node.getText()) };
    const annotation = query && annotationOfValue(engine, query.exprName);
    const resolved = annotation ? resolve({ node: annotation }) : followName(written);
    return foreignRule ? { ...(resolved ?? opaque(written)), foreignRule } : resolved;
  }

  function followName(written: Written): Resolved | undefined {
    const { node, scope } = written;
    const { type, typeArguments } = node as ts.TypeOperatorNode & ts.NodeWithTypeArguments;
    const isOperator = node.kind === SyntaxKind.TypeOperator;
    const alias = aliasKinds.has(node.kind) && engine.typeNodeOf(node);
    if (alias) return throughAlias(node, nameText((node as ts.TypeAliasDeclaration).name) ?? "", alias, written);
    const missing = findMissing(isOperator ? [type] : typeArguments);
    if (missing) return { node, scope, docs: [], missing };
    const name = referencedName(engine, node);
    if (name) return throughReference(written, name);
    return node.kind === SyntaxKind.TypeQuery ? opaque(written) : undefined;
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
