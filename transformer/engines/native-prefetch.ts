// A round trip to the compiler costs more than most answers, so these ask in bulk for what the reader will want next.
// They only fill caches: whatever they miss is fetched when it is read.
import type * as Ast from "typescript7/ast";
import type * as Sync from "typescript7/sync";
import type { Queries, Request } from "./native-queries.js";
import type { SyntaxPrefetcher } from "./native-syntax-prefetch.js";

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
  syntax: SyntaxPrefetcher;
  declarationsOf(symbol: Sync.Symbol): Ast.Node[];
}

export interface Prefetcher {
  /** Walks the types of these nodes breadth first, one level for all of them at a time. A deep walk takes in their syntax too. */
  types(nodes: readonly Ast.Node[], depth: number): void;
  /** Fetches the types of these objects' properties, up to the next objects, and resolves how they are written. */
  properties(objects: readonly Sync.Type[]): void;
}

export function createPrefetcher(
  sync: typeof Sync,
  api: Sync.API,
  queries: Queries,
  { isFromStandardLibrary, syntax, declarationsOf }: EngineParts,
): Prefetcher {
  const { TypeFlags, SymbolFlags } = sync;
  const { each } = queries;
  const NEEDS_DETAIL = TypeFlags.StructuredType | TypeFlags.EnumLike;
  const visitedTypes = new Set<Sync.Type>();
  /** The types whose properties can be read without waiting for the compiler. */
  const openedTypes = new Set<Sync.Type>();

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
    if (depth <= 1) return;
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

  return {
    types(nodes, depth) {
      api.batch(walkTypes(nodes, depth));
      if (depth > 1) syntax.around(nodes);
    },
    properties(objects) {
      const closed = objects.filter((type) => !openedTypes.has(type) && openedTypes.add(type));
      if (closed.length === 0) return;
      api.batch(walkProperties(closed));
      // The reader follows each alias that a property's type names, and the aliases that those name.
      let symbols = closed.flatMap((type) => type.getProperties());
      while (symbols.length > 0)
        symbols = syntax.around(symbols.flatMap(declarationsOf)).filter(({ flags }) => flags & SymbolFlags.TypeAlias);
    },
  };
}
