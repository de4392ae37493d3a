// A round trip to the compiler costs more than most answers, so this asks in bulk for what the reader will want next.
// It only fills caches: whatever it misses is fetched when it is read.
import type * as Ast from "typescript7/ast";
import type * as Sync from "typescript7/sync";
import { newIn } from "../memoise.js";
import type { Prefetcher } from "./engine.js";
import type { NativeModules } from "./native.js";
import { ListedMember, type NativeSymbol } from "./native-members.js";
import type { Queries } from "./native-queries.js";
import type { ResolveNear } from "./native-syntax-prefetch.js";

/** Deep enough for nearly every real signature. */
const MOST_LEVELS = 9;
/** A type that keeps expanding would otherwise multiply the work at every level. */
const MOST_TYPES_PER_ROOT = 200;
/** How many unions and arrays are followed from a property to the objects in it. */
const MOST_WRAPPERS = 6;

export function createPrefetcher(
  { sync: { TypeFlags, SymbolFlags }, ast }: NativeModules,
  api: Sync.API,
  queries: Queries,
  resolveNear: ResolveNear,
): Prefetcher<Ast.Node, Sync.Type> {
  const { typeAt, typeOfSymbol, symbolOfType, parts, typeArguments, properties, indexInfos, signatures } = queries;
  const described = new Set<Sync.Type>();
  const opened = new Set<Sync.Type>();

  const isWrittenInPlace = (node: Ast.Node): boolean => ast.isArrowFunction(node) || ast.isFunctionExpression(node);

  function typesAt(nodes: readonly Ast.Node[]): Sync.Type[] {
    api.batch(typeAt.request(nodes));
    return nodes.map(typeAt);
  }

  function typesOf(symbols: readonly NativeSymbol[]): Sync.Type[] {
    const nodes = symbols.filter((symbol) => symbol instanceof ListedMember).map(({ node }) => node);
    const others = symbols.filter((symbol): symbol is Sync.Symbol => !(symbol instanceof ListedMember));
    api.batch(typeAt.request(nodes), typeOfSymbol.request(others));
    return nodes.map(typeAt).concat(others.map(typeOfSymbol));
  }

  function isBuiltIn(type: Sync.Type): boolean {
    const symbol = symbolOfType(type);
    return type.isTupleType() || (!type.isMappedType() && !!symbol && queries.isFromStandardLibrary(symbol));
  }

  /** Fetches what kind of thing each type is. Gives the objects among them, and the types in the unions and containers. */
  function describe(all: readonly Sync.Type[]): { objects: Sync.Type[]; inner: Sync.Type[] } {
    const types = newIn(described, all).filter(({ flags }) => flags & (TypeFlags.StructuredType | TypeFlags.EnumLike));
    const compounds = types.filter((type) => type.isUnionType() || type.isIntersectionType());
    api.batch(
      parts.request(compounds),
      symbolOfType.request(types.filter((type) => !type.isUnionType())),
      queries.reduced.request(compounds.filter((type) => type.isIntersectionType())),
      queries.tupleTarget.request(types.filter((type) => type.isTupleType())),
    );
    const structures = types.filter(({ flags }) => flags & (TypeFlags.Object | TypeFlags.Intersection));
    const containers = structures.filter(isBuiltIn).filter((type) => type.isTypeReference());
    const objects = structures.filter((type) => !isBuiltIn(type));
    api.batch(typeArguments.request(containers), properties.request(objects));
    api.batch(signatures.request(objects.filter((type) => properties(type).length === 0)));
    return { objects, inner: compounds.flatMap(parts).concat(containers.flatMap(typeArguments)) };
  }

  /** Fetches and gives the types of what some objects hold. */
  function open(all: readonly Sync.Type[]): Sync.Type[] {
    const objects = newIn(opened, all);
    api.batch(properties.request(objects), indexInfos.request(objects));
    const data = objects.flatMap(properties).filter(({ flags }) => !(flags & SymbolFlags.Method));
    return typesOf(data).concat(objects.flatMap(indexInfos).map(({ valueType }) => valueType));
  }

  /** Walks breadth first. It opens objects until it has met `most` types, and from then on stops at them. */
  function walk(roots: Sync.Type[], most: number): void {
    const limit = described.size + most;
    let types = roots;
    for (let level = 0, wrappers = 0; types.length > 0 && wrappers < MOST_WRAPPERS; level++) {
      const { objects, inner } = describe(types);
      const opens = level < MOST_LEVELS && described.size < limit;
      if (!opens) wrappers++;
      types = opens ? inner.concat(open(objects)) : inner;
    }
  }

  return {
    names: (names) => void resolveNear([], names),
    types: (nodes) => void describe(typesAt(nodes)),

    signatures(nodes) {
      const { parameters, returnType, awaited } = queries;
      const roots = typesAt(nodes);
      // A function that is given by name may be a tool already, which its properties tell.
      const named = typesAt(nodes.filter((node) => !isWrittenInPlace(node))).filter((type) => type.isObjectType());
      api.batch(signatures.request(roots), symbolOfType.request(named));
      api.batch(properties.request(named));
      const calls = roots.flatMap((type) => signatures(type).slice(0, 1));
      api.batch(parameters.request(calls), returnType.request(calls));
      const returned = calls.map(returnType);
      api.batch(awaited.request(returned));
      const types = roots
        .filter((type) => signatures(type).length === 0)
        .concat(
          typesOf(calls.flatMap(parameters)),
          returned.flatMap((type) => awaited(type) ?? []),
        );
      walk(types, nodes.length * MOST_TYPES_PER_ROOT);
      resolveNear(nodes);
    },

    properties(objects) {
      const closed = objects.filter((type) => !opened.has(type));
      if (closed.length === 0) return;
      walk(open(closed), 0);
      // The reader follows each alias that a property's type names, and the aliases that those name.
      let symbols = closed.flatMap(properties);
      while (symbols.length > 0)
        symbols = resolveNear(symbols.flatMap(queries.declarationsOf)).filter(
          ({ flags }) => flags & SymbolFlags.TypeAlias,
        );
    },
  };
}
