import type * as ts from "typescript";
import { docOfDeclaration, docsAt } from "../../comments/locate.js";
import type { Doc } from "../../comments/parse.js";
import { annotationsOf } from "../../comments/tags.js";
import type { Engine, Type } from "../../engines/engine.js";
import { once } from "../../memoise.js";
import { annotate, type Shape, unionOf, unwrap } from "../../shape.js";
import { nameText } from "../../syntax.js";
import { enumMemberOf, isIntMark } from "./enums.js";
import { type Ordered, sortAsWritten } from "./order.js";
import { membersOf, type Reader } from "./reader.js";
import { hint, type Written } from "./written.js";

/** Some members of a union, and the part of its source that they came from. */
export interface Branch {
  members: Type[];
  written: Written;
  /** The comment on this alternative. */
  doc?: Doc | undefined;
}

/** Finds the members that one written alternative stands for. */
function createMatcher(engine: Engine, members: readonly Type[]): (written: Written) => Type[] {
  const { SyntaxKind, TypeFlags } = engine;
  const present = once(() => new Set(members));
  const strings = new Map<unknown, Type>();
  for (const member of members) {
    const isPlainString =
      (member.flags & (TypeFlags.StringLiteral | TypeFlags.EnumLiteral)) === TypeFlags.StringLiteral;
    if (isPlainString) strings.set(engine.literalValueOf(member), member);
  }

  return function match({ node, scope }: Written): Type[] {
    // The commonest alternatives need no question to the compiler.
    const literal = node.kind === SyntaxKind.LiteralType ? (node as ts.LiteralTypeNode).literal : undefined;
    if (literal?.kind === SyntaxKind.NullKeyword) return members.filter(({ flags }) => flags & TypeFlags.Null);
    if (literal?.kind === SyntaxKind.StringLiteral) {
      const member = strings.get(nameText(literal));
      return member ? [member] : [];
    }

    return membersOf(engine, engine.typeAt(node)).flatMap((part) => {
      if (present().has(part)) return part;
      // Inside a generic, the source has the type parameters and the members have their arguments.
      const symbol = scope && engine.symbolOfType(part);
      if (!symbol) return [];
      const bound = engine.declarationsOf(symbol).flatMap((declaration) => scope.get(declaration) ?? []);
      if (part.flags & TypeFlags.TypeParameter) return bound.flatMap(match);
      const instances = members.filter((member) => engine.symbolOfType(member) === symbol);
      return instances.length === 1 ? instances : [];
    });
  };
}

/** Divides the members among the alternatives of a written `a | b`, in that order; `undefined` if it is not one. */
export function splitAsWritten(engine: Engine, members: readonly Type[], written: Written): Branch[] | undefined {
  if (written.node.kind !== engine.SyntaxKind.UnionType || written.isHint) return undefined;
  const match = createMatcher(engine, members);
  const file = written.node.getSourceFile();
  const left = new Set(members);
  const branches: Branch[] = [];
  const hasComments = file.text.slice(written.node.pos, written.node.end).includes("/**");
  const isMark = (member: Type): boolean => isIntMark(engine, member);
  let previousEnd = written.node.pos;
  for (const node of (written.node as ts.UnionTypeNode).types) {
    const alternative = { node, scope: written.scope };
    const matched = match(alternative);
    // `Int` is itself written as a union, whose halves mean nothing apart.
    if (matched.length > 0 && matched.every(isMark)) return undefined;
    for (const member of matched) left.delete(member);
    // Formatters put an alternative's comment on either side of its bar.
    const doc = hasComments ? (docsAt(file, node.pos)[0] ?? docsAt(file, previousEnd)[0]) : undefined;
    if (matched.length > 0) branches.push({ members: matched, written: alternative, doc });
    previousEnd = node.end;
  }
  if (left.size > 0) branches.push({ members: [...left], written: hint(written) });
  return branches;
}

const MOST_FINGERPRINTED = 200;

