// Resolves in bulk the names that are written near the types being read, such as those of aliases and enum members.
import type * as ts from "typescript";
import type * as Ast from "typescript7/ast";
import type * as Sync from "typescript7/sync";
import { isPackageFile } from "../installed.js";
import { newIn } from "../memoise.js";
import type { NativeModules } from "./native.js";
import type { Queries } from "./native-queries.js";

/** Resolves the names and union members written near some nodes, and any other `names`. Gives what the names refer to. */
export type ResolveNear = (nodes: readonly Ast.Node[], names?: readonly Ast.Node[]) => Sync.Symbol[];

export function createSyntaxPrefetcher(
  { sync, ast }: NativeModules,
  api: Sync.API,
  { symbolAt, typeAt, shorthandValue, parts, aliasTarget }: Queries,
  represent: (name: Ast.Node) => Ast.Node,
): ResolveNear {
  const { SyntaxKind } = ast;
  const visited = new Set<Ast.Node>();
  const isAlias = ({ flags }: Sync.Symbol): boolean => (flags & sync.SymbolFlags.Alias) !== 0;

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
        const given = (node as Ast.CallExpression).arguments;
        const [first] = given;
        for (const argument of given) if (ast.isIdentifier(argument)) names.push(argument);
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
    // A declaration file or a generated one can be huge, and few of its statements are ever read.
    const isRoot =
      file.isDeclarationFile || isPackageFile(file as unknown as ts.SourceFile)
        ? ({ parent }: Ast.Node) => parent === file || parent.kind === SyntaxKind.ModuleBlock
        : ({ kind }: Ast.Node) => kind === SyntaxKind.Block;
    let root = node;
    while (root.parent && !isRoot(root)) root = root.parent;
    return root;
  }

  return (nodes, given = []) => {
    const roots = newIn(visited, nodes.map(rootOf));
    if (roots.length === 0 && given.length === 0) return [];
    const names = [...given];
    const typed: Ast.Node[] = [];
    const shorthands: Ast.Node[] = [];
    for (const root of roots) gather(root, names, typed, shorthands);
    api.batch(symbolAt.request(names), typeAt.request(typed), shorthandValue.request(shorthands));
    const symbols = [...names.map(symbolAt), ...shorthands.map(shorthandValue)].filter((each) => each !== undefined);
    const unions = typed.map(typeAt).filter((type) => type.isUnionType());
    api.batch(parts.request(unions), aliasTarget.request(symbols.filter(isAlias)));
    return symbols.map((symbol) => (isAlias(symbol) ? aliasTarget(symbol) : symbol));
  };
}
