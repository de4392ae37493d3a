// A round trip to the compiler costs more than most answers, so these ask in bulk for what the reader will want next.
// They only fill caches: whatever they miss is fetched when it is read.
import type * as Ast from "typescript7/ast";
import type * as Sync from "typescript7/sync";
import type { Queries, Request } from "./native-queries.js";

/** A type that keeps expanding would otherwise multiply the work at every level. */
const MOST_TYPES_PER_ROOT = 200;

/** How many unions and arrays are followed from a property to the objects in it. */
const MOST_WRAPPERS = 6;

/** What one level of a walk leads to. */
interface Level {
  types: Sync.Type[];
  symbols: Sync.Symbol[];
  containers: Sync.TypeReference[];
  results: Sync.Type[];
}

type Step = (type: Sync.Type, next: Level) => Request<void>;

interface EngineParts {
  isFromStandardLibrary(symbol: Sync.Symbol): boolean;
  represent(name: Ast.Node): Ast.Node;
  declarationsOf(symbol: Sync.Symbol): Ast.Node[];
}

export interface Prefetcher {
  /** Walks the types of these nodes breadth first, one level for all of them at a time. A deep walk takes in their syntax too. */
  types(nodes: readonly Ast.Node[], depth: number): void;
  /** Fetches the types of these objects' properties, up to the next objects, and resolves how they are written. */
  properties(objects: readonly Sync.Type[]): void;
  names(names: readonly Ast.Node[]): void;
  /** Resolves the names and union members written near a node. */
  syntaxAround(node: Ast.Node): void;
}

