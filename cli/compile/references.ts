import type * as ts from "typescript";
import { findAll } from "../../transformer/syntax.js";
import type { ParsedFile } from "../../transformer/workspace/compiler.js";

/** A place where a file names another. The offsets leave out the quotes. */
export interface Reference {
  text: string;
  start: number;
  end: number;
  /** Otherwise it is a plain path, or the fixed start of a computed one. */
  isModule: boolean;
}

/** The part of a node that names a module, as `"./x"` does in `import("./x")`. */
function specifierIn({ SyntaxKind }: ParsedFile, node: ts.Node): ts.Node | undefined {
  switch (node.kind) {
    case SyntaxKind.ImportDeclaration:
    case SyntaxKind.ExportDeclaration:
      return (node as ts.ImportDeclaration).moduleSpecifier;
    case SyntaxKind.ExternalModuleReference:
      return (node as ts.ExternalModuleReference).expression;
    case SyntaxKind.ImportType:
      return ((node as ts.ImportTypeNode).argument as ts.LiteralTypeNode).literal;
    case SyntaxKind.ModuleDeclaration:
      return (node as ts.ModuleDeclaration).name;
    case SyntaxKind.CallExpression: {
      const { expression, arguments: args } = node as ts.CallExpression;
      return /^(?:import(?:\.meta\.resolve)?|require(?:\.resolve)?)$/.test(expression.getText()) ? args[0] : undefined;
    }
    default:
      return undefined;
  }
}

/** The first argument of `new URL("./x", import.meta.url)`. */
function urlIn({ SyntaxKind }: ParsedFile, node: ts.Node): ts.Node | undefined {
  const args = node.kind === SyntaxKind.NewExpression ? (node as ts.NewExpression).arguments : undefined;
  return args?.[1]?.getText() === "import.meta.url" ? args[0] : undefined;
}

function referenceAt({ SyntaxKind }: ParsedFile, node: ts.Node | undefined, isModule: boolean): Reference[] {
  if (node?.kind === SyntaxKind.TemplateExpression) {
    const { head } = node as ts.TemplateExpression;
    return [{ text: head.text, start: head.getStart() + 1, end: head.end - 2, isModule: false }];
  }
  if (node?.kind !== SyntaxKind.StringLiteral && node?.kind !== SyntaxKind.NoSubstitutionTemplateLiteral) return [];
  return [{ text: (node as ts.StringLiteral).text, start: node.getStart() + 1, end: node.end - 1, isModule }];
}

export function referencesIn(syntax: ParsedFile): Reference[] {
  const references = findAll(syntax.file, () => true).flatMap((node) => [
    ...referenceAt(syntax, specifierIn(syntax, node), true),
    ...referenceAt(syntax, urlIn(syntax, node), false),
  ]);
  for (const { fileName, pos, end } of syntax.file.referencedFiles) {
    references.push({ text: fileName.replace(/^(?![./])/, "./"), start: pos, end, isModule: false });
  }
  return references;
}
