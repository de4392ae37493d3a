// Follows expressions to where their values are written, without running anything.
import type * as ts from "typescript";
import type { Engine, TypeSymbol } from "../engines/engine.js";
import { memoise } from "../memoise.js";
import { evaluateConstant } from "../read/constants.js";
import type { Constant } from "../shape.js";
import { isConstVariable, isName, nameOf, nameText, skipTransparent, valueOfDeclaration } from "../syntax.js";
import { changedNamesIn } from "./mutation.js";

/** Thrown at a value that only running the code can give. */
export class RunTimeValue extends Error {
  constructor(readonly node: ts.Node) {
    super("known only at run time");
  }
}

/** Each method throws a {@link RunTimeValue} where it cannot be sure. */
export class ValueReader {
  readonly #changedNamesIn = memoise((file: ts.SourceFile) => changedNamesIn(this.engine, file));

  constructor(private readonly engine: Engine) {}

  /** The expression or module that a symbol was given, or else its declaration. */
  #originOf(symbol: TypeSymbol | undefined, seen = new Set<ts.Node>()): ts.Node | undefined {
    const { engine } = this;
    const { SyntaxKind, SymbolFlags } = engine;
    if (!symbol || !(symbol.flags & SymbolFlags.Value)) return undefined;
    const declaration = engine
      .declarationsOf(symbol)
      .find(({ kind }) => kind !== SyntaxKind.TypeAliasDeclaration && kind !== SyntaxKind.InterfaceDeclaration);
    if (!declaration || seen.has(declaration)) return declaration;
    seen.add(declaration);
    // A class's field can be set again.
    const value = declaration.kind !== SyntaxKind.PropertyDeclaration && valueOfDeclaration(engine, declaration);
    return value ? this.#follow(value, seen) : declaration;
  }

  /** Where an expression's value is written. */
  follow(node: ts.Node): ts.Node {
    const origin = this.#follow(node, new Set());
    const { ArrayLiteralExpression, ObjectLiteralExpression } = this.engine.SyntaxKind;
    const isContainer = origin.kind === ArrayLiteralExpression || origin.kind === ObjectLiteralExpression;
    if (isContainer && [node, origin].some((place) => this.#mayBeChanged(place))) throw new RunTimeValue(node);
    return origin;
  }

  /** The items of an array, or the arguments of a call, with spreads opened. */
  items(elements: readonly ts.Node[]): ts.Node[] {
    const { SyntaxKind } = this.engine;
    return elements.flatMap((element) => {
      if (element.kind !== SyntaxKind.SpreadElement) return element;
      const spread = this.follow((element as ts.SpreadElement).expression);
      if (spread.kind !== SyntaxKind.ArrayLiteralExpression) throw new RunTimeValue(element);
      return this.items((spread as ts.ArrayLiteralExpression).elements);
    });
  }

  /** The properties of an object or the exports of a module. */
  members(node: ts.Node): Map<string, ts.Node> {
    const { SyntaxKind } = this.engine;
    const origin = this.follow(node);
    if (origin.kind === SyntaxKind.SourceFile) return this.#exportsOf(origin as ts.SourceFile);
    const members = new Map<string, ts.Node>();
    if (origin.kind !== SyntaxKind.ObjectLiteralExpression) throw new RunTimeValue(node);
    for (const member of (origin as ts.ObjectLiteralExpression).properties) {
      if (member.kind === SyntaxKind.SpreadAssignment) {
        for (const [key, value] of this.members(member.expression)) members.set(key, value);
        continue;
      }
      const key =
        member.name.kind === SyntaxKind.ComputedPropertyName
          ? this.constant(member.name.expression)
          : nameText(member.name);
      members.set(String(key), valueOfDeclaration(this.engine, member) ?? member);
    }
    return members;
  }

  constant(node: ts.Node): Constant {
    const { SyntaxKind } = this.engine;
    const origin = this.follow(node);
    if (origin.kind === SyntaxKind.ArrayLiteralExpression)
      return this.items((origin as ts.ArrayLiteralExpression).elements).map((item) => this.constant(item));
    if (origin.kind === SyntaxKind.ObjectLiteralExpression)
      return Object.fromEntries([...this.members(origin)].map(([key, value]) => [key, this.constant(value)]));
    const isFixed = origin.kind !== SyntaxKind.VariableDeclaration || isConstVariable(this.engine, origin);
    const value = isFixed ? evaluateConstant(this.engine, node) : undefined;
    if (value === undefined) throw new RunTimeValue(node);
    return value;
  }

  #exportsOf(file: ts.SourceFile): Map<string, ts.Node> {
    const { engine } = this;
    const { ExportAssignment, ExportDeclaration, ExportSpecifier } = engine.SyntaxKind;
    const assigned = this.#commonJsExports(file);
    if (assigned) return this.members(assigned);
    for (const statement of file.statements) {
      const { isExportEquals, expression } = statement as ts.ExportAssignment;
      if (statement.kind === ExportAssignment && isExportEquals) return this.members(expression);
      const { kind, isTypeOnly, moduleSpecifier } = statement as ts.ExportDeclaration;
      if (kind !== ExportDeclaration || isTypeOnly || !moduleSpecifier) continue;
      // A module that cannot be found may hold tools.
      if (!engine.symbolAt(moduleSpecifier)) throw new RunTimeValue(statement);
    }
    const members = new Map<string, ts.Node>();
    for (const symbol of engine.exportsOf(file)) {
      const [written] = engine.declarationsOf(symbol) as ts.ExportSpecifier[];
      if (written?.kind === ExportSpecifier && (written.isTypeOnly || written.parent.parent.isTypeOnly)) continue;
      const value = this.#originOf(engine.resolveAlias(symbol));
      if (value) members.set(symbol.name, value);
    }
    return members;
  }

  /** What `module.exports` is set to. Exports that are put together in any other way take running the file. */
  #commonJsExports(file: ts.SourceFile): ts.Node | undefined {
    const { ExpressionStatement, BinaryExpression } = this.engine.SyntaxKind;
    const [first, second] = file.statements
      .flatMap((statement) =>
        statement.kind === ExpressionStatement ? (statement as ts.ExpressionStatement).expression : [],
      )
      .filter((expression) => /^(?:Object\.assign\()?(?:module\.)?exports\b/.test(expression.getText()));
    if (!first) return undefined;
    const { kind, left, right } = first as ts.BinaryExpression;
    if (second || kind !== BinaryExpression || left.getText() !== "module.exports")
      throw new RunTimeValue(second ?? first);
    return right;
  }

  #follow(node: ts.Node, seen: Set<ts.Node>): ts.Node {
    const inner = skipTransparent(this.engine, node);
    return (isName(this.engine, inner) && this.#originOf(this.engine.symbolAt(inner), seen)) || inner;
  }

  /** Goes by the name that is written here, or else by the variable in whose initialiser this stands. */
  #mayBeChanged(node: ts.Node): boolean {
    const { SyntaxKind } = this.engine;
    const names = this.#changedNamesIn(node.getSourceFile());
    if (node.kind === SyntaxKind.Identifier) return names.has(nameText(node));
    let holder = node;
    for (; holder.parent && holder.kind !== SyntaxKind.VariableDeclaration; holder = holder.parent) {
      if (holder.kind === SyntaxKind.CallExpression || holder.getText().endsWith(" as const")) return false;
    }
    return names.has(nameOf(holder));
  }
}