/** A summary of a shape, which gives a stable order to members that the source does not order. */
function summaryOf(shape: Shape, seen = new Set<Shape>()): string {
  const core = unwrap(shape);
  if (seen.has(core) || seen.size > MOST_FINGERPRINTED) return "";
  seen.add(core);
  const inner = (shapes: Shape[]): string => shapes.map((part) => summaryOf(part, seen)).join();
  switch (core.kind) {
    case "choice":
      return core.choices.map(({ value }) => value).join();
    case "string":
      return `string${core.pattern ?? ""}`;
    case "bigint":
      return `bigint${core.literal ?? ""}`;
    case "instance":
      return core.of;
    case "array":
      return `${core.as ?? "array"}[${inner([core.item])}]`;
    case "tuple":
      return `tuple[${inner(core.elements)}]${core.required}${inner(core.rest ? [core.rest] : [])}`;
    case "codec":
      return `codec${core.index}`;
    case "union":
      return inner(core.members);
    case "object":
      return `{${core.properties.map(({ name, shape, optional }) => `${name}${optional ? "?" : ""}:${inner([shape])}`)}${inner(core.rest ? [core.rest.value] : [])}}`;
    default:
      return core.kind;
  }
}

/** What a union's member is sorted by. */
function orderOf(engine: Engine, type: Type, shape: Shape): Ordered {
  const member = enumMemberOf(engine, type);
  if (member) return { mention: member.parent, tiebreak: member.pos };
  const value = shape.kind === "choice" ? shape.choices[0]?.value : undefined;
  if (value !== undefined)
    return { mention: String(value), tiebreak: typeof value === "number" ? value : `${value} ${typeof value}` };
  const symbol = type.flags & engine.TypeFlags.Object ? engine.symbolOfType(type) : undefined;
  // Ties are rare, and settling one reads the properties of a result that might otherwise never be read.
  const tiebreak = once(() => (shape.kind === "shared" && shape.isSkimmed ? "" : summaryOf(shape)));
  const isOwn = symbol && !engine.isFromStandardLibrary(symbol);
  return {
    mention: isOwn ? engine.declarationsOf(symbol)[0] : undefined,
    get tiebreak() {
      return tiebreak();
    },
  };
}

/** Reads a union that the checker made: an enum, `boolean`, `Int`, `keyof T`, an inferred type. */
export function readUnwrittenUnion(
  { engine, isSkimming }: Reader,
  members: readonly Type[],
  written: Written | undefined,
  read: (member: Type) => Shape,
): Shape {
  const { TypeFlags } = engine;
  const isInt = members.some((member) => isIntMark(engine, member));
  const isBoolean = members.filter(({ flags }) => flags & TypeFlags.BooleanLiteral).length > 1;
  const last: Shape[] = isBoolean ? [{ kind: "boolean" }] : [];
  if (members.some(({ flags }) => flags & TypeFlags.Null)) last.push({ kind: "null" });

  const skipped = TypeFlags.Null | (isBoolean ? TypeFlags.BooleanLiteral : 0);
  const items = members
    .filter((member) => !(member.flags & skipped) && !isIntMark(engine, member))
    .map((member) => {
      const shape: Shape = isInt && member.flags & TypeFlags.Number ? { kind: "integer" } : read(member);
      return Object.assign(orderOf(engine, member, shape), { shape });
    });
  // The written order may take a long search, and only a schema needs it.
  const shapes = sortAsWritten(engine, items, isSkimming() ? undefined : written).map(({ shape }) => shape);

  const owner = items[0]?.mention;
  const isOneEnum =
    typeof owner === "object" &&
    owner.kind === engine.SyntaxKind.EnumDeclaration &&
    items.every(({ mention }) => mention === owner);
  const union = unionOf([...shapes, ...last], written?.node);
  return isOneEnum ? annotate(union, annotationsOf(docOfDeclaration(engine, owner))) : union;
}
