import type * as ts from "typescript";
import { nameText } from "../../transformer/syntax.js";
import type { ParsedFile } from "../../transformer/workspace/compiler.js";
import { insertFirst, lineBreakOf, spliceText } from "./edits.js";

/** One of toolsig's entries, and the way to add it to a configuration. */
export interface HostEdit {
  specifier: string;
  /** What the user is told to add where there is no such file, no compiler to read it with, or no edit that is safe. */
  lines: string;
  /** Gives the file's new text, or `undefined` if it cannot be edited safely. */
  edit(syntax: ParsedFile, file: string): string | undefined;
}

/** The object that an expression plainly stands for: through `defineConfig()`, a variable, a cast or a short arrow. */
function configObject(syntax: ParsedFile, node: ts.Node | undefined): ts.ObjectLiteralExpression | undefined {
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
      return /^define\w*(Config|Project)$/.test(expression.getText()) ? configObject(syntax, args[0]) : undefined;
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

function exportedBy({ SyntaxKind }: ParsedFile, statement: ts.Statement): ts.Expression | undefined {
  const { expression } = statement as ts.ExpressionStatement;
  if (statement.kind === SyntaxKind.ExportAssignment) return expression;
  if (statement.kind !== SyntaxKind.ExpressionStatement) return undefined;
  const { left, right } = expression as Partial<ts.BinaryExpression>;
  return left?.getText() === "module.exports" ? right : undefined;
}

export function findConfig(syntax: ParsedFile): { exporter?: ts.Statement; config?: ts.ObjectLiteralExpression } {
  const exporter = syntax.file.statements.find((statement) => exportedBy(syntax, statement));
  return { exporter, config: exporter && configObject(syntax, exportedBy(syntax, exporter)) };
}

/** A property's value. For a shorthand or a method, that is the property itself. */
export function propertyOf({ properties }: ts.ObjectLiteralExpression, key: string): ts.Node | undefined {
  const property = properties.find(({ name }) => nameText(name) === key);
  return (property as ts.PropertyAssignment | undefined)?.initializer ?? property;
}

export const hasSpread = ({ SyntaxKind }: ParsedFile, { properties }: ts.ObjectLiteralExpression, after = 0): boolean =>
  properties.some(({ kind, end }) => kind === SyntaxKind.SpreadAssignment && end > after);

export const addFirstProperty = ({ file }: ParsedFile, object: ts.ObjectLiteralExpression, property: string): string =>
  insertFirst(file.text, object.getStart(), property, !object.properties.length);

function addToList(syntax: ParsedFile, node: ts.Node, [key, ...deeper]: string[], item: string): string | undefined {
  const { file, SyntaxKind } = syntax;
  if (key === undefined) {
    if (node.kind !== SyntaxKind.ArrayLiteralExpression) return undefined;
    return insertFirst(file.text, node.getStart(), item, !(node as ts.ArrayLiteralExpression).elements.length);
  }
  if (node.kind !== SyntaxKind.ObjectLiteralExpression) return undefined;
  const object = node as ts.ObjectLiteralExpression;
  const value = propertyOf(object, key);
  // A spread may hold a list of its own, which would replace ours or be replaced by it.
  if (hasSpread(syntax, object, value?.end)) return undefined;
  if (value) return addToList(syntax, value, deeper, item);
  const nested = deeper.reduceRight((inner, outer) => `{ ${outer}: ${inner} }`, `[${item}]`);
  return addFirstProperty(syntax, object, `${key}: ${nested}`);
}

/** Adds a property to a configuration, or gives `undefined` if that may have one with the same key. */
export function addProperty(syntax: ParsedFile, key: string, value: string): string | undefined {
  const { config } = findConfig(syntax);
  if (!config || syntax.file.text.includes(key) || hasSpread(syntax, config)) return undefined;
  return addFirstProperty(syntax, config, `${key}: ${value}`);
}

/** Puts the plugin first in a bundler's configuration, or gives `undefined` if only running the file would show where. */
export function addPlugin(syntax: ParsedFile, specifier: string, name: string, path: string[]): string | undefined {
  const { file, SyntaxKind } = syntax;
  const { text } = file;
  const { exporter, config } = findConfig(syntax);
  const isNameFree = !new RegExp(`\\b${name}\\b`).test(text);
  const edited = config && isNameFree ? addToList(syntax, config, path, `${name}()`) : undefined;
  if (!exporter || edited === undefined) return undefined;

  const first = file.statements.find((statement) => !/^["']/.test(statement.getText())) ?? exporter;
  const quote = /(?:from |require\()(["'])/.exec(text)?.[1] ?? '"';
  const source = quote + specifier + quote;
  const statement =
    exporter.kind === SyntaxKind.ExportAssignment
      ? `import ${name} from ${source}`
      : `const ${name} = require(${source})`;
  const line = `${statement}${text[first.end - 1] === ";" ? ";" : ""}${lineBreakOf(text)}`;
  // A doc comment such as `@type` belongs to the statement below it.
  const comment = [...text.slice(first.pos, first.getStart()).matchAll(/\/\/.*|\/\*[\s\S]*?\*\//g)].findLast(
    ([found]) => found.startsWith("/**"),
  );
  const keepsComment = comment && first.kind !== SyntaxKind.ImportDeclaration;
  return spliceText(edited, keepsComment ? first.pos + comment.index : first.getStart(), line);
}
