// `removeComments` strips a library's declaration files too, and its users' tools are compiled from those.
import type * as ts from "typescript";
import type { Diagnostic } from "../analysis.js";
import { guardsOn } from "../comments/functions.js";
import { mentionsGuardTag } from "../comments/mentions.js";
import { problems } from "../diagnostics/catalogue.js";
import { toDiagnostic } from "../diagnostics/report.js";
import type { Engine } from "../engines/engine.js";
import { findAll, hasModifier, isFunction, nameOf, nameText, returnedBy, valueOfDeclaration } from "../syntax.js";
import { Locator, type Manifest } from "../workspace/locator.js";
import { isEntryCall } from "./calls.js";

interface EmitOptions {
  removeComments?: boolean | undefined;
  declaration?: boolean | undefined;
  composite?: boolean | undefined;
}

export const stripsDeclarations = ({ removeComments, declaration, composite }: EmitOptions): boolean =>
  Boolean(removeComments && (declaration || composite));

/** An application's package.json names no declaration file, even where its compiler writes them. */
function isLibrary(manifest: Manifest | undefined): boolean {
  const { types, typings, typesVersions, exports } = (manifest ?? {}) as Record<string, unknown>;
  // These two may leave the extension out, or name a source file, whose comments stay.
  const isBuilt = (path: unknown): boolean => typeof path === "string" && !/(?<!\.d)\.[cm]?tsx?$/.test(path);
  return isBuilt(types) || isBuilt(typings) || /\.d\.[cm]?ts"/.test(JSON.stringify([typesVersions, exports]));
}

/** The nodes of a statement that its declaration shows. A tool is left out, as its guards are compiled into it. */
function shownIn(engine: Engine, statement: ts.Node): ts.Node[] {
  function holdsTool(node: ts.Node): boolean {
    const values = isFunction(engine, node)
      ? returnedBy(engine, node)
      : [valueOfDeclaration(engine, node) ?? []].flat();
    return values.some((value) => isEntryCall(engine, value) || (isFunction(engine, value) && holdsTool(value)));
  }
  const isShown = (node: ts.Node): boolean =>
    !holdsTool(node) && !((node.parent as ts.ArrowFunction).body === node && !engine.is(node, "ModuleBlock"));
  return isShown(statement) ? [statement, ...findAll(statement, isShown, isShown)] : [];
}

/** The nodes that a file's declaration file is made from: its exports, and the statements that those name. */
function declaredIn(engine: Engine, file: ts.SourceFile): ts.Node[] {
  const { is } = engine;
  const namesOf = (statement: ts.Node): unknown[] =>
    is(statement, "VariableStatement") ? statement.declarationList.declarations.map(nameOf) : [nameOf(statement)];
  const isExport = (statement: ts.Node): boolean =>
    hasModifier(engine, statement, "ExportKeyword") || is(statement, "ExportDeclaration", "ExportAssignment");
  const statements = new Set<ts.Node>(file.statements.filter(isExport));
  const nodes: ts.Node[] = [];
  for (const statement of statements) {
    const shown = shownIn(engine, statement);
    const named = new Set<unknown>(shown.flatMap((node) => (is(node, "Identifier") ? [nameText(node)] : [])));
    for (const other of file.statements) if (namesOf(other).some((name) => named.has(name))) statements.add(other);
    nodes.push(...shown);
  }
  return nodes;
}

/** One error, at the first guard that a library's users would lose. Call it only where `stripsDeclarations`. */
export function findStrippedGuard(engine: Engine, fileNames: readonly string[]): Diagnostic[] {
  const locator = new Locator();
  for (const fileName of fileNames) {
    const isWanted = isLibrary(locator.manifestOf(fileName)) && mentionsGuardTag(engine.textOf(fileName));
    const file = isWanted && engine.sourceFile(fileName);
    const [tag] = file ? declaredIn(engine, file).flatMap((node) => guardsOn(engine, node)) : [];
    if (tag) return [toDiagnostic(problems.strippedGuard(tag.name), tag, "")];
  }
  return [];
}
