import { ts } from "ts-morph";
import { insertFirst, lineBreakOf, splice } from "./edits.js";

/** The object that an expression plainly stands for: through `defineConfig()`, a variable, a cast or a short arrow. */
function configObject(node: ts.Node | undefined, file: ts.SourceFile): ts.ObjectLiteralExpression | undefined {
  if (!node || ts.isObjectLiteralExpression(node)) return node;
  if (ts.isParenthesizedExpression(node) || ts.isAsExpression(node) || ts.isSatisfiesExpression(node)) {
    return configObject(node.expression, file);
  }
  if (ts.isArrowFunction(node)) return configObject(node.body, file);
  if (ts.isCallExpression(node) && /^define(Config|Project)$/.test(node.expression.getText(file))) {
    return configObject(node.arguments[0], file);
  }
  if (!ts.isIdentifier(node)) return undefined;
  const variable = file.statements
    .flatMap((statement) => (ts.isVariableStatement(statement) ? statement.declarationList.declarations : []))
    .find(({ name, end }) => end < node.end && name.getText(file) === node.text);
  return configObject(variable?.initializer, file);
}

function exportedBy(statement: ts.Statement, file: ts.SourceFile): ts.Expression | undefined {
  if (ts.isExportAssignment(statement)) return statement.expression;
  if (!ts.isExpressionStatement(statement) || !ts.isBinaryExpression(statement.expression)) return undefined;
  return statement.expression.left.getText(file) === "module.exports" ? statement.expression.right : undefined;
}

function addToList(
  text: string,
  file: ts.SourceFile,
  config: ts.ObjectLiteralExpression,
  key: string,
): string | undefined {
  const index = config.properties.findIndex(({ name }) => name && "text" in name && name.text === key);
  // A spread may hold a list of its own, which would replace ours or be replaced by it.
  if (config.properties.slice(index + 1).some(ts.isSpreadAssignment)) return undefined;
  const property = config.properties[index];
  if (!property) return insertFirst(text, config.getStart(file), `${key}: [toolsig()]`, !config.properties.length);
  if (!ts.isPropertyAssignment(property) || !ts.isArrayLiteralExpression(property.initializer)) return undefined;
  return insertFirst(text, property.initializer.getStart(file), "toolsig()", !property.initializer.elements.length);
}

function parseConfig(
  fileName: string,
  text: string,
): { file: ts.SourceFile; exporter?: ts.Statement; config?: ts.ObjectLiteralExpression } {
  const file = ts.createSourceFile(fileName, text, ts.ScriptTarget.Latest);
  const exporter = file.statements.find((statement) => exportedBy(statement, file));
  return { file, exporter, config: exporter && configObject(exportedBy(exporter, file), file) };
}

/** Adds a property to a configuration, or gives `undefined` if that may have one with the same key. */
export function addProperty(fileName: string, text: string, key: string, value: string): string | undefined {
  const { file, config } = parseConfig(fileName, text);
  if (!config || config.properties.some(ts.isSpreadAssignment) || text.includes(key)) return undefined;
  return insertFirst(text, config.getStart(file), `${key}: ${value}`, !config.properties.length);
}

/** Puts the plugin first in a bundler's configuration, or gives `undefined` if that takes running the file to see. */
export function addPlugin(fileName: string, text: string, specifier: string, key: string): string | undefined {
  const { file, exporter, config } = parseConfig(fileName, text);
  const edited = config && !/\btoolsig\b/.test(text) ? addToList(text, file, config, key) : undefined;
  if (!exporter || edited === undefined) return undefined;

  const first = file.statements.find((statement) => !/^["']/.test(statement.getText(file))) ?? exporter;
  const quote = /(?:from |require\()(["'])/.exec(text)?.[1] ?? '"';
  const source = quote + specifier + quote;
  const statement = ts.isExportAssignment(exporter)
    ? `import toolsig from ${source}`
    : `const toolsig = require(${source})`;
  const line = `${statement}${text[first.end - 1] === ";" ? ";" : ""}${lineBreakOf(text)}`;
  // A doc comment such as `@type` belongs to the statement below it.
  const comment = ts.getLeadingCommentRanges(text, first.pos)?.findLast(({ pos }) => text.startsWith("/**", pos));
  return splice(edited, comment && !ts.isImportDeclaration(first) ? comment.pos : first.getStart(file), line);
}
