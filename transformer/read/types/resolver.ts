import type * as ts from "typescript";
import { entryOf } from "../../../runtime/json/maps.js";
import { docOfDeclaration } from "../../comments/locate.js";
import { isAboutValue } from "../../comments/tags.js";
import { problems } from "../../diagnostics/catalogue.js";
import type { Engine, TypeSymbol } from "../../engines/engine.js";
import { memoise } from "../../memoise.js";
import { basesOf, nameText, referencedName } from "../../syntax.js";
import { throughIndex, throughParameter, throughUtility } from "./derived.js";
import { refinementOf } from "./foreign-rules.js";
import { CONTEXT_MARK } from "./members.js";
import { annotationOfValue } from "./operators.js";
import { createBinder } from "./scopes.js";
import { deadEnd, type Resolve, type Resolved, type Scope, type Written } from "./written.js";

/** Text by which toolsig's own `Int` and `Context` are told from other aliases of those names. */
const MARKERS = ["IntMark", CONTEXT_MARK];

/** A generic alias that refers to itself has a new scope each time, so the cache cannot stop it. */
const MOST_ALIASES = 100;

/** Gives the same object for the same question, so that results can serve as keys. */
export function createResolver(engine: Engine): Resolve {
  const { SyntaxKind } = engine;
  const context = { engine, resolve };
  /** These lead nowhere else, and with keywords they are most of what is written. */
  const spelledOut = [SyntaxKind.LiteralType, SyntaxKind.UnionType, SyntaxKind.ArrayType, SyntaxKind.TypeLiteral];
  // A JavaScript `@typedef` has a different kind on each compiler.
  const { JSTypeAliasDeclaration } = SyntaxKind as { JSTypeAliasDeclaration?: number };
  const typedefKind = JSTypeAliasDeclaration ?? SyntaxKind.JSDocTypedefTag;
  const cacheFor = memoise((_: Scope | undefined) => new Map<ts.Node, Resolved>());
  const docsOfAlias = memoise((alias: ts.Node) => docOfDeclaration(engine, alias));
  const plainNames = new Map<TypeSymbol, Resolved | undefined>();
  const bind = createBinder(engine);
  let depth = 0;

  const findMissing = (nodes: readonly ts.Node[] | undefined): ts.Node | undefined =>
    nodes?.find((node) => referencedName(engine, node) && engine.isUnresolved(engine.typeAt(node)));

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
      // The comment of `Email` holds for `Email & Brand`, but that of an object type does not describe all of `A & B`.
      docs: resolved.flatMap(({ node, docs }) => (isBrandable(node) ? docs : [])),
      missing: findMissing(parts) ?? resolved.find((part) => part.missing)?.missing,
      isPartial: resolved.some((part) => part.isPartial),
      isContext: resolved.some((part) => part.isContext),
      problem: resolved.find((part) => part.problem)?.problem,
      foreignRule: resolved.find((part) => part.foreignRule)?.foreignRule,
    };
  }

  function throughAlias(alias: ts.Node, name: string, reference: Written): Resolved | undefined {
    const body = engine.typeNodeOf(alias);
    if (!body) return undefined;
    const inner = resolve({ node: body, scope: bind(alias, reference) });
    const isGeneric = (alias as ts.TypeAliasDeclaration).typeParameters !== undefined;
    const isMarker = (name === "Int" || name === "Context") && MARKERS.some((mark) => body.getText().includes(mark));
    // The prose of a utility such as `Nullable<T>` is about the utility.
    const isUtility = isMarker || (isGeneric && body.kind !== SyntaxKind.TypeLiteral);
    const docs = docsOfAlias(alias).map((doc) =>
      isUtility ? { description: "", tags: doc.tags.filter(isAboutValue) } : doc,
    );
    return {
      ...inner,
      isContext: inner.isContext || (isMarker && name === "Context"),
      docs: docs.concat(inner.docs),
      name: isUtility ? (inner.name ?? name) : name,
    };
  }

  /** A type that stands for another by name, such as `User` or `Partial<User>`. */
  function throughReference(written: Written): Resolved | undefined {
    const { typeArguments } = written.node as ts.TypeReferenceNode;
    const missing = findMissing(typeArguments);
    if (missing) return { node: written.node, scope: written.scope, docs: [], missing };
    const name = referencedName(engine, written.node);
    const symbol = name && engine.symbolAt(name);
    if (!symbol) return undefined;
    if (engine.isFromStandardLibrary(symbol)) return throughUtility(context, written, symbol.name);
    if (written.scope || typeArguments) return throughSymbol(written, symbol);
    return entryOf(plainNames, symbol, () => throughSymbol(written, symbol));
  }

  function throughSymbol(written: Written, symbol: TypeSymbol): Resolved | undefined {
    for (const declaration of engine.declarationsOf(symbol)) {
      const bound = written.scope?.get(declaration);
      if (bound) return bound.isHint ? deadEnd(bound) : resolve(bound);
      const { kind } = declaration;
      if (kind === SyntaxKind.EnumDeclaration) return { node: declaration, docs: [], name: symbol.name };
      if (kind === SyntaxKind.InterfaceDeclaration || kind === SyntaxKind.ClassDeclaration)
        return resolve({ node: declaration, scope: bind(declaration, written) });
      if (kind === SyntaxKind.TypeAliasDeclaration || kind === typedefKind)
        return throughAlias(declaration, symbol.name, written);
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

  /** Follows `typeof value`. */
  function throughQuery(written: Written): Resolved {
    const { exprName, typeArguments } = written.node as ts.TypeQueryNode;
    if (isWithinContext(exprName))
      return { ...deadEnd(written), problem: problems.partOfContext(written.node.getText()) };
    const annotation = annotationOfValue(engine, exprName);
    return annotation ? resolve({ node: annotation }) : { ...deadEnd(written), missing: findMissing(typeArguments) };
  }

  function follow(written: Written): Resolved | undefined {
    const { node, scope } = written;
    switch (node.kind) {
      case SyntaxKind.TypeReference:
      case SyntaxKind.ExpressionWithTypeArguments:
      case SyntaxKind.ImportType:
      case SyntaxKind.TypeQuery: {
        const resolved = node.kind === SyntaxKind.TypeQuery ? throughQuery(written) : throughReference(written);
        const foreignRule = refinementOf(engine, node);
        return foreignRule ? { ...(resolved ?? deadEnd(written)), foreignRule } : resolved;
      }
      case SyntaxKind.InterfaceDeclaration:
      case SyntaxKind.ClassDeclaration:
        return inherit(written, basesOf(engine, node));
      case SyntaxKind.IntersectionType:
        return inherit(written, (node as ts.IntersectionTypeNode).types);
      case SyntaxKind.TypeAliasDeclaration:
      case typedefKind:
        return throughAlias(node, nameText((node as ts.TypeAliasDeclaration).name) ?? "", written);
      case SyntaxKind.MappedType:
        return throughMapping(written);
      case SyntaxKind.IndexedAccessType:
        return throughIndex(context, written);
      case SyntaxKind.Parameter:
        return throughParameter(context, node as ts.ParameterDeclaration);
      case SyntaxKind.ConditionalType:
        return deadEnd(written);
      case SyntaxKind.TypeOperator: {
        const { type, operator } = node as ts.TypeOperatorNode;
        if (operator === SyntaxKind.ReadonlyKeyword) return resolve({ node: type, scope });
        return { node, scope, docs: [], missing: findMissing([type]) };
      }
      case SyntaxKind.ParenthesizedType:
      case SyntaxKind.NamedTupleMember:
      case SyntaxKind.OptionalType:
      case SyntaxKind.RestType:
      case SyntaxKind.JSDocTypeExpression:
      case SyntaxKind.JSDocOptionalType:
      case SyntaxKind.JSDocNonNullableType:
        return resolve({ node: (node as ts.ParenthesizedTypeNode).type, scope });
      default:
        return undefined;
    }
  }

  function resolve(written: Written): Resolved {
    const { node, scope, isHint } = written;
    if (isHint || node.kind < SyntaxKind.FirstNode || spelledOut.includes(node.kind))
      return { node, scope, isHint, itemValues: written.itemValues, docs: [] };
    const cache = cacheFor(scope);
    const known = cache.get(node);
    if (known) return known;
    const unfollowed = { node, scope, docs: [] };
    // Stored first, so that a circular alias ends here.
    cache.set(node, unfollowed);
    const resolved = (depth++ < MOST_ALIASES && follow(written)) || unfollowed;
    depth--;
    cache.set(node, resolved);
    return resolved;
  }

  return resolve;
}
