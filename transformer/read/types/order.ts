// The compilers order unions and mapped properties differently, and TypeScript 6 by whatever it happened to check first.
// Prompt caches need the same bytes from every build, so order comes from the source: whatever is mentioned first.
import type * as ts from "typescript";
import { isThirdParty } from "../../diagnostics/report.js";
import type { Engine } from "../../engines/engine.js";
import { basesOf, declarationsAt, nameText, referencedName } from "../../syntax.js";
import type { Written } from "./written.js";

/** A literal's text, a property's name, or the declaration of an object type or enum. */
type Mention = string | ts.Node;

export interface Ordered {
  mention: Mention | undefined;
  /** Decides between equals, and among those that the source never mentions. */
  tiebreak: string | number;
}

const MOST_NODES = 20_000;

/** Numbers the wanted mentions as they are met. An object's own member names come before anything inside its members. */
function rankMentions(
  engine: Engine,
  { node: root, scope }: Written,
  wanted: Set<Mention | undefined>,
  enough: number,
): Map<Mention | undefined, number> {
  const { SyntaxKind } = engine;
  const ranks = new Map<Mention | undefined, number>();
  const visited = new Set<ts.Node>();
  const queue = [root, ...[...(scope?.values() ?? [])].map(({ node }) => node)];
  const isDone = (): boolean => ranks.size >= enough || visited.size > MOST_NODES;

  function note(mention: Mention | undefined): void {
    if (wanted.has(mention) && !ranks.has(mention)) ranks.set(mention, ranks.size);
  }

  function visitDeclarations(name: ts.Node): void {
    for (const declaration of declarationsAt(engine, name)) {
      const { initializer, typeParameters } = declaration as ts.VariableDeclaration & ts.TypeAliasDeclaration;
      const isMachinery = typeParameters && declaration.getSourceFile().isDeclarationFile;
      const bound = scope?.get(declaration)?.node;
      if (!isMachinery) visit(bound ?? engine.typeNodeOf(declaration) ?? initializer ?? declaration);
    }
  }

  function visitMembers(owner: ts.Node, members: readonly ts.Node[]): void {
    for (const base of basesOf(engine, owner)) visit(base);
    for (const member of members) if (member.kind === SyntaxKind.SpreadAssignment) member.forEachChild(visit);
    note(owner);
    // A client's class leads to every type of its SDK.
    const isClient = owner.kind === SyntaxKind.ClassDeclaration && isThirdParty(owner);
    for (const member of members as readonly ts.PropertyAssignment[]) {
      note(nameText(member.name));
      const value = engine.typeNodeOf(member) ?? member.initializer;
      if (value && !isClient) queue.push(value);
    }
  }

  function visit(node: ts.Node): void {
    if (visited.has(node) || isDone()) return;
    visited.add(node);
    switch (node.kind) {
      case SyntaxKind.StringLiteral:
      case SyntaxKind.NumericLiteral:
      case SyntaxKind.NoSubstitutionTemplateLiteral:
        note(`${node.parent.kind === SyntaxKind.PrefixUnaryExpression ? "-" : ""}${nameText(node)}`);
        break;
      case SyntaxKind.InterfaceDeclaration:
      case SyntaxKind.ClassDeclaration:
      case SyntaxKind.EnumDeclaration:
      case SyntaxKind.TypeLiteral:
        visitMembers(node, (node as ts.TypeLiteralNode).members);
        break;
      case SyntaxKind.ObjectLiteralExpression:
        visitMembers(node, (node as ts.ObjectLiteralExpression).properties);
        break;
      case SyntaxKind.Identifier:
      case SyntaxKind.QualifiedName:
        visitDeclarations(node);
        break;
      case SyntaxKind.PropertyAccessExpression:
        visit((node as ts.PropertyAccessExpression).expression);
        break;
      case SyntaxKind.SourceFile:
      case SyntaxKind.ModuleDeclaration:
      case SyntaxKind.Block:
      case SyntaxKind.TypeParameter:
        break;
      default: {
        const name = referencedName(engine, node);
        if (!name) return void node.forEachChild(visit);
        for (const argument of (node as ts.TypeReferenceNode).typeArguments ?? []) visit(argument);
        visit(name);
      }
    }
  }

  for (const node of queue) visit(node);
  return ranks;
}

function compare(a: string | number, b: string | number): number {
  if (typeof a !== typeof b) return typeof a === "number" ? -1 : 1;
  return a < b ? -1 : Number(a > b);
}

export function sortAsWritten<Item extends Ordered>(
  engine: Engine,
  items: Item[],
  written: Written | undefined,
): Item[] {
  const first = items[0]?.mention;
  if (items.every(({ mention }) => mention === first)) return items.sort((a, b) => compare(a.tiebreak, b.tiebreak));
  const wanted = new Set(items.map(({ mention }) => mention));
  // The search stops one short. The last mention sorts last anyway, and if it is absent a whole SDK would be searched.
  const enough = wanted.size - 1;
  wanted.delete(undefined);
  const ranks = written && rankMentions(engine, written, wanted, enough);
  const rankOf = ({ mention }: Item): number => ranks?.get(mention) ?? items.length;
  // Unmentioned members of one declaration stay together.
  const groupOf = ({ mention }: Item): string =>
    typeof mention === "object" ? `${mention.getSourceFile().fileName}:${String(mention.pos).padStart(10)}` : "";
  return items.sort(
    (a, b) =>
      rankOf(a) - rankOf(b) ||
      (a.mention === b.mention ? 0 : compare(groupOf(a), groupOf(b))) ||
      compare(a.tiebreak, b.tiebreak),
  );
}
