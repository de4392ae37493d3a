import type * as ts from "typescript";
import { entryOf } from "../../runtime/json/maps.js";
import type { Engine, Type } from "../engines/engine.js";
import { isTypeNode, nameOf, nameText, originOf, skipTransparent } from "../syntax.js";

export type ApiName = "tool" | "toolsOf" | "schema" | "toolset" | "fromSchema";

/** A place where toolsig's `tool`, `schema` or `toolset` is called, or is handed to other code. */
export type Use =
  | { kind: ApiName; node: ts.CallExpression }
  | { kind: "value"; entry: ApiName; node: ts.Node }
  | { kind: "unresolved"; node: ts.Node };

/** An expression that might be one of the entries, going by syntax alone. */
export interface Candidate {
  node: ts.Expression;
  /** Set where the expression is called. */
  call?: ts.CallExpression;
  isImportedFromToolsig: boolean;
}

/** A type in each entry's signature. It marks the function, wherever it is installed and however it is imported. */
const MARKERS = new Map([
  ["tool", "CompiledTool"],
  ["toolsOf", "CompiledMethods"],
  ["schema", "CompiledSchema"],
  ["toolset", "ToolsetMember"],
  ["fromSchema", "WrittenSchema"],
]);

const INDIRECT_CALLS = new Set(["call", "apply", "bind"]);

/** Whether a value is written as an array or object. The type of a list of tools is slow to infer, and is no entry's. */
const isList = (engine: Engine, value: ts.Node): boolean =>
  engine.is(originOf(engine, value), "ArrayLiteralExpression", "ObjectLiteralExpression");

/** Picks out the few expressions whose types are worth asking for: imported names, and any with an entry's name. */
export function findCandidates(engine: Engine, file: ts.SourceFile): Candidate[] {
  const { is, SyntaxKind } = engine;
  const names = new Set(MARKERS.keys());
  const namespaces = new Set<string | undefined>();
  const fromToolsig = new Set<string | undefined>();
  const calls: ts.CallExpression[] = [];

  function mayBeEntry(node: ts.Node | undefined): boolean {
    if (is(node, "Identifier")) return names.has(node.text);
    return (
      is(node, "PropertyAccessExpression") && (MARKERS.has(node.name.text) || namespaces.has(nameText(node.expression)))
    );
  }

  function noteImport({ importClause, moduleSpecifier }: ts.ImportDeclaration): void {
    const bindings = importClause?.namedBindings;
    const named = is(bindings, "NamedImports") ? bindings.elements : [];
    if (is(bindings, "NamespaceImport")) namespaces.add(bindings.name.text);
    if (importClause?.name) names.add(importClause.name.text);
    for (const { name, propertyName } of named) {
      names.add(name.text);
      if (nameText(moduleSpecifier) === "toolsig" && MARKERS.has((propertyName ?? name).text))
        fromToolsig.add(name.text);
    }
  }

  function visit(node: ts.Node): void {
    const { kind } = node;
    if (kind === SyntaxKind.InterfaceDeclaration || kind === SyntaxKind.TypeAliasDeclaration) return;
    if (kind < SyntaxKind.FirstNode || isTypeNode(engine, node)) return;
    if (kind === SyntaxKind.CallExpression) calls.push(node as ts.CallExpression);
    else if (kind === SyntaxKind.ImportDeclaration) noteImport(node as ts.ImportDeclaration);
    else if (kind === SyntaxKind.VariableDeclaration || kind === SyntaxKind.BindingElement) {
      const { name, initializer, propertyName } = node as ts.BindingElement;
      const source = kind === SyntaxKind.BindingElement ? propertyName : initializer;
      // On the native engine, the hole in `[, second]` is an element with no name.
      if (name?.kind === SyntaxKind.Identifier && mayBeEntry(source)) names.add(name.text);
    }
    node.forEachChild(visit);
  }
  visit(file);

  const candidates: Candidate[] = [];
  function consider(expression: ts.Expression, call?: ts.CallExpression): void {
    const node = skipTransparent(engine, expression);
    if (mayBeEntry(node)) candidates.push({ node, call, isImportedFromToolsig: fromToolsig.has(nameText(node)) });
  }
  for (const call of calls) {
    const callee = call.expression;
    if (is(callee, "PropertyAccessExpression") && INDIRECT_CALLS.has(callee.name.text)) consider(callee.expression);
    else consider(callee, call);
    const isToolset = nameText(callee) === "toolset";
    for (const argument of call.arguments) if (!(isToolset && isList(engine, argument))) consider(argument);
  }
  return candidates;
}

