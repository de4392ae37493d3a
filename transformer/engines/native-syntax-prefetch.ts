// Resolves in bulk the names that are written near the types being read, such as those of aliases and enum members.
import type * as Ast from "typescript7/ast";
import type * as Sync from "typescript7/sync";
import type { Queries, Request } from "./native-queries.js";

export interface SyntaxPrefetcher {
  /** Resolves the names and union members written near some nodes. Gives what the newly resolved names refer to. */
  around(nodes: readonly Ast.Node[]): Sync.Symbol[];
  names(names: readonly Ast.Node[]): void;
}

export function createSyntaxPrefetcher(
  { sync, ast }: { sync: typeof Sync; ast: typeof Ast },
  api: Sync.API,
  queries: Queries,
  represent: (name: Ast.Node) => Ast.Node,
): SyntaxPrefetcher {
  const { SymbolFlags } = sync;
  const { SyntaxKind } = ast;
  const { each } = queries;
  const visitedSyntax = new Set<Ast.Node>();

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

  function around(nodes: readonly Ast.Node[]): Sync.Symbol[] {
    const roots = nodes.map(rootOf).filter((root) => !visitedSyntax.has(root) && visitedSyntax.add(root));
    return roots.length > 0 ? api.batch(resolveSyntax(roots))[0] : [];
  }

  return { around, names: (names) => void api.batch(resolveSyntax([], [...names])) };
}
