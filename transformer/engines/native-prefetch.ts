// A round trip to the compiler costs more than most answers, so these ask in bulk for what the reader will want next.
// They only fill caches: whatever they miss is fetched when it is read.
import type * as Ast from "typescript7/ast";
import type * as Sync from "typescript7/sync";
import type { Queries, Request } from "./native-queries.js";

/** A type that keeps expanding would otherwise multiply the work at every level. */
const MOST_TYPES_PER_ROOT = 200;

export interface Prefetcher {
  /** Walks the types of these nodes breadth first, one level for all of them at a time. */
  types(nodes: readonly Ast.Node[], depth: number): void;
  /** Resolves the names and union members written near a node. */
  syntaxAround(node: Ast.Node): void;
}

export function createPrefetcher(
  { sync, ast }: { sync: typeof Sync; ast: typeof Ast },
  api: Sync.API,
  queries: Queries,
  isFromStandardLibrary: (symbol: Sync.Symbol) => boolean,
): Prefetcher {
  const { TypeFlags, SymbolFlags } = sync;
  const { SyntaxKind } = ast;
  const { each } = queries;
  const visitedTypes = new Set<Sync.Type>();
  const visitedSyntax = new Set<Ast.Node>();

  /** Fetches what describes one type, and adds the types and symbols that it leads to. */
  function* expand(type: Sync.Type, types: Sync.Type[], symbols: Sync.Symbol[]): Request<void> {
    if (type.isUnionType() || type.isIntersectionType()) types.push(...(yield* type.getTypes.gen()));
    if (type.isIntersectionType()) yield* type.getReducedType.gen();
    const symbol = yield* type.getSymbol.gen();
    if (!(type.flags & (TypeFlags.Object | TypeFlags.Intersection))) return;
    if (type.isTupleType()) yield* type.getTarget.gen();
    if (type.isTypeReference() && (type.isTupleType() || (symbol && isFromStandardLibrary(symbol)))) {
      yield* queries.typeArguments.request([type]);
      types.push(...queries.typeArguments(type));
    } else if (symbol && symbol.flags & (SymbolFlags.Function | SymbolFlags.Method)) {
      yield* expandFunction(type, types, symbols);
    } else if (type.isMappedType() || !symbol || !isFromStandardLibrary(symbol)) {
      const [properties, indexes] = yield* sync.all(type.getProperties.gen(), type.getIndexInfos.gen());
      if (properties.length === 0) yield* expandFunction(type, types, symbols);
      symbols.push(...properties.filter((property) => !(property.flags & SymbolFlags.Method)));
      types.push(...indexes.map((index) => index.valueType));
    }
  }

  function* expandFunction(type: Sync.Type, types: Sync.Type[], symbols: Sync.Symbol[]): Request<void> {
    const [signature] = yield* type.getCallSignatures.gen();
    if (!signature) return;
    const [parameters, returned] = yield* sync.all(signature.getParameters.gen(), signature.getReturnType.gen());
    symbols.push(...parameters);
    yield* queries.awaited.request([returned]);
    types.push(queries.awaited(returned) ?? returned);
  }

  function* walkTypes(nodes: readonly Ast.Node[], depth: number): Request<void> {
    yield* queries.typeAt.request(nodes);
    const needsDetail = TypeFlags.StructuredType | TypeFlags.EnumLike;
    const limit = visitedTypes.size + nodes.length * MOST_TYPES_PER_ROOT;
    let level = nodes.map((node) => queries.typeAt(node));
    for (let left = depth; left > 0 && level.length > 0 && visitedTypes.size < limit; left--) {
      const fresh = level.filter(
        (type) => type.flags & needsDetail && !visitedTypes.has(type) && visitedTypes.add(type),
      );
      const types: Sync.Type[] = [];
      const symbols: Sync.Symbol[] = [];
      yield* each(fresh, (type) => expand(type, types, symbols));
      yield* queries.typeOfSymbol.request(symbols);
      level = types.concat(symbols.map((symbol) => queries.typeOfSymbol(symbol)));
    }
  }

  function* resolveSyntax(root: Ast.Node): Request<void> {
    const names: Ast.Node[] = [];
    const typed: Ast.Node[] = [];
    const isName = (node: Ast.Node): boolean => ast.isIdentifier(node) || ast.isPropertyAccessExpression(node);
    const visit = (node: Ast.Node): void => {
      if (ast.isTypeReferenceNode(node)) {
        names.push(node.typeName);
        typed.push(...(node.typeArguments?.filter(ast.isTypeReferenceNode) ?? []));
      } else if (ast.isParameterDeclaration(node) || ast.isBindingElement(node)) {
        if (node.initializer && isName(node.initializer)) names.push(node.initializer);
        if (node.initializer && ast.isPropertyAccessExpression(node.initializer)) typed.push(node.initializer);
      } else if (ast.isCallExpression(node)) {
        const [first] = node.arguments;
        if (first && ast.isIdentifier(first)) names.push(first);
      } else if (ast.isUnionTypeNode(node)) {
        typed.push(...node.types.filter((member) => member.kind !== SyntaxKind.LiteralType));
      }
      if (node.kind !== SyntaxKind.Block || node === root) node.forEachChild(visit);
    };
    visit(root);
    yield* sync.all(queries.symbolAt.request(names), queries.typeAt.request(typed));
    const symbols = names.flatMap((name) => queries.symbolAt(name) ?? []);
    yield* queries.aliasTarget.request(symbols.filter((symbol) => symbol.flags & SymbolFlags.Alias));
  }

  return {
    types: (nodes, depth) => void api.batch(walkTypes(nodes, depth)),
    syntaxAround(node) {
      // A declaration file can be huge, and few of its statements are ever read.
      const isRoot = node.getSourceFile().isDeclarationFile
        ? (candidate: Ast.Node) => [SyntaxKind.SourceFile, SyntaxKind.ModuleBlock].includes(candidate.parent.kind)
        : (candidate: Ast.Node) => [SyntaxKind.SourceFile, SyntaxKind.Block].includes(candidate.kind);
      let root = node;
      while (root.parent && !isRoot(root)) root = root.parent;
      if (visitedSyntax.has(root)) return;
      visitedSyntax.add(root);
      api.batch(resolveSyntax(root));
    },
  };
}
