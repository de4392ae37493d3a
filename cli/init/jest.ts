import { readdirSync } from "node:fs";
import type * as ts from "typescript";
import { nameText } from "../../transformer/syntax.js";
import type { ParsedFile } from "../../transformer/workspace/compiler.js";
import { addFirstProperty, findConfig, type HostEdit, hasSpread, propertyOf } from "./bundler-config.js";
import { insertFirst, spliceText } from "./edits.js";
import { MANIFEST } from "./setup.js";

const HOST = '"toolsig/jest"';
const TYPESCRIPT_FILES = String.raw`"\\.[cm]?tsx?$"`;

const chained = (transformer: string, options?: string): string =>
  `[${HOST}, { "transformer": ${transformer}${options ? `, "options": ${options}` : ""} }]`;
const TS_JEST = `${TYPESCRIPT_FILES}: ${chained('"ts-jest"')}`;

function takesTypeScript(pattern: string | undefined): boolean {
  return pattern !== undefined && ["/src/a.ts", "/src/a.tsx"].some((path) => new RegExp(pattern).test(path));
}

/** Puts toolsig before each transformer that takes TypeScript. */
function chainTransformers(syntax: ParsedFile, transform: ts.ObjectLiteralExpression): string | undefined {
  const { file, SyntaxKind } = syntax;
  const entries = [...transform.properties] as ts.PropertyAssignment[];
  // ts-jest's own template spreads its default preset.
  if (entries.length === 1 && !entries[0]?.name && file.text.includes("createDefaultPreset()")) {
    return insertFirst(file.text, transform.getStart(), TS_JEST, false);
  }
  if (entries.some(({ name }) => name?.kind !== SyntaxKind.StringLiteral)) return undefined;
  const values = entries.filter(({ name }) => takesTypeScript(nameText(name))).map(({ initializer }) => initializer);
  let { text } = file;
  for (const value of values.toReversed()) {
    const [name, options] = (value as ts.ArrayLiteralExpression).elements ?? [value];
    // Jest expands `<rootDir>` only in a name that it loads itself.
    if (name?.kind !== SyntaxKind.StringLiteral || name.getText().includes("<rootDir>")) return undefined;
    text = spliceText(text, value.getStart(), chained(name.getText(), options?.getText()), value.end);
  }
  return values.length > 0 ? text : undefined;
}

function addTransform(syntax: ParsedFile, fileName: string): string | undefined {
  const { SyntaxKind } = syntax;
  const { config: root } = findConfig(syntax);
  const config = root && fileName === MANIFEST ? (propertyOf(root, "jest") as typeof root) : root;
  if (config?.kind !== SyntaxKind.ObjectLiteralExpression || propertyOf(config, "projects")) return undefined;
  if (hasSpread(syntax, config)) return undefined;
  const transform = propertyOf(config, "transform");
  if (transform) {
    const isObject = transform.kind === SyntaxKind.ObjectLiteralExpression;
    return isObject ? chainTransformers(syntax, transform as ts.ObjectLiteralExpression) : undefined;
  }
  const preset = propertyOf(config, "preset");
  if (preset && nameText(preset) !== "ts-jest") return undefined;
  const usesBabel = readdirSync(".").some((name) => /^(?:babel\.config\.|\.babelrc)/.test(name));
  // Any `transform` replaces Jest's default one, so that is listed again.
  const entries = preset
    ? TS_JEST
    : String.raw`${TYPESCRIPT_FILES}: ${usesBabel ? chained('"babel-jest"') : HOST}, "\\.[cm]?jsx?$": "babel-jest"`;
  return addFirstProperty(syntax, config, `"transform": { ${entries} }`);
}

export const JEST_HOST: HostEdit = {
  specifier: "toolsig/jest",
  lines: `transform: { ${TYPESCRIPT_FILES}: ${HOST} }
or, to keep a transformer such as ts-jest:
  transform: { ${TS_JEST} }`,
  edit: addTransform,
};
