// The classes whose public properties are not their value. Only their author can say what to send for them.
import { type Problem, problems } from "../../diagnostics/catalogue.js";
import { isThirdParty } from "../../diagnostics/report.js";
import type { Engine, Type } from "../../engines/engine.js";
import { classOf, type Member } from "../types/members.js";
import { inherits } from "../types/objects.js";
import { membersOf } from "../types/reader.js";
import { isDataMember, isSentMember } from "./properties.js";

const ERROR_MEMBERS = ["name", "message", "stack", "cause"];

const named = (members: readonly Member[], name: string): Member | undefined =>
  members.find(({ symbol }) => symbol.name === name);

/** A subclass may declare some of an error's members again. */
export const isErrorType = (members: readonly Member[]): boolean =>
  !!named(members, "name") && !!named(members, "stack") && ERROR_MEMBERS.some((name) => inherits(members, name));

/** An error's own fields may be just what a model needs, or may be secret. */
export function findErrorFields(engine: Engine, type: Type, members: readonly Member[]): Problem | undefined {
  const isOwn = ({ symbol, declarations }: Member): boolean =>
    !ERROR_MEMBERS.includes(symbol.name) && declarations.some((each) => !isThirdParty(each));
  const fields = members.filter((member) => isOwn(member) && isDataMember(engine, member, members, type));
  const keys = fields.map(({ symbol }) => JSON.stringify(symbol.name)).join(" | ");
  return keys ? problems.errorWithFields(engine.typeText(type), keys) : undefined;
}

/** Whether a field has no data only because of a type argument, as the `value` of an `Ok<void>` has none. */
function isVacant(engine: Engine, member: Member, siblings: readonly Member[], owner: Type): boolean {
  const annotation = member.declarations[0] && engine.typeNodeOf(member.declarations[0]);
  return (
    !!annotation &&
    isSentMember(engine, member, siblings, owner) &&
    membersOf(engine, engine.typeOfSymbol(member.symbol)).length === 0 &&
    !!(engine.typeAt(annotation).flags & engine.TypeFlags.TypeParameter)
  );
}

/** For a type that has no `toJSON`. */
export function findValueClass(engine: Engine, type: Type, members: readonly Member[]): Problem | undefined {
  const symbol = engine.symbolOfType(type);
  const text = named(members, "toString");
  // protobufjs declares a `Long` of its own that has only the fields.
  const printer = text?.declarations ?? (symbol?.name === "Long" ? named(members, "low")?.declarations : undefined);
  const isPackages =
    printer?.some(isThirdParty) && (engine.isMapped(type) || engine.declarationsOf(symbol).some(isThirdParty));
  if (isPackages) return problems.needsCodec(engine.typeText(type), "its inner fields, and not its value");

  const isClass =
    (symbol?.flags ?? 0) & engine.SymbolFlags.Class ||
    (members.length > 0 && members.every(({ declarations: [first] }) => first && classOf(engine, first)));
  const isEmpty =
    isClass &&
    !members.some((member) => isDataMember(engine, member, members, type) || isVacant(engine, member, members, type)) &&
    engine.indexSignaturesOf(type).length === 0;
  return isEmpty ? problems.needsCodec(engine.typeText(type), "`{}`") : undefined;
}
