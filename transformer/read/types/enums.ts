import type * as ts from "typescript";
import { entryOf } from "../../../runtime/json/maps.js";
import { docOfDeclaration } from "../../comments/locate.js";
import { hidingTagOf } from "../../comments/tags.js";
import { problems } from "../../diagnostics/catalogue.js";
import type { Engine, LiteralValue, Type } from "../../engines/engine.js";
import { invalid, type Shape } from "../../shape.js";
import { declarationsAt } from "../../syntax.js";

/** By engine, since a declaration can outlive the program that gave its members their values. */
const numeralEnums = new WeakMap<Engine, Map<ts.Node, boolean>>();

/** A value that tells a model nothing: `2` or `"2"`. One that is computed at run time is a number too. */
const isNumeral = (value: LiteralValue | undefined): boolean =>
  typeof value !== "string" || /^-?\d+(\.\d+)?$/.test(value);

/** Decided by the whole enum, so that a member is spelled the same in every subset. */
function isAllNumerals(engine: Engine, declaration: ts.EnumDeclaration): boolean {
  const known = entryOf(numeralEnums, engine, () => new Map());
  return entryOf(known, declaration, () => {
    const members = declarationsAt(engine, declaration.name).flatMap((part) =>
      part.kind === engine.SyntaxKind.EnumDeclaration ? [...(part as ts.EnumDeclaration).members] : [],
    );
    engine.prefetch?.types(members);
    return members.every((member) => isNumeral(engine.literalValueOf(engine.typeAt(member))));
  });
}

export function enumMemberOf(engine: Engine, type: Type): ts.EnumMember | undefined {
  const [declaration] = type.flags & engine.TypeFlags.EnumLike ? engine.declarationsOf(engine.symbolOfType(type)) : [];
  return declaration?.kind === engine.SyntaxKind.EnumMember ? (declaration as ts.EnumMember) : undefined;
}

/** Leaves out the enum members that are tagged `@internal`, unless they are all that was asked for. */
export function withoutInternalMembers(engine: Engine, members: readonly Type[]): readonly Type[] {
  const offered = members.filter((type) => {
    const member = enumMemberOf(engine, type);
    return !member || !hidingTagOf(docOfDeclaration(engine, member));
  });
  return offered.length > 0 ? offered : members;
}

/** Whether this is the empty enum that turns `number` into `Int`. */
export const isIntMark = (engine: Engine, type: Type): boolean =>
  (type.flags & engine.TypeFlags.Enum) !== 0 && engine.symbolOfType(type)?.name === "IntMark";

export function withoutIntMark(engine: Engine, members: readonly Type[]): readonly Type[] {
  const others = members.filter((member) => !isIntMark(engine, member));
  // A union is known again by its list, so that is kept where possible.
  return others.length < members.length ? others : members;
}

/** Members made with `1 << n` are meant to be combined, into values that the enum does not list. */
export function isBitFlags(engine: Engine, type: Type): boolean {
  const isShift = ({ initializer }: ts.EnumMember): boolean =>
    (initializer as ts.BinaryExpression | undefined)?.operatorToken?.kind === engine.SyntaxKind.LessThanLessThanToken;
  return (
    typeof engine.literalValueOf(type) === "number" &&
    (enumMemberOf(engine, type)?.parent.members.some(isShift) ?? false)
  );
}

export function readEnumMember(engine: Engine, type: Type): Shape {
  const member = enumMemberOf(engine, type);
  if (!member) return invalid(problems.noJsonForm(`the empty enum \`${engine.typeText(type)}\``));
  const name = engine.symbolOfType(type)?.name;
  const value = engine.literalValueOf(type) as string | number | undefined;
  if (value === undefined || (typeof value === "number" && !Number.isFinite(value))) {
    return invalid(problems.unknownEnumValue(`${member.parent.name.text}.${name}`));
  }
  const byName = isNumeral(value) && isAllNumerals(engine, member.parent);
  return {
    kind: "choice",
    choices: [{ value, name, byName, description: docOfDeclaration(engine, member)[0]?.description }],
  };
}
