// Says which members of an object type are sent.
import { isThirdParty } from "../../diagnostics/report.js";
import type { Engine, Type } from "../../engines/engine.js";
import { isCallable, isMarker, isPrivate, type Member } from "../types/members.js";
import { membersOf } from "../types/reader.js";
import { getterOf, isSafeToRead } from "./getters.js";
import { isReadable } from "./live.js";

/** Whether a member is public data: a field, or a getter that is safe to run. */
export function isSentMember(engine: Engine, member: Member, siblings: readonly Member[], owner: Type): boolean {
  const { Method, Accessor } = engine.SymbolFlags;
  const { symbol, declarations } = member;
  if (symbol.flags & Method || isMarker(engine, member, owner) || isPrivate(engine, declarations)) return false;
  const getter = getterOf(engine, declarations);
  if (getter) return isSafeToRead(engine, member, getter, siblings);
  const isSetterOnly = symbol.flags & Accessor && declarations.length > 0;
  return !isSetterOnly;
}

/** The same, less the fields that hold functions. It reads no further than their own types. */
export const isDataMember = (engine: Engine, member: Member, siblings: readonly Member[], owner: Type): boolean =>
  isSentMember(engine, member, siblings, owner) &&
  membersOf(engine, engine.typeOfSymbol(member.symbol)).some((part) => !isCallable(engine, part));

/**
 * Whether this is a file or stream that a package may add to its result, as PGlite's `blob?` is. The user cannot edit that
 * type, so it is left out. A `body` is what was asked for, and stays to be reported.
 */
export function isAttachment(engine: Engine, { symbol, declarations }: Member): boolean {
  const isOptionalInPackage =
    symbol.flags & engine.SymbolFlags.Optional && declarations.length > 0 && declarations.every(isThirdParty);
  if (!isOptionalInPackage || /^body$/i.test(symbol.name)) return false;
  const values = membersOf(engine, engine.typeOfSymbol(symbol)).filter(({ flags }) => !(flags & engine.TypeFlags.Null));
  return values.length > 0 && values.every((value) => isReadable(engine, value));
}
