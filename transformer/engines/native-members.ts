// The compiler takes some 450 bytes to describe a symbol, and its time goes by the byte. Most properties and parameters
// are just those that one declaration lists, so they are taken from its syntax. Their types still come from the checker.
import type * as Ast from "typescript7/ast";
import type * as Sync from "typescript7/sync";
import type { TypeSymbol } from "./engine.js";
import type { NativeModules } from "./native.js";

/** Stands in for the symbol of a property or parameter. Its type is that of its node. */
export class ListedMember implements TypeSymbol {
  constructor(
    readonly name: string,
    readonly flags: number,
    readonly node: Ast.Node,
  ) {}
}

export type NativeSymbol = Sync.Symbol | ListedMember;

type ResolveHandle = (handle: Sync.NodeHandle | undefined) => Ast.Node | undefined;

/** In JavaScript, comments declare members too. */
const isInTypeScript = (handle: Sync.NodeHandle | undefined): boolean => /\.[cm]?tsx?$/.test(handle?.path ?? "");

/** The properties of an interface or type literal that has nothing else, and is not generic, merged or derived. */
export function listedProperties(
  { sync: { ObjectFlags, SymbolFlags }, ast }: NativeModules,
  type: Sync.Type,
  symbolOf: (type: Sync.Type) => Sync.Symbol | undefined,
  nodeOf: ResolveHandle,
): ListedMember[] | undefined {
  const { Interface, Anonymous, Reference, Instantiated, ObjectLiteral } = ObjectFlags;
  const flags = type.isObjectType() ? type.objectFlags : 0;
  const symbol =
    flags & (Interface | Anonymous) && !(flags & (Reference | Instantiated | ObjectLiteral))
      ? symbolOf(type)
      : undefined;
  if (symbol?.flags !== SymbolFlags.Interface && symbol?.flags !== SymbolFlags.TypeLiteral) return undefined;
  const [handle, another] = symbol.declarations;
  const owner = !another && isInTypeScript(handle) ? (nodeOf(handle) as Ast.InterfaceDeclaration) : undefined;
  if (!owner?.members || owner.heritageClauses) return undefined;

  const members = new Map<string, ListedMember>();
  for (const member of owner.members) {
    if (!ast.isPropertySignatureDeclaration(member)) return undefined;
    const { name, postfixToken } = member;
    if (!(ast.isIdentifier(name) || ast.isStringLiteral(name)) || members.has(name.text)) return undefined;
    const optional = postfixToken ? SymbolFlags.Optional : 0;
    members.set(name.text, new ListedMember(name.text, SymbolFlags.Property | optional, member));
  }
  return [...members.values()];
}

/** The parameters of a signature that is as it was declared. A symbol that the checker has made belongs to no file. */
export function listedParameters(
  { sync, ast }: NativeModules,
  { declaration, parameters }: Sync.Signature,
  nodeOf: ResolveHandle,
): ListedMember[] | undefined {
  const isAsDeclared = isInTypeScript(declaration) && parameters.every(({ file }) => file !== undefined);
  const nodes = isAsDeclared ? (nodeOf(declaration) as Ast.ArrowFunction | undefined)?.parameters : undefined;
  if (nodes?.length !== parameters.length) return undefined;
  return Array.from(nodes, (node, index) => {
    const name = ast.isIdentifier(node.name) ? node.name.text : `__${index}`;
    return new ListedMember(name, sync.SymbolFlags.FunctionScopedVariable, node);
  });
}
