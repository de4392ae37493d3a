// Follows expressions to where their values are written, without running anything.
import type * as ts from "typescript";
import type { Engine, TypeSymbol } from "../engines/engine.js";
import { memoise } from "../memoise.js";
import { evaluateConstant } from "../read/constants.js";
import { declarationsOfKey } from "../read/inheritance.js";
import type { Constant } from "../shape.js";
import { isConstVariable, isName, nameOf, skipTransparent, valueOfDeclaration } from "../syntax.js";
import { changedNamesIn } from "./mutation.js";

/** Thrown at a value that only running the code can give. */
export class RunTimeValue extends Error {
  constructor(readonly node: ts.Node) {
    super("known only at run time");
  }
}

/** What `read` gives, or `undefined` if only running the code can tell. */
export function ifKnown<Value>(read: () => Value): Value | undefined {
  try {
    return read();
  } catch (error) {
    if (error instanceof RunTimeValue) return undefined;
    throw error;
  }
}

type Members = Map<string, ts.Node>;

/** Each method throws a {@link RunTimeValue} where it cannot be sure. */
export class ValueReader {
  readonly #changedNamesIn = memoise((file: ts.SourceFile) => changedNamesIn(this.engine, file));

  constructor(private readonly engine: Engine) {}

  /** The expression or module that a symbol was given, or else its declaration. */
  #originOf(symbol: TypeSymbol | undefined, seen = new Set<ts.Node>()): ts.Node | undefined {
    const { engine } = this;
    if (!symbol || !(symbol.flags & engine.SymbolFlags.Value)) return undefined;
    const isType = (node: ts.Node): boolean => engine.is(node, "TypeAliasDeclaration", "InterfaceDeclaration");
    const declaration = engine.declarationsOf(symbol).find((each) => !isType(each));
    if (!declaration || seen.has(declaration)) return declaration;
    seen.add(declaration);
    // A class's field can be set again.
    const value = !engine.is(declaration, "PropertyDeclaration") && valueOfDeclaration(engine, declaration);
    return value ? this.#follow(value, seen) : declaration;
  }

  /** Where an expression's value is written. */
  follow(node: ts.Node): ts.Node {
    const origin = this.#follow(node, new Set());
    const isContainer = this.engine.is(origin, "ArrayLiteralExpression", "ObjectLiteralExpression");
    if (isContainer && [node, origin].some((place) => this.#mayBeChanged(place))) throw new RunTimeValue(node);
    return origin;
  }

  /** The items of an array, or the arguments of a call, with spreads opened. */
  items(elements: readonly ts.Node[]): ts.Node[] {
    return elements.flatMap((element) => {
      if (!this.engine.is(element, "SpreadElement")) return element;
      const spread = this.follow(element.expression);
      if (!this.engine.is(spread, "ArrayLiteralExpression")) throw new RunTimeValue(element);
      return this.items(spread.elements);
    });
  }

  /** The properties of an object or the exports of a module. */
  members(node: ts.Node): Members {
    const origin = this.follow(node);
    if (this.engine.is(origin, "SourceFile")) return this.#exportsOf(origin);
    if (!this.engine.is(origin, "ObjectLiteralExpression")) throw new RunTimeValue(node);
    return new Map(origin.properties.flatMap((member) => this.#entriesOf(member)));
  }

  /** Like `members`, but it never throws. `unknown` holds the parts, such as spreads, whose keys cannot be told. */
  knownMembers(node: ts.Node): { members: Members; unknown: ts.Node[] } {
    const { is } = this.engine;
    const origin = ifKnown(() => this.follow(node));
    if (node.getText() === "undefined") return { members: new Map(), unknown: [] };
    if (!is(origin, "ObjectLiteralExpression")) return { members: new Map(), unknown: [node] };
    const members: Members = new Map();
    const unknown: ts.Node[] = [];
    for (const member of origin.properties) {
      const spread = is(member, "SpreadAssignment") ? this.knownMembers(member.expression) : undefined;
      const entries = spread?.members ?? ifKnown(() => this.#entriesOf(member));
      if (spread?.unknown.length) unknown.push(...this.#overruledBy(member as ts.SpreadAssignment, origin));
      for (const [key, value] of entries ?? []) members.set(key, value);
      unknown.push(...(entries ? (spread?.unknown ?? []) : [member]));
    }
    return { members, unknown };
  }

  /** The properties before a spread that it may replace, as in `{ needsApproval: true, ...options }`. */
  #overruledBy({ expression, pos }: ts.SpreadAssignment, object: ts.ObjectLiteralExpression): ts.Node[] {
    const type = this.engine.typeAt(expression);
    const mayReplace = (member: ts.Node): boolean =>
      declarationsOfKey(this.engine, type, nameOf(member) ?? "").length > 0;
    return object.properties.filter((member) => member.pos < pos && mayReplace(member));
  }

  #entriesOf(member: ts.ObjectLiteralElementLike): [string, ts.Node][] {
    const { is } = this.engine;
    if (is(member, "SpreadAssignment")) return [...this.members(member.expression)];
    const key = is(member.name, "ComputedPropertyName") ? this.constant(member.name.expression) : nameOf(member);
    return [[String(key), valueOfDeclaration(this.engine, member) ?? member]];
  }

  constant(node: ts.Node): Constant {
    const { is } = this.engine;
    const origin = this.follow(node);
    if (is(origin, "ArrayLiteralExpression")) return this.items(origin.elements).map((item) => this.constant(item));
    if (is(origin, "ObjectLiteralExpression"))
      return Object.fromEntries([...this.members(origin)].map(([key, value]) => [key, this.constant(value)]));
    const isFixed = !is(origin, "VariableDeclaration") || isConstVariable(this.engine, origin);
    const value = isFixed ? evaluateConstant(this.engine, node) : undefined;
    if (value === undefined) throw new RunTimeValue(node);
    return value;
  }

  #exportsOf(file: ts.SourceFile): Members {
    const { engine } = this;
    const assigned = this.#commonJsExports(file);
    if (assigned) return this.members(assigned);
    for (const statement of file.statements) {
      if (engine.is(statement, "ExportAssignment") && statement.isExportEquals)
        return this.members(statement.expression);
      if (!engine.is(statement, "ExportDeclaration") || statement.isTypeOnly || !statement.moduleSpecifier) continue;
      // A module that cannot be found may hold tools.
      if (!engine.symbolAt(statement.moduleSpecifier)) throw new RunTimeValue(statement);
    }
    const members = new Map<string, ts.Node>();
    for (const symbol of engine.exportsOf(file)) {
      const [written] = engine.declarationsOf(symbol);
      if (engine.is(written, "ExportSpecifier") && (written.isTypeOnly || written.parent.parent.isTypeOnly)) continue;
      const value = this.#originOf(engine.resolveAlias(symbol));
      if (value) members.set(symbol.name, value);
    }
    return members;
  }

  /** What `module.exports` is set to. Exports that are put together in any other way take running the file. */
  #commonJsExports(file: ts.SourceFile): ts.Node | undefined {
    const { is } = this.engine;
    const [first, second] = file.statements
      .flatMap((statement) => (is(statement, "ExpressionStatement") ? statement.expression : []))
      .filter((expression) => /^(?:Object\.assign\()?(?:module\.)?exports\b/.test(expression.getText()));
    if (!first) return undefined;
    if (!second && is(first, "BinaryExpression") && first.left.getText() === "module.exports") return first.right;
    throw new RunTimeValue(second ?? first);
  }

  #follow(node: ts.Node, seen: Set<ts.Node>): ts.Node {
    const inner = skipTransparent(this.engine, node);
    return (isName(this.engine, inner) && this.#originOf(this.engine.symbolAt(inner), seen)) || inner;
  }

  /** Goes by the name that is written here, or else by the variable in whose initialiser this stands. */
  #mayBeChanged(node: ts.Node): boolean {
    const { is } = this.engine;
    const names = this.#changedNamesIn(node.getSourceFile());
    if (is(node, "Identifier")) return names.has(node.text);
    let holder = node;
    for (; holder.parent && !is(holder, "VariableDeclaration"); holder = holder.parent) {
      if (is(holder, "CallExpression") || holder.getText().endsWith(" as const")) return false;
    }
    return names.has(nameOf(holder));
  }
}
