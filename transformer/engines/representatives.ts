import type * as ts from "typescript";
import { entryOf } from "../../runtime/json/maps.js";
import { memoise } from "../memoise.js";
import type { Enums } from "./engine.js";

/** Gives the same node for every use of a type's name in one scope, so that the compiler is asked about `Int` only once. */
export function createRepresentatives({ SyntaxKind, NodeFlags }: Enums): (node: ts.Node) => ts.Node {
  const { SourceFile, Block, ModuleBlock, CaseBlock, MappedType, ConditionalType, ClassExpression } = SyntaxKind;
  const declaresTypes = [SourceFile, Block, ModuleBlock, CaseBlock, MappedType, ConditionalType, ClassExpression];
  const namesIn = memoise<Map<string, ts.Node>, ts.Node>(() => new Map());

  const scopeOf = (node: ts.Node): ts.Node =>
    declaresTypes.includes(node.kind) || (node as ts.InterfaceDeclaration).typeParameters ? node : scopeOf(node.parent);

  return (node) => {
    // In JavaScript, comments declare types too.
    const isTypeName = node.kind === SyntaxKind.Identifier && node.parent.kind === SyntaxKind.TypeReference;
    if (!isTypeName || node.flags & NodeFlags.JavaScriptFile) return node;
    const scope = scopeOf(node.parent);
    // A name that `infer` declares is seen by only one of the branches.
    if (scope.kind === ConditionalType) return node;
    return entryOf(namesIn(scope), (node as ts.Identifier).text, () => node);
  };
}