export function createPrefetcher(
  { sync, ast }: { sync: typeof Sync; ast: typeof Ast },
  api: Sync.API,
  queries: Queries,
  { isFromStandardLibrary, represent, declarationsOf }: EngineParts,
): Prefetcher {
  const { TypeFlags, SymbolFlags } = sync;
  const { SyntaxKind } = ast;
  const { each } = queries;
  const NEEDS_DETAIL = TypeFlags.StructuredType | TypeFlags.EnumLike;
  const visitedTypes = new Set<Sync.Type>();
  /** The types whose properties can be read without waiting for the compiler. */
  const openedTypes = new Set<Sync.Type>();
  const visitedSyntax = new Set<Ast.Node>();

  /** Fetches what describes one type, and notes what it leads to. */
  function* expand(type: Sync.Type, next: Level, opensObjects = true): Request<void> {
    if (type.isUnionType() || type.isIntersectionType()) next.types.push(...(yield* type.getTypes.gen()));
    if (type.isIntersectionType()) yield* type.getReducedType.gen();
    const symbol = type.isUnionType() ? undefined : yield* type.getSymbol.gen();
    if (!(type.flags & (TypeFlags.Object | TypeFlags.Intersection))) return;
    if (type.isTupleType()) yield* type.getTarget.gen();
    const isBuiltIn = symbol && isFromStandardLibrary(symbol);
    if (type.isTypeReference() && (type.isTupleType() || isBuiltIn)) {
      next.containers.push(type);
    } else if (type.isMappedType() || !isBuiltIn) {
      if ((yield* type.getProperties.gen()).length === 0) yield* type.getCallSignatures.gen();
      if (opensObjects) yield* open(type, next);
    }
  }

  function* open(object: Sync.Type, next: Level): Request<void> {
    next.symbols.push(...(yield* object.getProperties.gen()).filter(({ flags }) => !(flags & SymbolFlags.Method)));
    for (const { valueType } of yield* object.getIndexInfos.gen()) next.types.push(valueType);
  }

  function* expandFunction(type: Sync.Type, next: Level): Request<void> {
    const [signature] = yield* type.getCallSignatures.gen();
    if (!signature) return yield* expand(type, next);
    next.symbols.push(...(yield* signature.getParameters.gen()));
    next.results.push(yield* signature.getReturnType.gen());
  }

  /** Runs one step for each type, and gives the types that they lead to. */
  function* advance(types: readonly Sync.Type[], step: Step): Request<Sync.Type[]> {
    const next: Level = { types: [], symbols: [], containers: [], results: [] };
    yield* each(types, (type) => step(type, next));
    const { typeOfSymbol, typeArguments, awaited } = queries;
    yield* sync.all(
      typeOfSymbol.request(next.symbols),
      typeArguments.request(next.containers),
      awaited.request(next.results),
    );
    return next.types.concat(
      next.symbols.map((symbol) => typeOfSymbol(symbol)),
      next.containers.flatMap((type) => typeArguments(type)),
      next.results.flatMap((type) => awaited(type) ?? []),
    );
  }

  const unvisited = (types: Sync.Type[]): Sync.Type[] =>
    types.filter((type) => type.flags & NEEDS_DETAIL && !visitedTypes.has(type) && visitedTypes.add(type));

  function* walkTypes(nodes: readonly Ast.Node[], depth: number): Request<void> {
    yield* queries.typeAt.request(nodes);
    const known = visitedTypes.size;
    const limit = known + nodes.length * MOST_TYPES_PER_ROOT;
    let types = nodes.map((node) => queries.typeAt(node));
    // Only a root can be a tool's function, and a search one level deep is for a name rather than a signature.
    for (let level = 0; level < depth && types.length > 0 && visitedTypes.size < limit; level++)
      types = yield* advance(unvisited(types), level === 0 && depth > 1 ? expandFunction : expand);
    if (depth === 1) return;
    // A walk that was cut short has left its types half fetched, and they are visited again when they are read.
    for (const type of [...visitedTypes].slice(known)) {
      if (types.length === 0) openedTypes.add(type);
      else visitedTypes.delete(type);
    }
  }

  function* walkProperties(objects: Sync.Type[]): Request<void> {
    let types = yield* advance(objects, open);
    for (let level = 0; level < MOST_WRAPPERS && types.length > 0; level++)
      types = yield* advance(unvisited(types), (type, next) => expand(type, next, false));
  }

  /** Gathers what the reader will ask about the syntax under one root. */
  function gather(root: Ast.Node, names: Ast.Node[], typed: Ast.Node[], shorthands: Ast.Node[]): void {
    function visit(node: Ast.Node): void {
      const { kind } = node;
      if (kind < SyntaxKind.FirstNode || kind === SyntaxKind.LiteralType || kind === SyntaxKind.Block) return;
      if (kind === SyntaxKind.TypeReference) {
        const { typeName, typeArguments } = node as Ast.TypeReferenceNode;
        names.push(represent(typeName));
        if (!typeArguments) return;
        typed.push(...typeArguments.filter(ast.isTypeReferenceNode));
      } else if (kind === SyntaxKind.Parameter || kind === SyntaxKind.BindingElement) {
        const { initializer } = node as Ast.BindingElement;
        if (initializer && ast.isIdentifier(initializer)) names.push(initializer);
        if (initializer && ast.isPropertyAccessExpression(initializer)) {
          names.push(initializer);
          typed.push(initializer);
        }
      } else if (kind === SyntaxKind.CallExpression) {
        const first = (node as Ast.CallExpression).arguments[0];
        if (first && ast.isIdentifier(first)) names.push(first);
        // These may be the members of a toolset.
        for (const member of first && ast.isObjectLiteralExpression(first) ? first.properties : []) {
          if (ast.isShorthandPropertyAssignment(member)) shorthands.push(member);
          else if (ast.isPropertyAssignment(member) && ast.isIdentifier(member.initializer))
            names.push(member.initializer);
        }
      }
      node.forEachChild(kind === SyntaxKind.UnionType ? visitAlternative : visit);
    }
    function visitAlternative(node: Ast.Node): void {
      if (node.kind !== SyntaxKind.LiteralType) typed.push(node);
      visit(node);
    }
    root.forEachChild(visit);
  }

  function rootOf(node: Ast.Node): Ast.Node {
    const file = node.getSourceFile();
    // A declaration file can be huge, and few of its statements are ever read.
    const isRoot = file.isDeclarationFile
      ? ({ parent }: Ast.Node) => parent === file || parent.kind === SyntaxKind.ModuleBlock
      : ({ kind }: Ast.Node) => kind === SyntaxKind.Block;
    let root = node;
    while (root.parent && !isRoot(root)) root = root.parent;
    return root;
  }

  /** Gives what the names refer to. */
  function* resolveSyntax(roots: Ast.Node[], names: Ast.Node[] = []): Request<Sync.Symbol[]> {
    const typed: Ast.Node[] = [];
    const shorthands: Ast.Node[] = [];
    for (const root of roots) gather(root, names, typed, shorthands);
    yield* sync.all(
      queries.symbolAt.request(names),
      queries.typeAt.request(typed),
      queries.shorthandValue.request(shorthands),
    );
    const symbols = [...names.map(queries.symbolAt), ...shorthands.map(queries.shorthandValue)].filter(
      (symbol) => symbol !== undefined,
    );
    const unions = typed.map(queries.typeAt).filter((type) => type.isUnionType());
    yield* each(unions, (union) => union.getTypes.gen());
    const isAlias = ({ flags }: Sync.Symbol): boolean => (flags & SymbolFlags.Alias) !== 0;
    yield* queries.aliasTarget.request(symbols.filter(isAlias));
    return symbols.map((symbol) => (isAlias(symbol) ? queries.aliasTarget(symbol) : symbol));
  }

  function syntaxAround(nodes: readonly Ast.Node[]): Sync.Symbol[] {
    const roots = nodes.map(rootOf).filter((root) => !visitedSyntax.has(root) && visitedSyntax.add(root));
    return roots.length > 0 ? api.batch(resolveSyntax(roots))[0] : [];
  }

  return {
    types(nodes, depth) {
      api.batch(walkTypes(nodes, depth));
      if (depth > 1) syntaxAround(nodes);
    },
    properties(objects) {
      const closed = objects.filter((type) => !openedTypes.has(type) && openedTypes.add(type));
      if (closed.length === 0) return;
      api.batch(walkProperties(closed));
      // The reader follows each alias that a property's type names, and the aliases that those name.
      let symbols = closed.flatMap((type) => type.getProperties());
      while (symbols.length > 0)
        symbols = syntaxAround(symbols.flatMap(declarationsOf)).filter(({ flags }) => flags & SymbolFlags.TypeAlias);
    },
    names: (names) => void api.batch(resolveSyntax([], [...names])),
    syntaxAround: (node) => void syntaxAround([node]),
  };
}
