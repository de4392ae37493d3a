import type * as ts from "typescript";
import { nameText } from "../../transformer/syntax.js";
import type { Syntax } from "../../transformer/workspace/compiler.js";
import { insertFirst, lineBreakOf, splice } from "./edits.js";

/** The object that an expression plainly stands for: through `defineConfig()`, a variable, a cast or a short arrow. */
function configObject(syntax: Syntax, node: ts.Node | undefined): ts.ObjectLiteralExpression | undefined {
  const { file, SyntaxKind } = syntax;
  switch (node?.kind) {
    case SyntaxKind.ObjectLiteralExpression:
      return node as ts.ObjectLiteralExpression;
    case SyntaxKind.ParenthesizedExpression:
    case SyntaxKind.AsExpression:
    case SyntaxKind.SatisfiesExpression:
      return configObject(syntax, (node as ts.AsExpression).expression);
    case SyntaxKind.ArrowFunction:
      return configObject(syntax, (node as ts.ArrowFunction).body);
    case SyntaxKind.CallExpression: {
      const { expression, arguments: args } = node as ts.CallExpression;
      return /^define(Config|Project)$/.test(expression.getText()) ? configObject(syntax, args[0]) : undefined;
    }
    case SyntaxKind.Identifier: {
      const variable = [...file.statements]
        .flatMap((statement) => [...((statement as ts.VariableStatement).declarationList?.declarations ?? [])])
        .find(({ name, end }) => end < node.end && name.getText() === node.getText());
      return configObject(syntax, variable?.initializer);
    }
    default:
      return undefined;
  }
}

function exportedBy({ SyntaxKind }: Syntax, statement: ts.Statement): ts.Expression | undefined {
  const { expression } = statement as ts.ExpressionStatement;
  if (statement.kind === SyntaxKind.ExportAssignment) return expression;
  if (statement.kind !== SyntaxKind.ExpressionStatement) return undefined;
  const { left, right } = expression as Partial<ts.BinaryExpression>;
  return left?.getText() === "module.exports" ? right : undefined;
}

function findConfig(syntax: Syntax): { exporter?: ts.Statement; config?: ts.ObjectLiteralExpression } {
  const exporter = syntax.file.statements.find((statement) => exportedBy(syntax, statement));
  return { exporter, config: exporter && configObject(syntax, exportedBy(syntax, exporter)) };
}

function addToList({ file, SyntaxKind }: Syntax, config: ts.ObjectLiteralExpression, key: string): string | undefined {
  const properties = [...config.properties];
  const index = properties.findIndex(({ name }) => nameText(name) === key);
  // A spread may hold a list of its own, which would replace ours or be replaced by it.
  if (properties.slice(index + 1).some(({ kind }) => kind === SyntaxKind.SpreadAssignment)) return undefined;
  if (index < 0) return insertFirst(file.text, config.getStart(), `${key}: [toolsig()]`, !properties.length);
  const list = (properties[index] as ts.PropertyAssignment).initializer as ts.ArrayLiteralExpression | undefined;
  if (list?.kind !== SyntaxKind.ArrayLiteralExpression) return undefined;
  return insertFirst(file.text, list.getStart(), "toolsig()", !list.elements.length);
}

/** Adds a property to a configuration, or gives `undefined` if that may have one with the same key. */
export function addProperty(syntax: Syntax, key: string, value: string): string | undefined {
  const { file, SyntaxKind } = syntax;
  const { config } = findConfig(syntax);
  if (!config || file.text.includes(key)) return undefined;
  if (config.properties.some(({ kind }) => kind === SyntaxKind.SpreadAssignment)) return undefined;
  return insertFirst(file.text, config.getStart(), `${key}: ${value}`, !config.properties.length);
}

/** Puts the plugin first in a bundler's configuration, or gives `undefined` if only running the file would show where. */
export function addPlugin(syntax: Syntax, specifier: string, key: string): string | undefined {
  const { file, SyntaxKind } = syntax;
  const { text } = file;
  const { exporter, config } = findConfig(syntax);
  const edited = config && !/\btoolsig\b/.test(text) ? addToList(syntax, config, key) : undefined;
  if (!exporter || edited === undefined) return undefined;

  const first = file.statements.find((statement) => !/^["']/.test(statement.getText())) ?? exporter;
  const quote = /(?:from |require\()(["'])/.exec(text)?.[1] ?? '"';
  const source = quote + specifier + quote;
  const statement =
    exporter.kind === SyntaxKind.ExportAssignment
      ? `import toolsig from ${source}`
      : `const toolsig = require(${source})`;
  const line = `${statement}${text[first.end - 1] === ";" ? ";" : ""}${lineBreakOf(text)}`;
  // A doc comment such as `@type` belongs to the statement below it.
  const comment = [...text.slice(first.pos, first.getStart()).matchAll(/\/\/.*|\/\*[\s\S]*?\*\//g)].findLast(
    ([found]) => found.startsWith("/**"),
  );
  const keepsComment = comment && first.kind !== SyntaxKind.ImportDeclaration;
  return splice(edited, keepsComment ? first.pos + comment.index : first.getStart(), line);
}