const firstUses = new WeakMap<ts.SourceFile, Map<string, ts.Expression>>();

/** At the top level of a file, every `tool` is the same function, so the compiler is asked only about the first. */
export function firstUseOf({ SyntaxKind }: Engine, name: ts.Expression): ts.Expression {
  const text = nameText(name) ?? "";
  if (!MARKERS.has(text)) return name;
  let statement: ts.Node = name;
  for (; statement.parent.kind !== SyntaxKind.SourceFile; statement = statement.parent) {
    const { kind, parameters } = statement as ts.SignatureDeclaration;
    if (parameters || (kind as number) === SyntaxKind.Block) return name;
  }
  if (statement.kind !== SyntaxKind.VariableStatement) return name;
  const names = entryOf(firstUses, name.getSourceFile(), () => new Map());
  return entryOf(names, text, () => name);
}

function entryAt(engine: Engine, node: ts.Expression): ApiName | undefined {
  const symbol = engine.symbolOfType(engine.typeAt(firstUseOf(engine, node)));
  const marker = symbol && symbol.flags & engine.SymbolFlags.Function && MARKERS.get(symbol.name);
  if (!marker) return undefined;
  const isMarked = engine.declarationsOf(symbol).some((declaration) => {
    const { pos, body, end } = declaration as ts.FunctionDeclaration;
    const { text } = declaration.getSourceFile();
    return text.slice(pos, body?.pos ?? end).includes(marker);
  });
  return isMarked ? (symbol.name as ApiName) : undefined;
}

export const isToolCall = (engine: Engine, node: ts.Node): boolean =>
  engine.is(node, "CallExpression") && entryAt(engine, node.expression) === "tool";

export const isToolsOfCall = (engine: Engine, node: ts.Node): node is ts.CallExpression =>
  isEntryCall(engine, node) && entryAt(engine, (node as ts.CallExpression).expression) === "toolsOf";

/** Whether a node calls `tool`, `toolset` or another entry by its own name. */
export const isEntryCall = (engine: Engine, node: ts.Node): boolean =>
  engine.is(node, "CallExpression") &&
  MARKERS.has(nameOf(node.expression) ?? nameText(node.expression) ?? "") &&
  entryAt(engine, node.expression) !== undefined;

function hasMembers(engine: Engine, type: Type, names: string[]): boolean {
  // A tool is its function and then its members, so the last part is the likeliest.
  if (type.flags & engine.TypeFlags.UnionOrIntersection)
    return engine.partsOf(type).findLast((part) => hasMembers(engine, part, names)) !== undefined;
  const members = type.flags & engine.TypeFlags.Object ? engine.propertiesOf(type) : [];
  return names.every((name) => members.some((member) => member.name === name));
}

export const isToolType = (engine: Engine, type: Type): boolean =>
  hasMembers(engine, type, ["gorilla", "needsApproval"]);

export const isToolsetType = (engine: Engine, type: Type): boolean => hasMembers(engine, type, ["gorilla", "invoke"]);

/** Keeps the candidates that really are toolsig's, less the calls that already carry their data. */
export function confirmUses(engine: Engine, candidates: Candidate[]): Use[] {
  return candidates.flatMap(({ node, call, isImportedFromToolsig }): Use | [] => {
    const entry = entryAt(engine, node);
    if (!entry)
      return isImportedFromToolsig && engine.isUnresolved(engine.typeAt(node)) ? { kind: "unresolved", node } : [];
    // These two are only checked, and carry no data.
    if (entry === "toolset" || entry === "fromSchema") return call ? { kind: entry, node: call } : [];
    if (!call) return { kind: "value", entry, node };
    // The data comes last. `toolsOf` and `schema` may have options in its place.
    const last = call.arguments.length > (entry === "schema" ? 0 : 2) ? call.arguments.at(-1) : undefined;
    const hasData = last && (entry === "tool" || hasMembers(engine, engine.typeAt(last), ["v"]));
    return hasData ? [] : { kind: entry, node: call };
  });
}
